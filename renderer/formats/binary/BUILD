load("//tools/bazel:rules.bzl", "package_library")

package(default_visibility = ["//:renderer_and_above"])

package_library(
    name = "binary",
    deps = [
        "//renderer/pixels",
        "@system//:deflate",
        "@system//:isal",
        "@system//:zstd",
    ],
)
