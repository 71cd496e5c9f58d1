load("//renderer/pixels:copts.bzl", "DRAWING_COPTS")
load("//tools/bazel:rules.bzl", "package_library", "unit_tests")

package(default_visibility = ["//:renderer_and_above"])

package_library(
    name = "world",
    copts = DRAWING_COPTS,
    deps = [
        "//renderer/onebit",
        "//renderer/pixels",
    ],
)

unit_tests(
    name = "world_test",
    deps = [":world"],
)
