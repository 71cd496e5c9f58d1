load("//tools/bazel:rules.bzl", "package_library", "unit_tests")

package(default_visibility = ["//:renderer_and_above"])

package_library(
    name = "maps",
    deps = [
        "//renderer/formats",
        "//renderer/maps",
        "@system//:json",
        "@system//:pugixml",
    ],
)

unit_tests(
    name = "maps_test",
    deps = [
        ":maps",
        "//renderer/formats/fonts:testing",
        "@system//:zstd",
    ],
)
