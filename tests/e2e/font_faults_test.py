"""Fonts that could draw the wrong pixels unnoticed."""

import struct

from support import write


def words(*values):
    return b"".join(struct.pack(">H", value & 0xFFFF) for value in values)


def cff_index(*items):
    ends = [1 + sum(map(len, items[:count])) for count in range(len(items) + 1)]
    return words(len(items)) + b"\1" + bytes(ends) + b"".join(items)


def otf():
    """A font with PostScript outlines, whose A is a thin slanted stroke."""

    def numbers(*values):
        return b"".join(b"\x1c" + words(value) for value in values)

    move, lines, end = b"\x15", b"\x05", b"\x0e"
    stroke = numbers(100, 0) + move + numbers(90, 0, 300, 700, -90, 0) + lines + end
    outlines = cff_index(end, stroke)
    private = numbers(0) + b"\x14"

    def head(size):
        top = numbers(size) + b"\x11" + numbers(len(private), size + len(outlines)) + b"\x12"
        return b"\1\0\4\1" + cff_index(b"T") + cff_index(top) + words(0, 0)

    tables = {
        b"CFF ": head(len(head(0))) + outlines + private,
        b"cmap": words(0, 1, 3, 1, 0, 12, 6, 12, 0, ord("A"), 1, 1),
        b"head": words(1, 0, 1, 0, 0, 0, 0x5F0F, 0x3CF5, 0, 1000) + bytes(34),
        b"hhea": words(1, 0, 800, -200, 0, 600, 0, 0, 600, 1, *[0] * 7, 2),
        b"hmtx": words(600, 0, 600, 100),
        b"maxp": words(0, 0x5000, 2),
    }
    directory, body = b"OTTO" + words(len(tables), 64, 2, 32), b""
    for tag, table in tables.items():
        directory += tag + struct.pack(">III", 0, 12 + 16 * len(tables) + len(body), len(table))
        body += table + bytes(-len(table) % 4)
    return directory + body


def test_freetypes_variable_changes_no_pixel(cli, monkeypatch):
    draw = ("text", "A", "--font", write("f.otf", otf()), "--font-size", 16)
    plain = cli(*draw)
    assert "#" in plain
    monkeypatch.setenv("FREETYPE_PROPERTIES", "cff:no-stem-darkening=0")
    assert cli(*draw) == plain


def test_an_atlas_that_lost_its_blank_cell_is_an_error_unless_that_is_meant(either):
    either("font", "export", "6x8", "--range", "33-126", "-o", "atlas.png")
    scene = """fonts { name: "f" file: "atlas.png" cell { width: 6 height: 8 } %s }
      layers { name: "t" ops { text { text: "GO" font: "f" } } }"""
    write("scene.txtpb", scene % "")
    assert "inked_space" in either("render", "scene.txtpb", "-o", "a.png", code=2)
    write("scene.txtpb", scene % "inked_space: true")
    assert "warning" not in either("render", "scene.txtpb", "-o", "a.png")

    atlas = ("atlas.png", "--cell", "6x8")
    for command in (("text", "GO", "--font"), ("font", "compile", "-o", "f.psf")):
        assert "--inked-space" in either(*command, *atlas, code=2)
        either(*command, *atlas, "--inked-space")
    assert either.json("font", "info", *atlas)["inkedSpace"]
