"""Fonts, sheets, string tables and maps, as real tools export them."""

import json
from pathlib import Path

import pytest
from PIL import Image
from support import picture, write

RED, GREEN, BLUE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)
LETTERS = {RED: "r", GREEN: "g", BLUE: "b", CLEAR: "."}


def art(path, *rows):
    colors = {letter: color for color, letter in LETTERS.items()}
    image = Image.new("RGBA", (len(rows[0]), len(rows)))
    image.putdata([colors[letter] for row in rows for letter in row])
    image.save(write(path, b""))


def drawn(cli, assets, op, *flags, size=(3, 2), code=0):
    canvas = f"canvas {{ width: {size[0]} height: {size[1]} }}"
    write("scene.txtpb", f'{canvas} {assets} layers {{ name: "l" ops {{ {op} }} }}')
    printed = cli("render", "scene.txtpb", "-o", "out.png", *flags, code=code)
    if code:
        return printed
    image = Image.open("out.png").convert("RGBA")
    return [
        "".join(LETTERS[image.getpixel((x, y))] for x in range(size[0])) for y in range(size[1])
    ]


def blit(cli, how, *flags, file="s.json", more="", **options):
    sheet = f'sheets {{ name: "s" file: "{file}" {more} }}'
    return drawn(cli, sheet, f'blit {{ sheet: "s" {how} }}', *flags, **options)


def box(x, y, w, h):
    return {"x": x, "y": y, "w": w, "h": h}


def test_aseprites_inner_padding_is_no_part_of_a_frame(cli):
    art("s.png", ".....", ".rgb.", ".....")
    frame = {"frame": box(0, 0, 5, 3), "spriteSourceSize": box(0, 1, 3, 1)}
    write("s.json", json.dumps({"frames": [frame | {"sourceSize": {"w": 3, "h": 2}}]}))
    assert blit(cli, "") == ["...", "rgb"]


def animated(tags, numbers=(0, 1, 2)):
    art("s.png", "rgb")
    frames = {f"hero {n}.aseprite": {"frame": box(x, 0, 1, 1)} for x, n in enumerate(numbers)}
    write("s.json", json.dumps({"frames": frames, "meta": {"image": "s.png", "frameTags": tags}}))


def played(cli, ticks):
    how = 'animation { tag: "t" }'
    return "".join(blit(cli, how, "--tick", tick, size=(1, 1))[0] for tick in range(ticks))


@pytest.mark.parametrize(
    "direction, repeat, shown",
    [("forward", "2", "rgbrgbbb"), ("reverse", "1", "bgrrr"), ("pingpong", "2", "rgbgrrr")],
)
def test_a_tag_with_repeats_stays_on_its_last_frame(cli, direction, repeat, shown):
    animated([{"name": "t", "from": 0, "to": 2, "direction": direction, "repeat": repeat}])
    assert played(cli, len(shown)) == shown


def test_tags_follow_their_frames_when_empty_ones_were_left_out(cli):
    animated([{"name": "t", "from": 2, "to": 3}, {"name": "u", "from": 0, "to": 2}], (0, 2, 3))
    assert played(cli, 3) == "gbg"
    assert "its frame 1 is not in the sheet" in blit(cli, 'animation { tag: "u" }', code=2)


@pytest.mark.parametrize("stated, real", [("C:\\art\\x.png", "x.png"), ("old.png", "s.png")])
def test_a_sheets_picture_is_found_beside_it_or_named(either, stated, real):
    write("s.json", json.dumps({"frames": [{"frame": box(0, 0, 3, 2)}], "meta": {"image": stated}}))
    assert "name the picture with `image`" in blit(either, "", code=2)
    art(real, "rgb", "..."), art("other.bmp", "bbb", "rrr")
    assert blit(either, "") == ["rgb", "..."]
    assert blit(either, "", more='image: "other.bmp"') == ["bbb", "rrr"]


def test_texturepackers_pages_turned_frames_and_names(cli):
    art("a.png", "b"), art("b.png", "..r", "..g", ".gb")
    turned = {"filename": "hero", "frame": box(1, 0, 3, 2), "rotated": True}
    pages = [
        {"image": "a.png", "frames": [{"filename": "dot", "frame": box(0, 0, 1, 1)}]},
        {"image": "b.png", "frames": [turned]},
    ]
    write("s.json", json.dumps({"textures": pages}))
    assert blit(cli, "frame: 1") == blit(cli, 'animation { tag: "hero" }') == ["rgb", "..g"]
    assert blit(cli, "frame: 0") == ["b..", "..."]


