load("//tools/bazel:rules.bzl", "package_library", "unit_tests")

package(default_visibility = ["//:renderer_and_above"])

package_library(
    name = "fonts",
    deps = [
        "//renderer/formats",
        "//renderer/text",
    ],
)

unit_tests(
    name = "fonts_test",
    deps = [
        ":fonts",
        "//renderer/pixels:testing",
        "//renderer/text/fonts",
    ],
)
