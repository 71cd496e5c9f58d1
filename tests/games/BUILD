# Tests of the adapters, each in its real engine but for the Playdate's.

# The lock file stands for the npm packages, which ./run installs.
BROWSER = [
    "browsers.py",
    "//clients/games:package-lock.json",
    "//clients/games/adapters/browser",
    "//clients/games/examples/browser",
]

TESTS = {
    "browser_adapter_test": BROWSER,
    "browser_example_test": BROWSER,
    "c_test": [
        "//clients/games/adapters/c",
        "//clients/games/examples/c",
    ],
    "godot_test": [
        "//clients/games/adapters/godot",
        "//clients/games/examples/godot",
    ],
    "love_test": [
        "//clients/capture",
        "//clients/games/adapters/love",
        "//clients/games/examples/love",
    ],
    "phaser_test": BROWSER,
    "playdate_test": [
        "playdate_stand_in.lua",
        "//clients/capture",
    ],
}

[sh_test(
    name = name,
    size = "medium",
    srcs = ["//tests:pytest.sh"],
    args = ["tests/games/%s.py" % name],
    data = data + [
        name + ".py",
        "examples.py",
        "//clients/cli:frameproof",
        "//tests:conftest.py",
        "//tests:support.py",
    ],
    env_inherit = [
        "CHROMIUM",
        "PATH",
    ] if data == BROWSER else [],
    tags = [] if name == "c_test" else ["no-sanitize"],
) for name, data in TESTS.items()]
