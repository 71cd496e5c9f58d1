"""Writes a few valid inputs for each fuzz target, below the folder given."""

import base64
import gzip
import io
import json
import re
import struct
import subprocess
import sys
import zlib
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
SCENES = [
    path.read_text()
    for path in sorted(ROOT.glob("goldens/*/*.txtpb"))
    if "layers {" in path.read_text() and path.name != "suite.txtpb"
]
GIDS = struct.pack("<4I", 1, 2, 0x80000003, 0x20000004)


def png(mode: str) -> bytes:
    file = io.BytesIO()
    Image.radial_gradient("L").resize((16, 16)).convert(mode).save(file, "PNG")
    return file.getvalue()


def png_parts(depth: int, color_type: int, channels: int, interlace: int = 0) -> bytes:
    header = struct.pack(">IIBBBBB", 8, 5, depth, color_type, 0, 0, interlace)
    rows = b"".join(bytes([kind]) + bytes(range(channels * depth)) for kind in range(5))
    palette = [(b"PLTE", bytes(range(48))), (b"tRNS", b"\0\x80")] if color_type == 3 else []
    chunks = [(b"IHDR", header), *palette, (b"IDAT", rows[:255]), (b"IEND", b"")]
    return b"".join(kind + bytes([len(data)]) + data for kind, data in chunks)


# An input's first byte picks a method. The daemon lists them in the schema's order.
METHODS = [
    method
    for file in ("service", "history")
    for method in re.findall(
        r"rpc (\w+)\(", (ROOT / f"proto/frameproof/v1/{file}.proto").read_text()
    )
]


def request(name: str, text: str) -> bytes:
    protos = ["frameproof/v1/requests.proto", "frameproof/v1/history.proto"]
    command = ["protoc", f"-I{ROOT}/proto", f"--encode=frameproof.v1.{name}Request", *protos]
    return bytes([METHODS.index(name)]) + subprocess.check_output(command, input=text.encode())


def requests() -> list[bytes]:
    data = 'data: "' + "".join(f"\\{byte:03o}" for byte in png("P")) + '"'
    small = """scene { canvas { width: 40 height: 24 } world { cells { width: 3 height: 3 } } }
        frames { ticks: [0, 1] cameras: [{}, { x: 2 }] }"""
    claims = [
        'pan_invariance { layers: "readout" }',
        'tick_delta { must_change: "readout" may_change: "water" }',
        'scroll { layers: "terrain" }',
        "regions { may_change { width: 9 height: 9 } }",
        'palette { colors: "#000000" }',
        'legible { layers: "readout" }',
        "flicker { max_rows: 3 }",
        'text_fits { layers: "readout" }',
    ]
    layer = 'layers { name: "readout" image: "a" }'
    capture = f'capture {{ frames {{ file: "a" {layer} }} frames {{ file: "a" name: "b" tick: 1 {layer} }} }}'
    blit = 'scene { sheets { name: "s" file: "a" } layers { name: "readout" ops { blit { sheet: "s" } } } }'
    file = f'files {{ name: "a" {data} }}'
    return [
        *(request("Render", f"scene {{ {scene} }}") for scene in SCENES),
        request("Render", f'{blit} {file} output {{ stamps: "readout" probes {{}} }}'),
        *(request("CheckClaims", f"{small} claims {{ {claim} }}") for claim in claims),
        request("MeasureText", 'text { text: "one two" wrap: true width: 20 }'),
        request("ReadScene", 'name: "a" files { name: "a" data: "world {}" }'),
        request("Diff", f"before {{ {data} }} after {{ {data} }} options {{ image: true }}"),
        *(
            request("RenderSequence", f"job {{ {capture} {file} claims {{ {claim} }} }}")
            for claim in claims
        ),
        request(
            "RenderSequence",
            f"job {{ {blit} {file} goldens {{ {data} }} output {{ images: true }} }}",
        ),
        request(
            "RenderSequence",
            "job { frames { script { steps { to { x: 3 } } } } output { changes: true } }",
        ),
        request("DiffMany", f"job {{ pairs {{ after {{ {data} }} }} }}"),
        request(
            "PublishRun",
            'run { report { version: 1 cases { name: "c" frames { name: "f" comparison { verdict: NEW } } } } }',
        ),
        request("ReviewFrames", "run: 1 decisions { frame: 1 decision: ACCEPTED }"),
        request("ListRuns", "page_size: 1"),
        request("GetRun", 'run: 1 page_token: "0:0:1:more"'),
        request("GetCaseHistory", 'name: "c"'),
        request("GetFrame", 'run: 1 name: "c/f"'),
        request("ListDecisions", "run: 1 frame: 1"),
        request("ListReviews", "run: 1 since: 0"),
    ]


