"""The C adapter, and its example games."""

import shutil
import subprocess

import pytest
from examples import FAULTS, assert_only_its_claim_fails, edit, frames
from support import ROOT, write

ADAPTER = ROOT / "clients/games/adapters/c"
EXAMPLE = ROOT / "clients/games/examples/c"
C99 = ["cc", "-std=c99", "-pedantic"]
CPP = ["c++", "-x", "c++"]
GAME = 'game { command: "./game" %s }'


def build(source, program="game", compiler=C99, libraries=()):
    flags = ["-O1", "-Wall", "-Wextra", "-Werror", "-I", ADAPTER]
    subprocess.run([*compiler, *flags, source, "-o", program, *libraries, "-lm"], check=True)


def build_main(body, **options):
    source = f"""#define FRAMEPROOF_IMPLEMENTATION
    #include "frameproof.h"
    int main(int argc, char** argv) {{ (void)argc; frameproof_start(argv, ""); {body} }}
    """
    build(write("game.c", source), **options)


@pytest.fixture(scope="module", params=["game.c", "one_bit.c"])
def example(request, tmp_path_factory):
    sdl = subprocess.check_output(["sdl2-config", "--cflags", "--libs"], text=True).split()
    program = tmp_path_factory.mktemp("example") / "game"
    build(EXAMPLE / request.param, program, libraries=sdl)
    return program


@pytest.mark.parametrize("fault", ["", *FAULTS])
def test_the_example_fails_only_for_a_fault(cli, example, fault):
    shutil.copy(example, ".")
    write("suite.txtpb", (EXAMPLE / "suite.txtpb").read_text())
    edit("suite.txtpb", '"./game"', f'["./game", "{fault}"]')
    assert_only_its_claim_fails(cli, "suite.txtpb", fault)


def test_the_starting_suite_passes(cli, example):
    shutil.copy(example, ".")
    write("suite.txtpb", (ADAPTER / "suite.txtpb.in").read_text())
    cli("approve")
    cli("check")


def test_buttons_play_the_example(cli, example):
    shutil.copy(example, ".")
    right = 'inputs { ticks: 8 buttons: "right" } inputs { ticks: 4 }'
    start, moved, stopped = (
        frame.crop((0, 16, 320, 100))
        for frame in frames(cli, GAME % right + "frames { ticks: [0, 8, 12] }")
    )
    assert moved.crop((0, 0, 310, 84)) == start.crop((10, 0, 320, 84)) and moved != start
    assert stopped == moved


BLACK, WHITE = (0, 0, 0, 255), (255, 255, 255, 255)


@pytest.mark.parametrize(
    "format, top, bottom",
    [
        ("rgba", (200, 2, 3, 4), (5, 6, 7, 8)),
        ("bgra", (3, 2, 200, 4), (7, 6, 5, 8)),
        ("rgbx", (200, 2, 3, 255), (5, 6, 7, 255)),
        ("bgrx", (3, 2, 200, 255), (7, 6, 5, 255)),
        ("rgb", (200, 2, 3, 255), (5, 6, 7, 255)),
        ("bits", WHITE, BLACK),
    ],
)
def test_each_format_with_padded_rows_in_either_order(cli, format, top, bottom):
    build_main(f"""
      static const uint8_t rows[2][16] = {{{{200, 2, 3, 4}}, {{5, 6, 7, 8}}}};
      for (int upwards = 0;;) {{
        while (frameproof_tick()) upwards = 1;
        frameproof_send(rows[upwards], 3, 2, upwards ? -16 : 16, "{format}");
      }}""")
    down, up = frames(cli, GAME % "" + "frames { ticks: [0, 1] }")
    assert down.size == (3, 2)
    assert (down.getpixel((0, 0)), down.getpixel((0, 1))) == (top, bottom)
    assert (up.getpixel((0, 0)), up.getpixel((0, 1))) == (bottom, top)


# It has no way to restart, and it leaves its folder and a file open.
STATE = """
  uint8_t shown[6] = {0};
  if (chdir("/") || !fopen("/dev/null", "r")) return 1;
  shown[0] = (uint8_t)frameproof_seed(99);
  for (int down;;) {
    while (frameproof_tick()) {
      shown[1] += frameproof_button("fire", 1);
      while (frameproof_button_event(&down)) shown[2] += down ? 10 : 1;
    }
    const char* word = frameproof_variable("a b", "own");
    shown[3] = (uint8_t)frameproof_milliseconds(0);
    shown[4] = (uint8_t)strlen(word);
    shown[5] = (uint8_t)word[0];
    if (!frameproof_send(shown, 2, 1, 6, "rgb")) return puts(word) < 0 || shown[1] != 1;
  }"""


@pytest.mark.parametrize("compiler", [C99, CPP], ids=["c", "c++"])
def test_a_game_with_no_restart_goes_back_in_time(cli, compiler):
    build_main(STATE, compiler=compiler)
    inputs = (
        'inputs { ticks: 2 buttons: ["fire", "firefly"] } inputs { ticks: 4 buttons: "firefly" }'
    )
    long = "% é" + "x" * (256 * 40)
    views = f"""views {{ seed: 7 tick: 6 variables {{ key: "a b" value: "{long}" }} }}
      views {{ seed: 7 tick: 1 }} views {{ seed: 8 }}"""
    shown = frames(cli, GAME % ("copies: 1 " + inputs) + f"frames {{ {views} }}")
    assert sorted(list(frame.convert("RGB").tobytes()) for frame in shown) == [
        [7, 1, 20, 16, 3, ord("o")],
        [7, 2, 21, 100, 4, ord("%")],
        [8, 0, 0, 0, 3, ord("o")],
    ]


def test_it_does_nothing_without_frameproof():
    build_main(STATE)
    assert subprocess.check_output("./game", timeout=60) == b"own\n"


@pytest.mark.parametrize(
    "drawing, said",
    [
        ("abort();", "Abort"),
        ("", "call frameproof_send after drawing"),
        ('frameproof_send("abcd", 1, 1, 4, "argb");', "no format named argb"),
        ('frameproof_send("abcd", 1, 1, 1, "rgba");', "a pitch shorter than a row"),
    ],
)
def test_a_mistake_is_named(cli, drawing, said):
    build_main(f"for (;;) {{ while (frameproof_tick()) continue; {drawing} }}")
    write("suite.txtpb", f'cases {{ name: "case" {GAME % ""} }}')
    assert said in cli("approve", code=2)
