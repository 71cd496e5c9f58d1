# An installed copy has packaging/bazel/installed.BUILD in place of this file.

exports_files([
    "approve.sh",
    "check.sh",
])

alias(
    name = "frameproof",
    actual = "//clients/cli:frameproof",
    visibility = ["//visibility:public"],
)

filegroup(
    name = "sources",
    srcs = glob([
        "*.bzl",
        "*.sh",
    ]),
    visibility = ["//packaging:__pkg__"],
)
