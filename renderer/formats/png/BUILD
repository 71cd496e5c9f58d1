load("//tools/bazel:rules.bzl", "package_library", "unit_tests")

package(default_visibility = ["//:renderer_and_above"])

package_library(
    name = "png",
    deps = [
        "//renderer/formats/binary",
        "//renderer/pixels",
        "@system//:png",
    ],
)

unit_tests(
    name = "png_test",
    deps = [
        ":png",
        "//renderer/pixels:testing",
    ],
)
