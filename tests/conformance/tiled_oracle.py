"""Asks Tiled's own tmxrasterizer what a map looks like."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image, ImageChops

XML = (".tmx", ".tsx", ".tx")
JSON = (".json", ".tmj", ".tsj", ".tj")


def files(folder, suffixes):
    return [path for path in Path(folder).rglob("*") if path.suffix in suffixes]


def rasterize(path, milliseconds):
    subprocess.run(
        ["tmxrasterizer", "--no-smoothing", f"--advance-animations={milliseconds}", path, "t.png"],
        env={**os.environ, "QT_QPA_PLATFORM": "offscreen"},
        check=True,
        capture_output=True,
    )
    image = Image.open("t.png").convert("RGBA")
    # Qt can leave a colour under alpha 0, and all clear pixels are equal.
    image.paste((0, 0, 0, 0), mask=image.getchannel("A").point(lambda a: 255 * (a == 0)))
    return image


def hide_shapes(folder):
    """Tiled outlines shape objects for the map's author. A game doesn't show them."""

    def shows(item):
        return "gid" in item or "template" in item

    def without_shapes(node):
        if "objects" in node:
            node["objects"] = list(filter(shows, node["objects"]))
        return node

    for path in files(folder, JSON):
        path.write_text(json.dumps(json.loads(path.read_text(), object_hook=without_shapes)))
    for path in files(folder, XML):
        tree = ElementTree.parse(path)
        for group in tree.iter("objectgroup"):
            group[:] = [item for item in group if shows(item.attrib)]
        tree.write(path)


def expand_templates(folder):
    """tmxrasterizer loads no templates, so each instance is spelled out."""

    def expand(item, path, tilesets):
        file = (path.parent / item.pop("template")).with_suffix(".tx")
        template = ElementTree.parse(file)
        base, used = template.find("object").attrib, template.find("tileset").attrib
        (first,) = (
            int(tileset["firstgid"])
            for tileset in tilesets
            if Path(tileset.get("source", "")).stem == Path(used["source"]).stem
        )
        base["gid"] = str(int(base["gid"]) - int(used["firstgid"]) + first)
        item.update({**base, **item})

    for path in files(folder, [".tmx"]):
        tree = ElementTree.parse(path)
        for item in tree.findall(".//object[@template]"):
            expand(item.attrib, path, [tileset.attrib for tileset in tree.iter("tileset")])
        tree.write(path)


def cut_out_tiles(folder):
    """Before version 1.9, Tiled can't take a tile from part of an image, so each gets a file."""
    for path in files(folder, XML):
        tree = ElementTree.parse(path)
        for tile in tree.iterfind(".//tile[@width]"):
            x, y, width, height = (int(tile.attrib.pop(k)) for k in ("x", "y", "width", "height"))
            image = tile.find("image")
            name = f"{path.stem}-{tile.get('id')}.png"
            whole = Image.open(path.parent / image.get("source"))
            whole.crop((x, y, x + width, y + height)).save(path.parent / name)
            image.attrib = {"source": name}
        tree.write(path)


def mark_blending(folder):
    """Repaints maps so that what blends is opaque black, and what covers is white."""
    keys = set()
    for path in files(folder, XML + JSON):
        text = path.read_text()
        for key in re.findall(r'(?:trans=|"transparentcolor": )"#?(\w{6})"', text):
            keys.add((*bytes.fromhex(key), 255))
        text = re.sub(r'tintcolor(=|": )', r"untinted\1", text)
        text = re.sub(r'opacity="0\.\d+"', 'tintcolor="#000000"', text)
        text = re.sub(r'"opacity": 0\.\d+', '"opacity": 1, "tintcolor": "#000000"', text)
        path.write_text(text)
    for path in files(folder, [".png"]):
        image = Image.open(path).convert("RGBA")
        alpha = image.getchannel("A")
        light = alpha.point(lambda a: 255 * (a == 255))
        marked = Image.merge("RGBA", [light] * 3 + [alpha.point(lambda a: 255 * (a > 0))])
        for key in keys:
            distance = largest_channel(image, Image.new("RGBA", image.size, key))
            marked.paste(key, mask=distance.point(lambda d: 255 * (d == 0)))
        marked.save(path)


def largest_channel(a, b):
    red, green, blue, alpha = ImageChops.difference(a, b).split()
    return ImageChops.lighter(ImageChops.lighter(red, green), ImageChops.lighter(blue, alpha))


def assert_same_as_tiled(actual, folder, name, milliseconds=0):
    """Requires equal pixels, or channels within 2 where something translucent is on top."""
    copy = Path(shutil.copytree(folder, "oracle", copy_function=shutil.copyfile))
    hide_shapes(copy)
    expand_templates(copy)
    cut_out_tiles(copy)
    expected = rasterize(copy / name, milliseconds)
    mark_blending(copy)
    red, green, _, alpha = rasterize(copy / name, milliseconds).split()
    blends = ImageChops.subtract(alpha, ImageChops.lighter(red, green))
    shutil.rmtree(copy)

    actual = Image.open(actual).convert("RGBA")
    assert actual.size == expected.size
    assert expected.getbbox(), "Tiled drew nothing"
    allowed = blends.point(lambda value: 2 * (value == 255))
    excess = ImageChops.subtract(largest_channel(actual, expected), allowed)
    if excess.getbbox():
        wrong = [i for i, value in enumerate(excess.tobytes()) if value]
        at = wrong[0] % actual.width, wrong[0] // actual.width
        raise AssertionError(
            f"{len(wrong)} pixels differ: {at} is {actual.getpixel(at)}, "
            f"not {expected.getpixel(at)}"
        )
