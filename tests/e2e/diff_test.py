"""Comparing frames: the faults that other tools have had, and differences in words."""

import random
import struct
from pathlib import Path

import pytest
from PIL import Image
from support import chunk, picture, raw_png, write

POND, ROCK, SKY = (0x3D, 0x77, 0x99), (0x5A, 0x64, 0x70), (0x6D, 0xBE, 0xC7)


def test_invisible_colour_is_no_change(either):
    a = picture("a.png", (2, 2), (0, 0, 0, 0), (0, 0, 1, 1, "red"))
    b = picture("b.png", (2, 2), (255, 0, 255, 0), (0, 0, 1, 1, "red"))
    assert either.json("diff", a, b)["changedPixels"] == 0
    assert either("hash", a)[:64] == either("hash", b)[:64]


def test_alpha_counts(either):
    a, b = picture("a.png", (1, 1), "white"), picture("b.png", (1, 1), (0, 0, 0, 0))
    assert either.json("diff", a, b, code=1)["changedPixels"] == 1


@pytest.mark.parametrize("color, name", [(ROCK, "5A6470"), ((0x3D, 0x77, 0x9A), "3D779A")])
def test_any_recolouring_fails_and_names_both_colours(either, color, name):
    a, b = picture("a.png", (76, 26), POND), picture("b.png", (76, 26), color)
    assert f"3D7799 became {name} on 1,976 pixels" in either("diff", a, b, code=1)


def test_one_pixel_fails_and_tolerance_is_only_what_was_asked(cli):
    a, b = (
        picture("a.png", (400, 240), POND),
        picture("b.png", (400, 240), POND, (399, 239, 1, 1, ROCK)),
    )
    result = cli.json(
        "diff", a, b, "--region", "0,0,9,9", "--region", "390,230,10,10", "-o", "d.png", code=1
    )
    assert (result["changedPixels"], result["maxChannelChange"], result["regionPixels"]) == (
        1,
        41,
        [0, 1],
    )
    assert result["bounds"] == {"x": 399, "y": 239, "width": 1, "height": 1}
    assert Image.open("d.png").convert("RGB").getpixel((399, 239)) == (230, 0, 40)
    for flag, fails, passes in [
        ("--max-pixels", 0, 1),
        ("--max-channel", 40, 41),
        ("--ignore", "0,0,399,240", "399,239,1,1"),
    ]:
        cli("diff", a, b, flag, fails, code=1)
        assert "within the tolerance" in cli("diff", a, b, flag, passes)
    assert "nothing was checked" in cli("diff", a, a, "--ignore", "0,0,400,240", code=1)


def test_a_size_mismatch_fails_whatever_the_tolerance(either):
    a, b = picture("a.png", (2, 3), "white"), picture("b.png", (3, 2), "white")
    assert "from 2x3 to 3x2" in either("diff", a, b, "--max-pixels", 99, code=1)