def test_pixis_animation_may_span_files(cli):
    for number, letter in enumerate("rg"):
        art(f"{number}.png", letter)
        meta = {"image": f"{number}.png", "related_multi_packs": [f"{1 - number}.json"]}
        sheet = {"frames": {letter: {"frame": box(0, 0, 1, 1)}}, "animations": {"t": ["g", "r"]}}
        write(f"{number}.json", json.dumps(sheet | {"meta": meta}))
    assert blit(cli, 'animation { tag: "t" }', file="0.json", size=(1, 1)) == ["g"]


@pytest.mark.parametrize(
    "fields",
    [
        "rotate: true\n xy: 1, 0\n size: 3, 1\n orig: 3, 2\n offset: 0, 1",
        "bounds:1,0,3,1\noffsets:0,1,3,2\nrotate:90",
    ],
)
def test_a_libgdx_atlas_old_or_new(cli, fields):
    art("page.png", ".b", ".g", ".r")
    write("s.atlas", f"\npage.png\nsize: 2,3\nhero\n{fields}\n")
    assert blit(cli, 'animation { tag: "hero" }', file="s.atlas") == ["rgb", "..."]


def test_an_image_table_may_be_longer_than_any_frame(cli):
    picture("s-table-3-2.png", (18000, 2), BLUE, (17997, 0, 2, 1, RED))
    assert blit(cli, "frame: 5999", file="s-table-3-2.png") == ["rrb", "bbb"]
    assert "16384" in cli("hash", "s-table-3-2.png", code=2)


def lettered(cli, font, text="A", **options):
    op = f'text {{ text: "{text}" font: "f" color: "#FF0000" }}'
    return drawn(cli, f'fonts {{ name: "f" {font} }}', op, **options)


BMFONT = """info face=Tiny Sans size=2 charset= unicode=
common lineHeight=2 base=2 scaleW=64 scaleH=64 pages=1
page id=0 file={}
chars count=2
char id = 65 x= 1 y=0 width=2.0 height=3 xoffset=0.6 yoffset=0 xadvance=3 // A
"""


@pytest.mark.parametrize(
    "stated, real",
    [("my page.png", "my page.png"), ('"D:/x/p.tga"', "p.tga"), ('"f_0.png"', "f.png")],
)
def test_a_loosely_written_bmfont(either, stated, real):
    write("f.fnt", BMFONT.format(stated)), art(real, ".r.", ".rr")
    assert lettered(either, 'file: "f.fnt"') == [".r.", ".rr"]
    art("bold.png", ".rr", ".rr")
    assert lettered(either, 'file: "f.fnt" image: "bold.png"') == [".rr", ".rr"]


def test_a_bmfont_may_be_given_only_its_first_page(cli):
    second = "page id=1 file=lost.png\nchar id=66 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=3 page=1"
    write("f.fnt", BMFONT.format("p.png").replace("pages=1", "pages=2") + second)
    art("p.png", ".r.", ".rr")
    assert "lost.png" in lettered(cli, 'file: "f.fnt"', code=2)
    assert lettered(cli, 'file: "f.fnt" image: "p.png"') == [".r.", ".rr"]
    assert "page 1 is missing" in cli("render", "scene.txtpb", "-o", "out.png")


def test_a_bmfont_in_json_and_one_in_a_skins_atlas(either):
    glyph = {"id": 65, "x": 1, "y": 0, "width": 2, "height": 2, "xoffset": 0, "yoffset": 0}
    font = {"chars": [glyph | {"xadvance": 3}], "common": {"lineHeight": 2}, "pages": ["p.png"]}
    write("f.json", json.dumps(font)), art("skin.png", "bbr.", "bbrr")
    write("skin.atlas", "skin.png\nbutton\nbounds:0,0,2,2\nf\nbounds:2,0,2,2\noffsets:1,0,3,2\n")
    assert lettered(either, 'file: "f.json"') == ["r..", "rr."]


def test_a_white_playdate_font_has_ink(cli):
    write("f.fnt", "space\t1\rA\t2\r")
    picture("f-table-2-2.png", (4, 2), CLEAR, (2, 1, 2, 1, "white"))
    assert lettered(cli, 'file: "f.fnt"') == ["...", "rr."]


def test_a_strip_left_over_in_an_atlas_is_said(cli):
    art("f.png", "..r.", "..rr", "bbbb")
    assert lettered(cli, 'file: "f.png" cell { width: 2 height: 2 }', "!") == ["r..", "rr."]
    assert "the strip below is left out" in cli("render", "scene.txtpb", "-o", "out.png")


