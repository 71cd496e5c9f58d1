load("//renderer/pixels:copts.bzl", "DRAWING_COPTS")
load("//tools/bazel:rules.bzl", "package_library", "unit_tests")

package(default_visibility = ["//:renderer_and_above"])

package_library(
    name = "onebit",
    copts = DRAWING_COPTS,
    deps = [
        "//renderer/pixels",
        "//renderer/text",
    ],
)

unit_tests(
    name = "onebit_test",
    deps = [
        ":onebit",
        "//renderer/pixels:testing",
        "//renderer/text/fonts",
    ],
)
