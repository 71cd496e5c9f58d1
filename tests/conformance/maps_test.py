"""Tiled maps, real and random, against Tiled's own tmxrasterizer."""

import os
from pathlib import Path

import pytest
from PIL import Image
from random_maps import RandomMap, save
from support import picture, write
from tiled_oracle import assert_same_as_tiled

DATA = Path(os.environ["FRAMEPROOF_DATA"])
HEXAGONAL = DATA / "tiled/hexagonal-mini.tmx"
MAPS = sorted(
    path.relative_to(DATA)
    for folder in ("tiled", "tiled-json")
    for path in (DATA / folder).rglob("*")
    if path != HEXAGONAL
    and (path.suffix == ".tmx" or (path.suffix == ".json" and '"layers"' in path.read_text()))
)


def pixels(path):
    image = Image.open(path).convert("RGBA")
    return image.size, image.tobytes()


@pytest.mark.parametrize("path", MAPS, ids=str)
def test_real_maps(either, path):
    either("render", DATA / path, "-o", "out.png")
    if '"repeat' in (DATA / path).read_text():
        # Tiled 1.8.2 reads an image layer's repeat only from TMX.
        path = path.with_suffix(".tmx")
    assert_same_as_tiled("out.png", DATA / path.parts[0], Path(*path.parts[1:]))


@pytest.mark.parametrize("tick", [8, 9, 10, 18, 19, 1000])
def test_the_squirrel_keeps_time(cli, tick):
    cli("render", DATA / "tiled/forest/forest.tmx", "-o", "out.png", "--tick", tick)
    assert_same_as_tiled("out.png", DATA / "tiled/forest", "forest.tmx", tick * 1000 // 60)


@pytest.mark.parametrize("path", [path for path in MAPS if path.name == "map.json"], ids=str)
def test_json_maps_equal_their_twins(cli, path):
    cli("render", DATA / path, "-o", "json.png")
    cli("render", DATA / path.with_suffix(".tmx"), "-o", "tmx.png")
    assert pixels("json.png") == pixels("tmx.png")


@pytest.mark.parametrize("seed", range(60))
def test_random_maps(cli, seed):
    RandomMap("maps", seed)
    tick = seed * 7 % 50
    cli("render", "maps/map.tmx", "-o", "tmx.png", "--tick", tick)
    cli("render", "maps/map.tmj", "-o", "json.png", "--tick", tick)
    assert pixels("json.png") == pixels("tmx.png")
    assert_same_as_tiled("tmx.png", "maps", "map.tmx", tick * 1000 // 60)


def test_the_hexagonal_map_is_refused(either):
    assert "hexagonal" in either("render", HEXAGONAL, "-o", "out.png", code=2)


def with_object(**fields):
    return {"layers": [{"type": "objectgroup", "objects": [{"id": 1, **fields}]}]}


UNSUPPORTED = {
    "isometric": {"orientation": "isometric"},
    "staggered": {"orientation": "staggered"},
    "rotation": with_object(gid=1, rotation=30),
    "text objects": with_object(text={"wrap": True}),
    "blend mode": {"layers": [{"type": "imagelayer", "image": "a.png", "mode": "multiply"}]},
    "a GIF, which is not read": {"layers": [{"type": "imagelayer", "image": "a.gif"}]},
}


@pytest.mark.parametrize("name", ["map.tmx", "map.tmj"])
@pytest.mark.parametrize("feature", UNSUPPORTED)
def test_unsupported_features_are_named(cli, feature, name):
    picture("a.png", (4, 4), "red")
    write("a.gif", "GIF89a")
    grid = {"tilewidth": 4, "tileheight": 4}
    plain = {"type": "map", "orientation": "orthogonal", "width": 1, "height": 1, "layers": []}
    tilesets = [{"firstgid": 1, "image": "a.png", **grid}]
    save("map.tmj", {**plain, **grid, "tilesets": tilesets, **UNSUPPORTED[feature]})
    assert feature in cli("render", name, "-o", "out.png", code=2)
    assert not Path("out.png").exists()
