load(":linked_libraries.bzl", "linked_libraries")

PROGRAMS = [
    "//clients/cli:frameproof",
    "//server:frameproofd",
]

linked_libraries(
    name = "linked_libraries",
    programs = PROGRAMS,
)

# What goes in share/frameproof besides the manual, laid out as it is here so that the manual's links hold.
SHARED = [
    "//clients/bazel:sources",
    "//clients/capture",
    "//clients/games/adapters/browser",
    "//clients/games/adapters/c",
    "//clients/games/adapters/godot",
    "//clients/games/adapters/love",
    "//clients/games/examples/browser",
    "//clients/games/examples/c",
    "//clients/games/examples/godot",
    "//clients/games/examples/love",
    "//clients/python",
    "//docker",
    "//goldens",
    "//proto:sources",
]

genrule(
    name = "shared_files",
    srcs = SHARED,
    outs = ["shared_files.txt"],
    cmd = "printf '%s\\n' $(SRCS) > $@",
)

# A program, not a build action: packages hold system files, whose changes Bazel's cache can't see.
# buildifier: disable=native-sh-binary
[sh_binary(
    name = name,
    srcs = ["package.sh"],
    data = PROGRAMS + SHARED + glob([
        "*.py",
        "bazel/*",
        "completion/*",
        "debian/*",
    ]) + [
        ":linked_libraries",
        ":shared_files",
        "@node//:in_package",
        manual,
    ],
    visibility = ["//tests:__subpackages__"],
) for name, manual in {
    "package": "//docs",
    # Its manual is only the links, so that other edits to the manual don't run the tests again.
    "package_for_tests": "//docs:links_out",
}.items()]
