"""Fonts and layout, through the command line, scene files and the text-fits claim."""

import gzip
import json
from pathlib import Path

import pytest
from PIL import Image
from support import ROOT, picture, write

ART = "A     V     ?\n.#... #...# ###..\n#.#.. .#.#. ..#..\n###.. ..#.. .#...\n"


def size(cli, *arguments, code=0):
    bounds = cli.json("text", *arguments, "--measure", code=code)["bounds"]
    return bounds["width"], bounds["height"]


def test_a_missing_character_takes_one_advance_in_measuring_and_drawing(either):
    font = write("font.txt", ART)
    assert size(either, "AéV", "--font", font, code=1) == (15, 3)
    drawn = either.json("text", "AéV", "--font", font)
    assert drawn["missingCharacters"] == ["U+00E9"]
    assert drawn["digest"] == either.json("text", "a?v", "--font", font)["digest"]
    assert (
        either.json("text", "AéV", "--font", font, "--fallback", "6x8")["missingCharacters"] == []
    )


def test_a_playdate_font_finds_its_table_and_kerns_in_order(either):
    write("my fonts/f.fnt", "tracking=1\r\nA\t5\r\nV\t5\r\nAV\t-2\r\nVA\t-1\r\n")
    assert "no file matches" in either("text", "A", "--font", "my fonts/f.fnt", code=2)
    picture("my fonts/f-table-5-4.png", (10, 4), (0, 0, 0, 0), (0, 0, 10, 1, "black"))
    assert [size(either, pair, "--font", "my fonts/f.fnt")[0] for pair in ("AV", "VA")] == [10, 11]


def test_wrapping_and_alignment(cli):
    font = ["--font", write("font.txt", ART), "--proportional"]
    rows = cli("text", "AA V", *font, "--width", 9, "--wrap", "--align", "right").split()
    assert rows == ["..#...#..", ".#.#.#.#.", ".###.###.", "...#...#.", "....#.#..", ".....#..."]
    assert size(cli, "A\tA\r\nA", "--tab-size", 2, "--line-spacing", 1, "--scale", 2) == (48, 34)
    assert "overflows" in cli("text", "AAA", "--width", 17, "--measure", code=1)


def test_an_atlas_keeps_its_own_colours_under_a_tint(either):
    picture(
        "atlas.png",
        (4, 1),
        "magenta",
        (2, 0, 1, 1, (200, 100, 50)),
        (3, 0, 1, 1, "white"),
        mode="RGB",
    )
    either(
        "text",
        "!",
        "--font",
        "atlas.png",
        "--cell",
        "2x1",
        "--own-colors",
        "--tint",
        "80FFFF",
        "-o",
        "t.png",
    )
    assert list(Image.open("t.png").convert("RGB").getdata()) == [(100, 100, 50), (128, 255, 255)]


def test_a_font_survives_compiling_and_exporting(cli):
    for code, rows in {65: ".#.\n#.#\n", 86: "#.#\r\n.#.\r\n"}.items():
        write(f"glyphs/{code}.txt", rows)
    cli("font", "compile", "glyphs", "-o", "f.psf")
    write("f.psf.gz", gzip.compress(Path("f.psf").read_bytes()))
    cli("font", "export", "f.psf.gz", "-o", "art.txt")
    assert "--cell 3x2 --first 32" in cli("font", "export", "art.txt", "-o", "atlas.png")
    assert cli("text", "AV", "--font", "atlas.png", "--cell", "3x2").split() == [".#.#.#", "#.#.#."]
    info = cli.json("font", "info", "atlas.png", "--cell", "3x2")
    assert (info["cells"], info["inkedCells"], info["coverage"]) == (
        64,
        2,
        ["U+0020", "U+0041", "U+0056"],
    )
    write("glyphs/66", ".#.\n#x#\n")
    assert "glyphs/66:2:2: " in cli("font", "compile", "glyphs", "-o", "f.psf", code=2)


@pytest.mark.parametrize("font", ["6x8", "8x16"])
def test_the_built_in_fonts_have_ascii_and_latin_1(cli, font):
    assert cli.json("font", "info", font)["coverage"][:2] == ["U+0020-U+007E", "U+00A0-U+00FF"]


def test_the_nes_strip_is_its_tables_glyphs_shifted_in(either):
    either("font", "export", "6x8", "--proportional", "--nes", "nes")
    glyphs, widths = Path("nes/glyphs.bin").read_bytes(), Path("nes/widths.bin").read_bytes()
    rows, x = [0] * 24, 60
    for code in b"Hi, little NES":
        for y in range(8):
            rows[10 + y] |= glyphs[8 * (code - 32) + y] << x
        x += widths[code - 32]
    either("text", "Hi, little NES", "--proportional", "--at", "60,10", "-o", "t.strip")
    assert Path("t.strip").read_bytes() == b"".join(row.to_bytes(32, "little") for row in rows)
    assert Path("nes/tiles.chr").stat().st_size == 4096

    either("render", ROOT / "goldens/text/strip.txtpb", "-o", "scene.strip")
    either(
        "convert", ROOT / "goldens/text/approved/nes-strip/one-bit_tick0_x0_y0.png", "golden.strip"
    )
    assert Path("scene.strip").read_bytes() == Path("golden.strip").read_bytes()


