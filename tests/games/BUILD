# Tests of the adapters, each in its real engine but for the Playdate's.

TESTS = {
    "c_test": [
        "//clients/games/adapters/c",
        "//clients/games/examples/c",
    ],
    "love_test": [
        "//clients/capture",
        "//clients/games/adapters/love",
        "//clients/games/examples/love",
    ],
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
    tags = [] if name == "c_test" else ["no-sanitize"],
) for name, data in TESTS.items()]