def gpos() -> list[bytes]:
    def words(*values: int) -> bytes:
        return struct.pack(f">{len(values)}H", *values)

    scripts = words(1) + b"latn" + words(8, 4, 0, 0, 0xFFFF, 1, 0)
    features = words(1) + b"kern" + words(8, 0, 1, 0)
    head = (
        words(1, 0, 10, 10 + len(scripts), 10 + len(scripts) + len(features)) + scripts + features
    )
    pairs = words(1, 12, 4, 0, 1, 18, 1, 1, 1, 1, 2, 0xFFF0)
    classes = words(2, 24, 4, 0, 34, 42, 2, 2, 0, 1, 2, 3, 2, 1, 1, 3, 0, 1, 1, 1, 1, 2, 1, 2, 3, 1)
    lookups = [
        words(2, 0, 1, 8) + pairs,
        words(2, 0, 1, 8) + classes,
        words(9, 0, 1, 8, 1, 2, 0, 8) + pairs,
    ]
    return [head + words(1, 4) + lookup for lookup in lookups]


def bmfonts() -> list[str | bytes]:
    records = [
        ("info", 'face="f" size="8" unicode="1"'),
        ("common", 'lineHeight="8" base="7" scaleW="16" scaleH="16" pages="1" packed="0"'),
        ("page", 'id="0" file="a.png"'),
        (
            "char",
            'id="65" x="1" y="1" width="5" height="7" xoffset="0" yoffset="1" xadvance="6" page="0" chnl="15"',
        ),
        ("kerning", 'first="65" second="65" amount="-1"'),
    ]
    blocks = [
        (2, struct.pack("<5H5B", 8, 7, 16, 16, 1, 0, 0, 0, 0, 0)),
        (3, b"a.png\0"),
        (4, struct.pack("<I4H3h2B", 65, 1, 1, 5, 7, 0, 1, 6, 0, 15)),
        (5, struct.pack("<IIh", 65, 65, -1)),
    ]
    return [
        "".join(f"{tag} {fields}\n" for tag, fields in records),
        "<font>" + "".join(f"<{tag} {fields}/>" for tag, fields in records) + "</font>",
        '{"common": {"lineHeight": 8}, "pages": ["a.png"], "kernings": [], "chars": [{"id": 65, "x": 1, "y": 1, "width": 5, "height": 7, "xoffset": 0, "yoffset": 1, "xadvance": 6}]}',
        b"BMF\3" + b"".join(struct.pack("<BI", kind, len(data)) + data for kind, data in blocks),
    ]


def tiled_xml() -> list[str]:
    packed = base64.b64encode(zlib.compress(GIDS)).decode()
    datas = [
        '<data encoding="csv">1,2,3,1073741828</data>',
        f'<data encoding="base64">{base64.b64encode(GIDS).decode()}</data>',
        f'<data encoding="base64" compression="zlib">{packed}</data>',
        '<data encoding="csv"><chunk x="-2" y="0" width="2" height="2">1,2,3,4</chunk></data>',
    ]
    return [
        f"""<map orientation="orthogonal" renderorder="left-up" width="2" height="2" tilewidth="8" tileheight="8" parallaxoriginx="1" backgroundcolor="#102030">
<tileset firstgid="1" tilewidth="8" tileheight="8" tilecount="4" columns="2" margin="0" spacing="0"><tileoffset x="1" y="1"/><image source="a.png" trans="ffffff"/>
<tile id="0"><animation><frame tileid="1" duration="50"/><frame tileid="2" duration="9"/></animation></tile></tileset>
<tileset firstgid="9" tilewidth="8" tileheight="8" columns="0" objectalignment="center"><tile id="0" x="1" y="1" width="4" height="4"><image source="a.png"/></tile></tileset>
<group name="g" offsetx="1" opacity="0.5" tintcolor="#80ff00" parallaxx="0.5"><layer name="l" width="2" height="2">{data}</layer></group>
<objectgroup name="o" draworder="index"><object id="1" gid="9" x="3" y="9" width="8" height="8" rotation="0"/></objectgroup>
<imagelayer name="i" repeatx="1" offsety="2"><image source="a.png"/></imagelayer></map>"""
        for data in datas
    ]


