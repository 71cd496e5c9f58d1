"""Frames in the formats that engines and emulators save."""

import random
import struct
import unicodedata
from pathlib import Path

import pytest
from PIL import Image
from support import write

SIZE = (13, 5)


def noise(mode, seed=1):
    chance = random.Random(seed)
    image = Image.frombytes("RGBA", SIZE, chance.randbytes(4 * SIZE[0] * SIZE[1]))
    image.putalpha(image.getchannel("A").point(lambda alpha: max(alpha, 1)))
    return image if mode == "RGBA" else image.convert("RGB").convert(mode)


def digest(cli, path):
    return cli("hash", path).split()[0]


def expect_pixels(cli, path, image):
    image.convert("RGBA").save("expected.png")
    assert digest(cli, path) == digest(cli, "expected.png")


def bmp(depth, compression, pixels, size=(2, 2), extra=b"", header=40):
    info = struct.pack("<IiiHHI", header, *size, 1, depth, compression).ljust(40, b"\0") + extra
    info = info.ljust(header, b"\0")
    return b"BM" + struct.pack("<IHHI", 0, 0, 0, 14 + len(info)) + info + pixels


def qoi(size, *ops):
    return b"qoif" + struct.pack(">IIBB", *size, 4, 0) + bytes(ops) + bytes(7) + b"\1"


