load(":linked_libraries.bzl", "linked_libraries")

PROGRAMS = [
    "//clients/cli:frameproof",
    "//server:frameproofd",
]

linked_libraries(
    name = "linked_libraries",
    programs = PROGRAMS,
)

# What goes in share/frameproof, laid out as it is here so that the manual's links hold.
SHARED = [
    "//clients/bazel:sources",
    "//clients/capture",
    "//clients/python",
    "//docker",
    "//docs",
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
sh_binary(
    name = "package",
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
    ],
    visibility = ["//tests:__subpackages__"],
)
