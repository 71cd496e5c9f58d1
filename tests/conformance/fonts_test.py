"""Real fonts, drawn whole and held to readers written here or by others."""

import base64
import gzip
import io
import os
import re
import struct
import subprocess
from pathlib import Path

import pytest
from PIL import Image, ImageChops, PcfFontFile
from support import ROOT, write

DATA = Path(os.environ["FRAMEPROOF_DATA"])


def assert_draws(cli, font, glyphs):
    """`glyphs` gives each character's one-bit picture. Each is drawn in a cell of its own."""
    glyphs = {code: image for code, image in glyphs.items() if chr(code) not in "\t\n\r"}
    width, height = (max(image.size[side] for image in glyphs.values()) for side in (0, 1))
    expected = Image.new("1", (256 * width, (len(glyphs) // 256 + 1) * height))
    ops = []
    for index, (code, image) in enumerate(glyphs.items()):
        x, y = index % 256 * width, index // 256 * height
        expected.paste(image, (x, y))
        text = f"\\U{code:08x}" * (2 if chr(code) in "{}" else 1)
        ops.append(f'ops {{ text {{ text: "{text}" x: {x} y: {y} font: "f" }} }}')
    write(
        "s.txtpb",
        f'canvas {{ width: {expected.width} height: {expected.height} }} fonts {{ name: "f" file: "{font}" }} layers {{ name: "l" {" ".join(ops)} }}',
    )
    assert cli.json("render", "s.txtpb", "-o", "f.png")["missingCharacters"] == []
    drawn = Image.open("f.png").convert("RGBA").getchannel("A")
    assert ImageChops.difference(drawn, expected.convert("L")).getbbox() is None


def unicode_table(psf):
    """Each character's first glyph, as kbd reads the table. Sequences are left out."""
    table = {}
    for line in subprocess.check_output(
        ["psfxtable", "-i", psf, "-ot", "-"], text=True
    ).splitlines():
        if line.startswith("0x"):
            glyph, *entries = line.replace(", ", ",").split()
            for entry in (entry for entry in entries if "," not in entry):
                table.setdefault(int(entry[2:], 16), int(glyph, 16))
    return table


def psf_glyphs(psf):
    data = psf.read_bytes()
    start, size, height, width = (
        (4, data[3], data[3], 8) if data[0] == 0x36 else struct.unpack("<8xI8x3I", data[:32])
    )
    return {
        code: Image.frombytes("1", (width, height), data[start + glyph * size :][:size])
        for code, glyph in unicode_table(psf).items()
    }


@pytest.mark.parametrize(
    "font", sorted(Path("/usr/share/consolefonts").glob("*.psf*")), ids=lambda path: path.name
)
def test_console_fonts(cli, font):
    assert_draws(cli, font, psf_glyphs(write("font.psf", gzip.decompress(font.read_bytes()))))


def test_unifont(either):
    font = Path("/usr/share/unifont/unifont.hex")
    glyphs = {
        int(code, 16): Image.frombytes("1", (len(bits) // 4, 16), bytes.fromhex(bits))
        for code, bits in (line.split(":") for line in font.read_text().split())
        if not 0xD800 <= int(code, 16) <= 0xDFFF
    }
    assert_draws(either, font, glyphs)


@pytest.mark.parametrize(
    "font", sorted((DATA / "playdate").rglob("*.fnt")), ids=lambda path: path.name
)
def test_playdate_fonts(either, font):
    text = font.read_text()
    keys = dict(re.findall(r"^(\w\w+)=(.*)$", text, re.MULTILINE))
    if "data" in keys:
        table, width, height = (
            io.BytesIO(base64.b64decode(keys["data"])),
            int(keys["width"]),
            int(keys["height"]),
        )
    else:
        (table,) = font.parent.glob(font.stem + "-table-*")
        width, height = map(int, table.stem.split("-")[-2:])
    table = Image.open(table).convert("RGBA")
    ink = (
        Image.alpha_composite(Image.new("RGBA", table.size, "white"), table)
        .convert("L")
        .point(lambda light: 255 * (light < 128), "1")
    )
    entries = [
        (" " if label == "space" else label, int(advance))
        for label, advance in re.findall(r"^(\S|space)\s+(\d+)\s*$", text, re.MULTILINE | re.ASCII)
    ]
    glyphs = {}
    for index, (character, _) in enumerate(entries):
        y, x = divmod(index, table.width // width)
        glyphs.setdefault(
            ord(character), ink.crop((x * width, y * height, (x + 1) * width, (y + 1) * height))
        )
    assert len(glyphs) > 90
    assert_draws(either, font, glyphs)
    advance = dict(entries)["H"] + int(keys.get("tracking", 1))
    assert either.json("text", "HHH", "--font", font, "--measure")["bounds"]["width"] == 3 * advance


@pytest.mark.parametrize("name", ["6x13", "9x15B", "10x20"])
def test_pcf_fonts(cli, name):
    font = Path(f"/usr/share/fonts/X11/misc/{name}-ISO8859-1.pcf.gz")
    theirs = PcfFontFile.PcfFontFile(io.BytesIO(gzip.decompress(font.read_bytes())))
    assert_draws(cli, font, {code: theirs.glyph[code][3] for code in range(33, 127)})


@pytest.mark.parametrize(
    "source",
    ["renderer/text/fonts/6x8.txt", "renderer/text/fonts/8x16.txt", "goldens/text/title.txt"],
)
def test_kbd_agrees_on_a_compiled_fonts_table(cli, source):
    cli("font", "compile", ROOT / source, "-o", "font.psf")
    info = cli.json("font", "info", ROOT / source)
    ranges = [[int(end[2:], 16) for end in entry.split("-")] for entry in info["coverage"]]
    assert sorted(unicode_table("font.psf")) == [
        code for ends in ranges for code in range(ends[0], ends[-1] + 1)
    ]
    assert_draws(cli, ROOT / source, psf_glyphs(Path("font.psf")))
