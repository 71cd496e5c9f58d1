load("//tools/bazel:rules.bzl", "package_library", "unit_tests")

package(default_visibility = ["//:renderer_and_above"])

package_library(
    name = "formats",
    deps = [
        "//renderer/formats/pictures",
        "//renderer/text",
    ],
)

unit_tests(
    name = "formats_test",
    deps = [
        ":formats",
        "//renderer/pixels:testing",
    ],
)