def test_a_git_lfs_pointer_says_what_to_run(either):
    pointer = write("a.png", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n")
    assert "git lfs pull" in either("diff", pointer, pointer, code=2)


def test_samples_are_never_colour_converted(cli):
    a = raw_png("a.png", (1, 1), 8, 2, [b"\x10\x80\xf0"])
    b = raw_png("b.png", (1, 1), 8, 2, [b"\x10\x80\xf0"], chunk(b"gAMA", struct.pack(">I", 100000)))
    assert cli("diff", a, b) == "equal\n"


def test_sixteen_bit_samples_are_refused_in_frames_and_rounded_in_assets(cli):
    a, b = (
        raw_png("a.png", (1, 1), 16, 0, [b"\x80\x00"]),
        raw_png("b.png", (1, 1), 16, 0, [b"\x80\x01"]),
    )
    for command in (["diff", a, b], ["diff", a, a], ["hash", a]):
        assert "8 bits can't hold" in cli(*command, code=2)
    cli("convert", a, "c.png")
    write(
        "s.txtpb",
        'canvas { width: 1 height: 1 } sheets { name: "s" file: "a.png" } layers { name: "l" ops { blit { sheet: "s" } } }',
    )
    cli("render", "s.txtpb", "-o", "d.png")
    exact = raw_png("e.png", (1, 1), 16, 0, [b"\x80\x80"])
    assert cli("diff", exact, "c.png") == cli("diff", exact, "d.png") == "equal\n"


def test_an_animation_is_not_passed_on_its_first_picture(cli):
    Image.new("RGB", (2, 2)).save(
        "a.png", save_all=True, append_images=[Image.new("RGB", (2, 2), "red")]
    )
    assert "animated" in cli("diff", picture("b.png", (2, 2), "black"), "a.png", code=2)


def test_an_index_outside_the_palette_is_refused(cli):
    bad = raw_png("a.png", (2, 1), 8, 3, [b"\0\1"], chunk(b"PLTE", b"\0\0\0"))
    assert "not in its palette" in cli("hash", bad, code=2)


def test_both_raw_layouts_are_equal_whatever_the_padding(either):
    rows = [random.Random(y).randbytes(52) for y in range(240)]
    padded, packed = (
        write("a.bin", b"".join(rows)),
        write("b.bin", b"".join(row[:50] for row in rows)),
    )
    assert either("diff", padded, packed) == "equal\n"
    either("convert", padded, "c.png")
    assert Image.open("c.png").tobytes() == packed.read_bytes()
    either("convert", "c.png", "d.bin")
    assert open("d.bin", "rb").read() == b"".join(row[:50] + b"\xff\xff" for row in rows)
    assert "12480 or 12000 bytes, not 12001" in either(
        "diff", padded, write("e.bin", bytes(12001)), code=2
    )


def test_convert_never_guesses_at_one_bit(cli):
    assert "only black and white" in cli(
        "convert", picture("a.png", (400, 240), POND), "a.bin", code=2
    )
    assert "400x240, not 8x8" in cli("convert", picture("b.png", (8, 8), "white"), "b.bin", code=2)


@pytest.mark.parametrize(
    "after, words",
    [
        ([(11, 5, 4, 9, ROCK)], "18 pixels: a shape moved by (+1, 0)"),
        ([(10, 2, 4, 9, ROCK)], "24 pixels: a shape moved by (0, -3)"),
        ([], "5A6470 became 6DBEC7 on 36 pixels"),
        (
            [(10, 5, 4, 9, ROCK), (30, 1, 2, 2, POND), (32, 1, 1, 2, ROCK)],
            "6 pixels: a shape of 3x2 at (30, 1) appeared on 6DBEC7",
        ),
    ],
)
def test_a_difference_is_put_in_words(cli, after, words):
    a, b = (
        picture("a.png", (40, 20), SKY, (10, 5, 4, 9, ROCK)),
        picture("b.png", (40, 20), SKY, *after),
    )
    assert cli.json("diff", a, b, code=1)["explanation"] == words


@pytest.mark.parametrize("rows", [0, 2])
def test_identical_files_that_cannot_be_decoded_are_unreadable(either, rows):
    for folder in "ab":
        raw_png(f"{folder}/short.png", (4, 4), 8, 0, [bytes(4)] * rows)
    assert "a/short.png: " in either("diff", "a/short.png", "b/short.png", code=2)
    frame = either.json("diff", "a", "b", code=2)["cases"][0]["frames"][0]
    assert frame["comparison"]["verdict"] == "UNREADABLE"


def test_folders_sort_frames_and_one_bad_file_hides_nothing(either):
    for folder in "ab":
        picture(f"{folder}/deep/same.PNG", (4, 4), POND)
        write(f"{folder}/cut.png", open(f"{folder}/deep/same.PNG", "rb").read()[:-20])
        write(f"{folder}/empty.png", "")
        write(f"{folder}/notes.txt", folder)
    picture("a/changed.png", (4, 4), POND), picture("b/changed.png", (4, 4), ROCK)
    picture("a/obsolete.png", (4, 4), POND), picture("b/new.png", (4, 4), POND)
    frames = either.json("diff", "a", "b", "--out", "out", code=2)["cases"][0]["frames"]
    assert {frame["name"]: frame["comparison"]["verdict"] for frame in frames} == {
        "changed.png": "CHANGED",
        "cut.png": "UNREADABLE",
        "deep/same.PNG": "PASSED",
        "empty.png": "UNREADABLE",
        "new.png": "NEW",
        "obsolete.png": "OBSOLETE",
    }
    assert "a/cut.png: the PNG is truncated" in frames[1]["comparison"]["error"]
    assert either(
        "hash", *("out/" + frames[0][kind] for kind in ("actualImage", "goldenImage", "diffImage"))
    )


def test_empty_folders_are_an_error(cli):
    write("a/notes.txt", ""), write("b/notes.txt", "")
    assert "nothing to compare" in cli("diff", "a", "b", code=2)


def test_a_noisy_1080p_frame_goes_both_ways(either):
    Image.frombytes("RGB", (1920, 1080), random.Random(1).randbytes(1920 * 1080 * 3)).save(
        "a.png", compress_level=0
    )
    write(
        "s.txtpb",
        'canvas { width: 1920 height: 1080 } sheets { name: "s" file: "a.png" } layers { name: "l" ops { blit { sheet: "s" } } }',
    )
    either("render", "s.txtpb", "-o", "b.png")
    assert either("diff", "a.png", "b.png") == "equal\n"


def test_one_letter_for_another_is_no_move(cli):
    for word in ("in", "on"):
        cli(
            "text",
            f"hop {word}! ",
            "--font",
            "8x16",
            "--background",
            "FFFFFF",
            "--color",
            "000000",
            "--padding",
            20,
            "-o",
            f"{word}.png",
        )
    assert "moved" not in cli("diff", "in.png", "on.png", code=1)


def test_a_change_has_one_fingerprint_wherever_it_lies(cli):
    picture("plain.png", (128, 8), "white")
    fingerprints = set()
    for x in (3, 62):
        picture("marked.png", (128, 8), "white", (x, 1, 4, 4, (9, 9, 9, 255)))
        fingerprints.add(
            cli.json("diff", "plain.png", "marked.png", "-o", "d.png", code=1)["fingerprint"]
        )
    assert len(fingerprints) == 1 and "" not in fingerprints


@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
def test_a_golden_that_links_to_its_frame_is_refused(cli, link):
    picture("shots/a.png", (2, 2), "red")
    Path("goldens").mkdir()
    link(Path("goldens/a.png"), Path("shots/a.png").absolute())
    assert "are one file" in cli("diff", "goldens", "shots", code=2)