def tiled_json() -> str:
    animation = [{"id": 0, "animation": [{"tileid": 1, "duration": 50}]}]
    tiles = {"tilewidth": 8, "tileheight": 8}
    tileset = {
        "firstgid": 1,
        "image": "a.png",
        "tilecount": 4,
        "columns": 2,
        "tiles": animation,
    } | tiles
    grid = {"width": 2, "height": 2}
    layers = [
        {"type": "tilelayer", "name": "l", "data": [1, 2, 3, 4], "opacity": 0.5} | grid,
        {
            "type": "tilelayer",
            "name": "c",
            "chunks": [{"x": 0, "y": -2, "data": [1, 2, 3, 4]} | grid],
        },
        {
            "type": "objectgroup",
            "name": "o",
            "objects": [{"gid": 1, "x": 3, "y": 9, "width": 8, "height": 8}],
        },
        {
            "type": "group",
            "name": "g",
            "layers": [{"type": "imagelayer", "name": "i", "image": "a.png"}],
        },
    ]
    return json.dumps(
        {"orientation": "orthogonal", "tilesets": [tileset], "layers": layers} | grid | tiles
    )


def aseprite() -> list[str]:
    box = {"x": 1, "y": 1, "w": 4, "h": 4}
    frame = {
        "frame": box,
        "rotated": False,
        "spriteSourceSize": box,
        "sourceSize": {"w": 8, "h": 8},
        "duration": 9,
    }
    page = {"image": "a.png", "frames": [frame | {"filename": "a", "rotated": True}]}
    meta = {
        "image": "a.png",
        "frameTags": [{"name": "t", "from": 0, "to": 1, "direction": "pingpong", "repeat": "3"}],
    }
    return [
        json.dumps({"frames": frames, "meta": meta})
        for frames in ([frame, frame], {"a": frame, "b": frame})
    ] + [json.dumps({"textures": [page, page], "animations": {"t": ["a", "a"]}})]


def saved(kind: str, *modes: str, **options: str) -> list[bytes]:
    files = []
    for mode in modes:
        out = io.BytesIO()
        Image.linear_gradient("L").resize((5, 3)).convert(mode).save(out, kind, **options)
        files.append(out.getvalue())
    return files


def compressed_bmps() -> list[bytes]:
    runs = bytes([3, 1, 0, 0, 0, 3, 2, 0, 1, 0, 0, 2, 0, 0, 0, 1])
    masks = struct.pack("<3I", 0xF800, 0x7E0, 31)
    return [
        b"BM" + struct.pack("<4I2i2HI20x", 0, 0, 66, 40, 3, 2, 1, depth, method) + masks + runs
        for depth, method in ((8, 1), (4, 2), (16, 3))
    ]


