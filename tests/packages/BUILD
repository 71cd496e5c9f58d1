# Tests of the packages, the Bazel macro and the Python client.

load("//clients/bazel:defs.bzl", "frameproof_test")

# macro_test runs this as Bazel would, on copies that it spoils.
frameproof_test(
    name = "example",
    size = "small",
    data = glob(["frames/**"]),
    shard_count = 2,
    suites = glob(["frames/*suite.txtpb"]),
    tags = ["no-sanitize"],
)

TESTS = {
    "client_test": [
        "//clients/python",
        "//docs:python_example",
        "//proto:sources",
        "//server:frameproofd",
    ],
    "macro_test": [
        ":example",
        ":example.approve",
    ],
    "packages_test": [
        "bare_root.py",
        "shells.py",
        "//packaging:package_for_tests",
    ],
}

[sh_test(
    name = name,
    size = "medium",
    srcs = ["//tests:pytest.sh"],
    args = ["tests/packages/%s.py" % name],
    data = data + [
        name + ".py",
        "//clients/cli:frameproof",
        "//tests:conftest.py",
        "//tests:support.py",
    ],
    tags = ["no-sanitize"],
) for name, data in TESTS.items()]
