"""One game on two versions of Phaser, of which the later stopped rounding its camera."""

import pytest
from browsers import GAMES, game

pytestmark = pytest.mark.parametrize("renderer", ["canvas", "webgl"])


def pan(phaser, renderer, subpixels):
    page = f"examples/browser/index.html?hud=off&phaser={phaser}&renderer={renderer}"
    frames = f"frames {{ pan {{ to {{ x: 3 }} }} subpixels: {subpixels} }}"
    return f"{game(page, GAMES)} {frames} claims {{ scroll {{}} }}"


@pytest.mark.parametrize(("phaser", "subpixels"), [("3.60", 8), ("3.60", 1), ("3.70", 1)])
def test_the_world_scrolls_as_one_piece(cli, renderer, phaser, subpixels):
    assert cli.claim(pan(phaser, renderer, subpixels), code=0)["holds"]


def test_3_70_goes_wrong_between_pixels(cli, renderer):
    result = cli.claim(pan("3.70", renderer, subpixels=8), code=1)
    assert result["outcome"] == "COUNTEREXAMPLE"
    assert "jitter" in result["reason"] and "moved by (-1, 0)" in result["reason"]
