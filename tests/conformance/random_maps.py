"""Makes seeded random Tiled maps, each in both formats."""

import base64
import gzip
import json
import random
import struct
import subprocess
import zlib
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image

KEY = (255, 0, 255, 255)
ENCODINGS = ["csv", "", "zlib", "gzip", "zstd"]
ORDERS = ["right-down", "right-up", "left-down", "left-up"]
ALIGNMENTS = [
    *["unspecified", "topleft", "top", "topright", "left"],
    *["center", "right", "bottomleft", "bottom", "bottomright"],
]
COMPRESS = {
    "": bytes,
    "zlib": zlib.compress,
    "gzip": gzip.compress,
    "zstd": lambda data: subprocess.check_output(["zstd", "-c"], input=data),
}


def to_xml(tag, node):
    """The TMX element for a node of Tiled's JSON."""
    element = ElementTree.Element(tag)
    for key, value in node.items():
        if key == "layers":
            element.extend(
                to_xml(item["type"].replace("tilelayer", "layer"), item) for item in value
            )
        elif key in ("tilesets", "tiles", "objects"):
            element.extend(to_xml(key[:-1], item) for item in value)
        elif key == "animation":
            ElementTree.SubElement(element, key).extend(to_xml("frame", item) for item in value)
        elif key == "image":
            image = ElementTree.SubElement(element, key, source=value)
            if "transparentcolor" in node:
                image.set("trans", node["transparentcolor"][1:])
        elif key in ("data", "chunks"):
            data = element
            if tag == "layer":
                data = ElementTree.SubElement(element, "data", encoding=node["encoding"])
                if node.get("compression"):
                    data.set("compression", node["compression"])
            if key == "chunks":
                data.extend(to_xml("chunk", item) for item in value)
            else:
                data.text = value if isinstance(value, str) else ",".join(map(str, value))
        elif isinstance(value, dict):
            element.append(to_xml(key, value))
        elif key in ("source", "template"):
            element.set(key, value.replace(".tsj", ".tsx").replace(".tj", ".tx"))
        elif key not in ("type", "encoding", "compression", "transparentcolor"):
            element.set(key, str(int(value) if isinstance(value, bool) else value))
    return element


def save(path, node):
    """Writes a .tmj, .tsj or .tj file, and its XML twin."""
    path = Path(path)
    path.write_text(json.dumps(node))
    twin = path.with_suffix(path.suffix.replace("j", "x"))
    ElementTree.ElementTree(to_xml(node["type"], node)).write(twin)


