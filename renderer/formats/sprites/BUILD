load("//tools/bazel:rules.bzl", "package_library", "unit_tests")

package(default_visibility = ["//:renderer_and_above"])

package_library(
    name = "sprites",
    deps = [
        "//renderer/formats",
        "@system//:json",
    ],
)

unit_tests(
    name = "sprites_test",
    deps = [
        ":sprites",
        "//renderer/formats/fonts:testing",
    ],
)