def seeds() -> dict[str, list[str | bytes]]:
    psf2 = (
        struct.pack("<8I", 0x864AB572, 0, 32, 1, 2, 2, 2, 8)
        + b"\xf0\x0f\xaa\x55A\xffV\xfeA\xcc\x81\xff"
    )
    widths = "tracking=1\nspace\t3\nA\t5\nV\t5\nU+00E9\t4\nAV\t-1\n"
    table = base64.b64encode(png("LA")).decode()
    return {
        "ascii-art": ["// c\nA space U+00E9\n.#. ... ##.\n#.# ... .##\n\nV\n#.#\n.#.\n"],
        "aseprite": [*aseprite()],
        "bdf": [
            'STARTFONT 2.1\nFONT f\nSIZE 2 75 75\nFONTBOUNDINGBOX 8 2 0 0\nSTARTPROPERTIES 4\nFONT_ASCENT 2\nFONT_DESCENT 0\nCHARSET_REGISTRY "ISO10646"\n'
            'CHARSET_ENCODING "1"\nENDPROPERTIES\nCHARS 1\nSTARTCHAR A\nENCODING 65\nSWIDTH 500 0\nDWIDTH 8 0\nBBX 8 2 0 0\nBITMAP\nF0\n0F\nENDCHAR\nENDFONT\n'
        ],
        "atlas": [
            "\na.png\nsize: 16,16\nr\n  rotate: true\n  xy: 1, 1\n  size: 4, 2\n  orig: 6, 6\n  offset: 1, 0\n  index: 2\n",
            "a.png\nr\nbounds:0,0,2,2\noffsets:1,0,3,2\n\nb.png\ns\nbounds:2,0,2,2\nrotate:90\n",
        ],
        "bmfont": bmfonts(),
        "bmp": [*saved("BMP", "1", "P", "RGB", "RGBA"), *compressed_bmps()],
        "netpbm": [
            *saved("PPM", "1", "L", "RGB"),
            "P1\n# c\n2 2\n0110",
            "P3 1 1 1000 1 2 3",
            "P7\nWIDTH 1\nHEIGHT 1\nDEPTH 2\nMAXVAL 255\nTUPLTYPE GRAYSCALE_ALPHA\nENDHDR\nab",
        ],
        "qoi": [b"qoif\0\0\0\7\0\0\0\1\4\0\xfeabcr\xa5\x97\xc1\xffabcd\t" + bytes(7) + b"\1"],
        "table-po": [
            '#, fuzzy\nmsgctxt "c"\nmsgid "a"\nmsgid_plural "b"\nmsgstr[0] ""\n"x\\n"\nmsgstr[1] ""\n'
        ],
        "table-strings": ['-- c\n"a" = "b\\u00e9"\n/* c */ k = "v";'],
        "tga": [*saved("TGA", "L", "RGB", "RGBA", compression="tga_rle")],
        "game": [
            f"frameproof 1 key\nlayer hud\nready\npixels 8 2 {form} 0.5 -3\n{'a' * size}error no\n"
            for form, size in {
                "rgba": 64,
                "bgrx": 64,
                "rgb": 48,
                "bits": 2,
                "playdate": 104,
            }.items()
        ],
        "opentype": [*gpos(), struct.pack(">IHHHH4s3I", 0x10000, 1, 0, 0, 0, b"GPOS", 0, 28, 0)],
        "palette": ["GIMP Palette\nName: p\nColumns: 2\n# c\n0 12 255 blue\n", "#102030\nffeedd\n"],
        "playdate-font": [
            f'--metrics={{"baseline":7}}\ndatalen={len(table)}\ndata={table}\nwidth=8\nheight=8\n{widths}',
            widths,
        ],
        "png": [
            *map(png, ["1", "P", "RGBA"]),
            *(
                png_parts(*kind)
                for kind in [
                    (1, 0, 1),
                    (8, 0, 1),
                    (16, 0, 1),
                    (8, 2, 3),
                    (2, 3, 1),
                    (4, 3, 1),
                    (8, 3, 1),
                    (8, 4, 2),
                    (8, 6, 4),
                    (8, 0, 1, 1),
                ]
            ),
        ],
        "psf": [
            psf2,
            gzip.compress(psf2),
            b"\x36\x04\x02\x01" + bytes(range(256)) + b"A\0\xff\xff" + b"\xff\xff" * 255,
        ],
        "request": [*requests()],
        "scene-json": [
            '{"palette": [{"name": "a", "color": "#102030"}], "layers": [{"name": "l", "ops": [{"fill": "a"},\n{"disc": {"radius": 3, "color": "b"}}]}]}'
        ],
        "scene-text": [*SCENES],
        "table-csv": ['key,en,de\r\na,"one, ""two""",Größe\nb,,x\n'],
        "table-json": [
            '[{"en": "one", "n": 3}]',
            '{"a": {"en": "one"}, "b": {"en": null}}',
            '{"a": "one"}',
            '{"a": {"b": ["one", {"c": "two"}]}}',
        ],
        "tiled-json": [tiled_json()],
        "tiled-xml": [*tiled_xml()],
        "typed-text": [
            '# c\n1,2 3 v="a b"\n-4,5\n',
            "1,2,3,4",
            "4x5",
            "1,2:{v:>3} {{",
            "[::1]:80",
            "0123456789abcdef name",
        ],
        "unifont": [f"# c\n0041:{'3C' * 16}\n0056:{'F00F' * 16}\n"],
    }


if __name__ == "__main__":
    for target, inputs in seeds().items():
        folder = Path(sys.argv[1], target)
        folder.mkdir(parents=True, exist_ok=True)
        for number, content in enumerate(inputs):
            (folder / f"seed-{number}").write_bytes(
                content.encode() if isinstance(content, str) else content
            )