def of_pixels(width, *pixels):
    image = Image.new("RGBA", (width, len(pixels) // width))
    image.putdata([(*pixel, 255)[:4] for pixel in pixels])
    return image


SAVED = [
    *(("f.bmp", mode, {}) for mode in ("1", "L", "P", "RGB", "RGBA")),
    *(("f.pnm", mode, {"format": "PPM"}) for mode in ("1", "L", "RGB")),
    ("f.tga", "L", {}),
    ("f.tga", "RGB", {"orientation": 1}),
    ("f.tga", "RGBA", {"compression": "tga_rle"}),
]


@pytest.mark.parametrize("name, mode, options", SAVED)
def test_what_another_library_saves_has_its_pixels_unless_it_is_cut(cli, name, mode, options):
    noise(mode).save(name, **options)
    expect_pixels(cli, name, noise(mode))
    # A TGA ends in a footer, which holds no pixels.
    write(name, Path(name).read_bytes()[: -27 if name == "f.tga" else -1])
    assert "truncated" in cli("hash", name, code=2)


RED, GREEN, BLUE, BLACK, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0), (255,) * 3
PALETTE = bytes([0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 0])
SDL_MASKS = struct.pack("<4I", 0xFF0000, 0xFF00, 0xFF, 0xFF000000)
WRITTEN = {
    "SDL's alpha": (
        bmp(32, 3, struct.pack("<2I", 0x80FF0000, 0xFF0000FF), (2, 1), SDL_MASKS, header=124),
        of_pixels(2, (*RED, 128), BLUE),
    ),
    "padding for alpha": (
        bmp(32, 0, struct.pack("<2I", 0xFF0000, 0xFF), (1, -2)),
        of_pixels(1, RED, BLUE),
    ),
    "565": (
        bmp(16, 3, struct.pack("<2H", 0x7E0, 4), (2, 1), struct.pack("<3I", 0xF800, 0x7E0, 31)),
        of_pixels(2, GREEN, (0, 0, 32)),
    ),
    "runs of bytes": (
        bmp(8, 1, bytes([3, 1, 0, 0, 0, 3, 2, 0, 1, 0, 0, 1]), (3, 2), PALETTE),
        of_pixels(3, BLUE, RED, GREEN, GREEN, GREEN, GREEN),
    ),
    "runs of nibbles": (
        bmp(4, 2, bytes([3, 0x12, 0, 1]), (3, 1), PALETTE),
        of_pixels(3, GREEN, BLUE, GREEN),
    ),
    "u8g2's PBM": (b"P1\n3\n2\n010\n001\n", of_pixels(3, WHITE, BLACK, WHITE, WHITE, WHITE, BLACK)),
    "PGM as text": (b"P2\r\n# c\r\n2 1\r\n3\r\n1 3\r\n", of_pixels(2, (85,) * 3, WHITE)),
    "16-bit PPM": (b"P6 1 1 65535\n\1\1\2\2\3\3", of_pixels(1, (1, 2, 3))),
    "PAM": (
        b"P7\nWIDTH 1\nHEIGHT 1\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n\1\2\3\4",
        of_pixels(1, (1, 2, 3, 4)),
    ),
    "each of QOI's operations": (
        qoi((7, 1), 0xFE, 10, 20, 30, 0x72, 0xA5, 0x97, 0xC1, 0xFF, 1, 2, 3, 4, 2),
        of_pixels(7, (10, 20, 30), (11, 18, 30), *[(17, 23, 34)] * 3, (1, 2, 3, 4), (11, 18, 30)),
    ),
}


@pytest.mark.parametrize("kind", WRITTEN)
def test_each_form_has_the_pixels_that_its_format_gives(cli, kind):
    file, expected = WRITTEN[kind]
    expect_pixels(cli, write("frame", file), expected)


@pytest.mark.parametrize(
    "name, file, words",
    [
        ("f.bmp", bmp(32, 0, struct.pack("<2I", 0xFF0000FF, 0xFF), (2, 1)), "alpha or padding"),
        (
            "f.tga",
            struct.pack("<2xB9x2H2B2I", 2, 2, 1, 32, 0, 0xFF0000FF, 0xFF),
            "alpha or padding",
        ),
        ("f.pam", b"P7\nWIDTH 2 HEIGHT 1 DEPTH 4 MAXVAL 255 ENDHDR\nabcdabc\0", "alpha or padding"),
        ("f.qoi", b"qoif\0\0\0\2\0\0\0\1\3\0\xffabcd\xffabc" + bytes(8) + b"\1", "or padding"),
        ("f.bmp", bmp(8, 0, bytes([3, 0, 0, 0]), (1, 1), PALETTE), "not in its palette"),
        ("f.bmp", bmp(8, 1, bytes([2, 1]), (2, 2), PALETTE), "truncated"),
        ("f.bmp", bmp(24, 0, b"", (9999, 9999)), "past the limit"),
        ("f.ppm", b"P6 1 1 65535\n\1\2\2\2\3\3", "8 bits can't hold"),
        ("f.ppm", b"P6 1 1 255\nabcP6 1 1 255\nabc", "more follows"),
        ("f.qoi", qoi((3, 1), 0xC1), "truncated"),
        ("f.bmp", bytes(12000), "this is not a BMP"),
        ("f.jpg", b"\xff\xd8\xff" + bytes(11997), "this is a JPEG, which is not read"),
    ],
)
def test_a_file_that_could_hide_a_difference_is_refused(cli, name, file, words):
    assert words in cli("hash", write(name, file), code=2)


@pytest.mark.parametrize("start", [b"screen\r\n~screen:\n", b"\r\nscreen~:\n"])
def test_a_reply_to_screen_is_its_frame(cli, start):
    frame = random.Random(1).randbytes(12000)
    assert digest(cli, write("usb.bin", start + frame)) == digest(cli, write("raw.bin", frame))


def test_a_raw_frame_may_start_like_a_picture(cli):
    frame = b"P4\n8 8\n".ljust(12000, b"\xff")
    expect_pixels(cli, write("f.bin", frame), Image.frombytes("1", (400, 240), frame))


def test_screenshots_of_any_format_get_png_goldens(either):
    write("suite.txtpb", 'cases { name: "c" capture: "shots" }')
    write("shots/c.qoi", qoi((2, 1), 0xC1))
    noise("RGB").save("shots/a.bmp"), noise("1").save("shots/b.pbm")
    either("approve")
    assert sorted(path.name for path in Path("approved/c").iterdir()) == ["a.png", "b.png", "c.png"]
    assert "3 passed" in either("check")
    noise("RGB", seed=2).save("shots/a.bmp")
    assert "1 changed" in either("check", code=1)


def test_diff_holds_other_formats_to_pngs_and_approves_only_those(either):
    for folder, seed in (("old", 1), ("new", 2)):
        Path(folder).mkdir()
        noise("RGB", seed).save(f"{folder}/both.tga")
    noise("RGB").save("old/a.png"), noise("RGB", 2).save("new/a.bmp"), noise("L").save("new/b.pgm")
    assert "2 changed, 1 new" in either("diff", "old", "new", "--out", "out", code=1)
    before = Path("old/both.tga").read_bytes()
    assert "only as PNG" in either("approve", "--from", "out", code=2)
    assert Path("old/both.tga").read_bytes() == before
    either("convert", "new/both.tga", "old/both.png"), Path("old/both.tga").unlink()
    either("diff", "old", "new", "--out", "out", code=1)
    either("approve", "--from", "out")
    assert "3 passed" in either("diff", "old", "new")
    assert [Image.open(path).format for path in Path("old").iterdir()] == ["PNG"] * 3


def test_diff_pairs_names_whose_accents_are_spelt_apart(cli):
    for folder, form in (("old", "NFC"), ("new", "NFD")):
        noise("RGB").save(write(f"{folder}/{unicodedata.normalize(form, 'café')}.png", b""))
    assert "1 passed" in cli("diff", "old", "new")


@pytest.mark.parametrize("name", ["f.png", "f.bmp", "f.tga"])
def test_two_pictures_in_one_file_are_refused(cli, name):
    noise("RGB").save(name)
    assert "follows this one" in cli("hash", write(name, 2 * Path(name).read_bytes()), code=2)
