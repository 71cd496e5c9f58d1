"""Changes grouped by cause."""

import re
from pathlib import Path

from support import picture, write

ODD = range(30, 200, 33)


def level(tile, faulty=()):
    """200 views of a row of tiles under a HUD, which is missing from the faulty ones."""
    tiles = "".join(
        f'ops {{ rect {{ x: {x} y: {20 + x % 7} width: 16 height: 16 color: "{tile if x % 3 == 0 else "#407040"}" }} }}'
        for x in range(0, 400, 20)
    )
    write(
        "scene.txtpb",
        f"""canvas {{ width: 128 height: 64 }} variables {{ key: "hud" value: "LIVES 3" }}
        layers {{ name: "world" ops {{ fill: "#6DBEC7" }} {tiles} }}
        layers {{ name: "hud" space: SCREEN ops {{ text {{ text: "{{hud}}" x: 13 y: 50 }} }} }}""",
    )
    blank = 'variables { key: "hud" value: "" }'
    views = "".join(f"views {{ camera {{ x: {x} }} {blank * (x in faulty)} }}" for x in range(200))
    write("suite.txtpb", f'cases {{ name: "pan" scene: "scene.txtpb" frames {{ {views} }} }}')


def test_a_small_fault_stands_out_from_a_recoloured_tile(either):
    level("#D9A0C0")
    either("approve")
    level("#E3B2A5", ODD)
    output = either("check", "--out", "out", code=1)
    odd, usual = re.findall(r"^ +(\d+) frames: (.*) \(group (\w+), first (.*)\)$", output, re.M)
    assert odd[:2] == (
        "6",
        "D9A0C0 became E3B2A5, and 41x7 pixels changed at (13, 50): F5EBD7 became 6DBEC7",
    )
    assert usual[:2] == ("194", "only D9A0C0 became E3B2A5") and odd[3] == "pan/tick0_x30_y0"
    summary = Path("out/summary.md").read_text()
    assert re.findall(r"^\| (\d+) \|.*\| (\w+) \|$", summary, re.M) == [
        ("6", odd[2]),
        ("194", usual[2]),
    ]
    assert [group["id"] for group in either.json("check", code=1)["groups"]] == [odd[2], usual[2]]

    assert "there is no group" in either("approve", "--group", "nope", code=2)
    assert len(either.json("approve", "--group", usual[2], "--dry-run")["written"]) == 194
    assert len(either.json("approve", "--from", "out", "--group", usual[2])["written"]) == 194
    left = either.json("check", code=1)["cases"][0]["frames"]
    assert [i for i, frame in enumerate(left) if frame["group"]] == list(ODD)


def test_merged_shards_have_the_groups_of_a_whole_run(cli):
    level("#D9A0C0")
    case = Path("suite.txtpb").read_text()
    write("suite.txtpb", case + case.replace('"pan"', '"again"'))
    cli("approve")
    write("scene.txtpb", Path("scene.txtpb").read_text().replace("D9A0C0", "E3B2A5"))
    for shard in (1, 2):
        cli("check", "--shard", f"{shard}/2", "--out", shard, code=1)
    (group,) = cli.json("merge", 1, 2, "--out", "all", code=1)["groups"]
    assert group["frames"] == 400 and [group] == cli.json("check", code=1)["groups"]


def test_a_new_size_hides_no_other_change(cli):
    hero = (2, 2, 3, 3, "yellow")
    for frame in range(12):
        picture(f"old/{frame}.png", (8, 8), "blue", hero)
        picture(f"new/{frame}.png", (8, 10), "blue", *([] if frame == 7 else [hero]))
    groups = cli.json("diff", "old", "new", code=1)["groups"]
    assert [group["frames"] for group in groups] == [1, 11]
