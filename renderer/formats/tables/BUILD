load("//tools/bazel:rules.bzl", "package_library")

package_library(
    name = "tables",
    visibility = ["//:renderer_and_above"],
    deps = [
        "//renderer/text",
        "@system//:csv",
        "@system//:json",
    ],
)