def fits(cli, name, table, code, more=""):
    write(name, table)
    case = f"""inline_scene {{ variables {{ key: "s" }}
      layers {{ name: "m" space: SCREEN ops {{ text {{ text: "{{s}}" width: 30 height: 8 }} }} }} }}
      claims {{ text_fits {{ layers: "m" table: "{name}" variable: "s" {more} }} }}"""
    write("suite.txtpb", f'cases {{ name: "c" goldens: false {case} }}')
    return cli("check", code=code)


PO = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n'
# Each has one string, TEXT, that is tried short and then too long.
TABLES = [
    ("t.json", '{"a": {"b": ["x", {"c": "TEXT"}]}, "d": "y"}', '"a.b.1.c"'),
    ("t.json", '{"a": {"name": "x"}, "b": {"hint": "TEXT"}}', '"b.hint"'),
    ("t.po", PO + 'msgctxt "menu"\nmsgid "A long original"\nmsgstr ""\n"TE" "XT"', "menu|A long"),
    ("t.po", PO + 'msgid "a"\nmsgid_plural "b"\nmsgstr[0] "x"\nmsgstr[1] "TEXT"', "a[1]"),
    ("t.po", PO + 'msgid "a"\nmsgid_plural "TEXT"\nmsgstr[0] ""\nmsgstr[1] ""', "untranslated"),
    ("t.po", '#, fuzzy\nmsgid "TEXT"\nmsgstr "x"\n#~ msgid "An obsolete one"', "untranslated"),
    ("en.strings", '-- note\n"a" = "\\"x\\\\n"\n/* note */ b = "TEXT";', '"b"'),
    ("de.strings", '"a" = "\\U00FC";\n"b" = "TEXT";', '"b"'),
    ("t.csv", "keys,en,_note\rQUIT,TEXT,A note for translators\r", '"QUIT"'),
    ("t.csv", "EN,DE,ID\nx,x,TEXT\n", '"ID"'),
    ("t.json", '[{"en": "x", "id": "TEXT"}]', '"id"'),
    ("t.csv", "key,en,_de\nA,x,TEXT\n", '"_de"'),
    ("t.csv", "keys,?context,en\nA,the main menu,x\nA,the pause menu,TEXT\n", 'row 2 "A"'),
]


@pytest.mark.parametrize("name, table, label", TABLES)
def test_each_string_that_the_game_shows_is_measured(cli, name, table, label):
    fits(cli, name, table, code=0)
    assert label in fits(cli, name, table.replace("TE", "A longer TE"), code=1)


@pytest.mark.parametrize(
    "name, table, words",
    [
        ("t.po", 'msgid "a"\nmsgstr "b"\nmsgid "c"\n', "the last entry has no msgstr"),
        ("t.po", 'msgid "a"\nmsgstr "b\n', "line 2: a quote is never closed"),
        ("t.po", 'msgid "a"\nmsgstr "b"\nmsgid "a"\nmsgstr "c"', "given twice"),
        ("t.strings", '"a" = "b"\n"c" "d"', "line 2: expected"),
        ("t.yml", "en:\n  quit: Quit\n", "a .yml table is not read"),
        ("t.txt", '{"quit": "Quit"}', "doesn't look like CSV"),
        ("t.json", '{"a": {"en": "x", "de": "y"}, "b": {"en": "z"}}', "it has no string"),
    ],
)
def test_a_table_that_cannot_be_read_says_why(cli, name, table, words):
    assert words in fits(cli, name, table, code=2)


def test_a_scene_with_cr_line_ends_is_not_one_comment(cli):
    write("s.txtpb", '# A dot.\rcanvas { width: 1 height: 1 }\rlayers { name: "l" }\r')
    cli("render", "s.txtpb", "-o", "out.png")
    assert Image.open("out.png").size == (1, 1)


def test_tileds_old_json_and_its_image_layers(cli):
    art("tiles.png", "rg"), art("sky.png", "bb")
    frames = [{"tileid": tile, "duration": 100} for tile in (1, 0)]
    tileset = {"firstgid": 1, "tilewidth": 1, "tileheight": 1, "image": "tiles.png"}
    layers = [
        {"type": "imagelayer", "name": "sky", "image": "sky.png", "x": 3, "y": 5},
        {"type": "tilelayer", "name": "l", "width": 2, "height": 1, "data": [0, 1]},
    ]
    grid = {"orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 1, "tileheight": 1}
    tilesets = [tileset | {"tiles": {"0": {"animation": frames}}}]
    Path("m.json").write_text(json.dumps(grid | {"tilesets": tilesets, "layers": layers}))
    cli("render", "m.json", "-o", "out.png")
    assert list(Image.open("out.png").convert("RGBA").getdata()) == [BLUE, GREEN]