BUTTON = """inline_scene { canvas { width: 80 height: 20 } variables { key: "label" value: "" }
  layers { name: "ui" space: SCREEN ops { text { text: "{label}" %s } } } }"""


def fits(cli, setting, code, box="width: 60 height: 8"):
    return cli.claim(BUTTON % box + f'claims {{ text_fits {{ layers: "ui" {setting} }} }}', code)


@pytest.mark.parametrize(
    "name, table, setting",
    [
        ("t.csv", "lang,label\nen,Quit\nde,%s\n", ""),
        (
            "T.CSV",
            '\ufeffkey;en;de\r\nquit;"Quit; now";%s\r\n;;\r\n\r\n',
            'variable: "label" separator: ";"',
        ),
        (
            "t.csv",
            "key,notes,de\nquit,shown on the last screen,%s\n",
            'variable: "label" columns: "de"',
        ),
        ("t.json", '[{"label": "Quit"}, {"label": "%s"}]', ""),
        ("t.json", '{"yes": "Ja", "quit": "%s"}', 'variable: "label"'),
        ("t.json", '{"quit": {"en": "Quit", "de": "%s"}}', 'variable: "label"'),
    ],
)
def test_text_fits_each_string_of_a_table(either, name, table, setting):
    setting += f' table: "{name}"'
    write(name, table % "Schließen!")
    assert fits(either, setting, code=0)["holds"]
    write(name, table % "Schließen!!")
    assert "overflows its box by 6 pixels across" in fits(either, setting, code=1)["reason"]
    write(name, table % "Koniec ż")
    assert "has no glyph for U+017C" in fits(either, setting, code=1)["reason"]


def test_text_fits_lists_every_bad_row_and_minds_height_and_the_screen(cli):
    write("t.csv", "key,label\na,one two three\nb,one\nc,one two three\n")
    reason = fits(cli, 'table: "t.csv"', code=1, box="width: 60 height: 8 wrap: true")["reason"]
    assert (
        reason
        == 'row 1 "a": ops[0] of "ui" overflows its box by 8 pixels down; 1 more fail: row 3 "c"'
    )
    assert "leaves the screen" in fits(cli, 'table: "t.csv"', code=1, box="x: 3")["reason"]


@pytest.mark.parametrize(
    "table, words",
    [
        ("key;label, US\na;b, c\n", "set `separator`"),
        ("Menu strings,,\nkey,label,note\na,b,c\n", "the first row must be the header"),
        ("key,lable\na,b\n", 'no variable "lable"'),
        ("key,label\na,b,c\n", "has 3 cells"),
        ('key,label\na,"b\n', "quote"),
        ("key,label\n", "no rows"),
        (b"key,label\na,\xe9\n", "not UTF-8"),
    ],
)
def test_a_table_that_would_go_unchecked_is_an_error(cli, table, words):
    write("t.csv", table)
    write(
        "suite.txtpb",
        'cases { name: "c" '
        + BUTTON % ""
        + 'claims { text_fits { layers: "ui" table: "t.csv" } } }',
    )
    assert words in json.dumps(cli.json("check", code=2)["cases"][0]["error"]).replace('\\"', '"')


def test_text_fits_never_passes_strings_that_it_did_not_lay_out(cli):
    write("t.csv", "en,de\nA string that is far too long,Kurz\n")
    assert 'column "en"' in fits(cli, 'table: "t.csv" variable: "label"', code=1)["reason"]
    game = BUTTON.replace('"{label}"', '"OK"') % ""
    claim = 'claims { text_fits { layers: "ui" table: "t.csv" variable: "label" } }'
    assert "none of these layers shows" in cli.claim(game + claim, code=1)["reason"]


@pytest.mark.parametrize(
    "table",
    [
        "key;en\na;%s\n",
        '"key";"en"\r\n"a";"%s"\r\n',
        "key\ten\na\t%s\n",
        "\ufeffsep=;\r\nkey;en\r\na;%s\r\n",
        "a;%s\nb;GO\n",
    ],
    ids=["semicolons", "quoted", "tabs", "Excel's", "no header"],
)
def test_a_table_as_spreadsheets_save_it(cli, table):
    setting = 'table: "t.csv" variable: "label"'
    write("t.csv", table % "GO")
    fits(cli, setting, code=0)
    write("t.csv", table % "FAR TOO LONG TO FIT")
    assert "overflows" in fits(cli, setting, code=1)["reason"]
