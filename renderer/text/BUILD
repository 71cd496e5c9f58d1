load("//renderer/pixels:copts.bzl", "DRAWING_COPTS")
load("//tools/bazel:rules.bzl", "package_library", "unit_tests")

package(default_visibility = ["//:renderer_and_above"])

package_library(
    name = "text",
    copts = DRAWING_COPTS,
    deps = [
        "//renderer/pixels",
        "@system//:utf8proc",
    ],
)

unit_tests(
    name = "text_test",
    deps = [
        ":text",
        "//renderer/pixels:testing",
        "//renderer/text/fonts",
    ],
)