class RandomMap:
    """Writes map.tmj, map.tmx and all that they need into a new folder."""

    def __init__(self, folder, seed):
        self.folder = Path(folder)
        (self.folder / "art").mkdir(parents=True)
        self.random = random.Random(seed)
        self.infinite = seed % 3 == 0
        self.encoding = ENCODINGS[seed % 5]
        # Tiled's tint also lightens translucent pixels, which no game's does, so no map has both.
        self.translucent = seed % 4 == 1
        self.cell = self.size(4, 12)
        self.grid = self.size(6, 20)
        self.gids = []
        tilesets = [self.sheet(1, self.cell), self.sheet(101, self.size(3, 20)), self.collection()]
        save(self.folder / "art/set.tsj", {**tilesets[1], "image": "101.png", "type": "tileset"})
        tilesets[1] = {"firstgid": 101, "source": "art/set.tsj"}
        template = {
            "type": "template",
            "tileset": {"firstgid": 1, "source": "set.tsj"},
            "object": {"gid": 2, "width": 14, "height": 9},
        }
        save(self.folder / "art/thing.tj", template)
        ground = {"name": "ground", "visible": True, "opacity": 1, **self.tile_layer()}
        root = {
            "type": "map",
            "orientation": "orthogonal",
            "renderorder": ORDERS[seed // 2 % 4],
            "infinite": self.infinite,
            **dict(
                zip(
                    ("width", "height", "tilewidth", "tileheight"),
                    self.grid + self.cell,
                    strict=True,
                )
            ),
            "tilesets": tilesets,
            "layers": [ground, *self.layers(depth=0)],
        }
        save(self.folder / "map.tmj", root)

    def chance(self, share):
        return self.random.random() < share

    def size(self, low, high):
        return self.random.randint(low, high), self.random.randint(low, high)

    def picture(self, name, size, keyed=False):
        def pixel():
            if self.chance(0.25):
                return KEY if keyed else (0, 0, 0, 0)
            # Where fainter pixels pile up on nothing, their colour is mostly rounding error.
            alpha = self.random.randint(96, 254) if self.translucent and self.chance(0.2) else 255
            return (*self.random.randbytes(3), alpha)

        image = Image.new("RGBA", size)
        image.putdata([pixel() for _ in range(size[0] * size[1])])
        image.save(self.folder / f"art/{name}.png")
        return {"image": f"art/{name}.png", **({"transparentcolor": "#ff00ff"} if keyed else {})}

    def style(self, first):
        style = {"firstgid": first, "name": f"from {first}"}
        style["objectalignment"] = self.random.choice(ALIGNMENTS)
        if self.chance(0.5):
            style["tileoffset"] = dict(zip("xy", self.size(-6, 6), strict=True))
        return style

    def animation(self, ids):
        return [
            {"tileid": self.random.choice(ids), "duration": self.random.choice([50, 100, 170])}
            for _ in range(3)
        ]

    def sheet(self, first, tile):
        margin, spacing = self.size(0, 3)
        size = [margin + 3 * side + 2 * spacing + self.random.randint(0, 2) for side in tile]
        self.gids += range(first, first + 9)
        return {
            **self.style(first),
            **{"tilewidth": tile[0], "tileheight": tile[1], "margin": margin, "spacing": spacing},
            **self.picture(first, size, keyed=not self.translucent and self.chance(0.5)),
            "tiles": [{"id": 4, "animation": self.animation(range(9))}],
        }

    def collection(self):
        ids = [0, 3, 7]
        self.gids += [201 + i for i in ids]
        sizes = [self.size(2, 24) for _ in ids]
        return {
            **self.style(201),
            "tilewidth": max(width for width, _ in sizes),
            "tileheight": max(height for _, height in sizes),
            "tiles": [
                {"id": i, **self.picture(f"c{i}", size)} for i, size in zip(ids, sizes, strict=True)
            ],
        }

    def gid(self, flags):
        return self.random.choice(self.gids) | self.random.choice(flags) << 29

    def block(self, width, height):
        gids = [self.gid(range(8)) if self.chance(0.4) else 0 for _ in range(width * height)]
        if self.encoding != "csv":
            packed = COMPRESS[self.encoding](struct.pack(f"<{len(gids)}I", *gids))
            gids = base64.b64encode(packed).decode()
        return {"width": width, "height": height, "data": gids}

    def tile_layer(self):
        layer = {"type": "tilelayer", "encoding": "csv"}
        if self.encoding != "csv":
            layer.update(encoding="base64", compression=self.encoding)
        if not self.infinite:
            return {**layer, **self.block(*self.grid)}
        corners = [(x, y) for x in (-32, -16, 0) for y in (-16, 0, 16)]
        chunks = [{"x": x, "y": y, **self.block(16, 16)} for x, y in self.random.sample(corners, 2)]
        return {**layer, "width": 48, "height": 48, "chunks": chunks}

    def thing(self):
        x, y = (self.random.randint(-10, a * b) for a, b in zip(self.grid, self.cell, strict=True))
        if self.chance(0.1):
            return {"x": x, "y": y, "width": 20, "height": 10}
        thing = {"x": x, "y": y, "visible": self.chance(0.9)}
        # Nothing is left on an exact half pixel, where Qt's rounding depends on its code path.
        thing["x"] += self.random.uniform(0.01, 0.49)
        thing["y"] += self.random.uniform(0.51, 0.99)
        if self.chance(0.2):
            return {**thing, "template": "art/thing.tj"}
        thing["gid"] = self.gid([0, 2, 4, 6])
        if self.chance(0.5):
            thing.update(width=self.random.uniform(3, 40), height=self.random.randint(3, 40))
        if self.chance(0.3):
            thing["rotation"] = self.random.choice([90, 180, 270, -90])
        return thing

    def object_layer(self):
        return {
            "type": "objectgroup",
            "draworder": self.random.choice(["topdown", "index"]),
            "objects": [self.thing() for _ in range(20)],
        }

    def image_layer(self):
        name = f"image{self.random.getrandbits(32)}"
        return {
            "type": "imagelayer",
            **self.picture(name, self.size(5, 30), keyed=not self.translucent and self.chance(0.5)),
            "repeatx": self.chance(0.4),
            "repeaty": self.chance(0.4),
        }

    def layers(self, depth):
        def group():
            return {"type": "group", "layers": self.layers(depth + 1)}

        kinds = [self.tile_layer, self.object_layer, self.image_layer] + [group] * (depth < 2)
        layers = [kind() for kind in self.random.sample(kinds, 2 if depth else 4)]
        for layer in layers:
            layer.update(name=self.random.choice("abc"), visible=self.chance(0.9), opacity=1)
            if self.chance(0.5):
                layer["offsetx"], layer["offsety"] = self.size(-9, 9)
            if self.chance(0.3):
                layer["parallaxx"] = 0.5
            if self.chance(0.2):
                layer["opacity"] = self.random.choice([0.5, 0.75, 0.9])
            if self.chance(0.3) and not self.translucent:
                layer["tintcolor"] = "#" + self.random.randbytes(3).hex()
        return layers
