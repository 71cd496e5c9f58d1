load("//tools/bazel:rules.bzl", "package_library", "unit_tests")

package(default_visibility = ["//:renderer_and_above"])

package_library(
    name = "tiled",
    deps = ["//renderer/formats/maps"],
)

unit_tests(
    name = "tiled_test",
    deps = [
        ":tiled",
        "//renderer/formats/fonts:testing",
        "@system//:zstd",
    ],
)
