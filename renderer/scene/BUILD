load("//renderer/pixels:copts.bzl", "DRAWING_COPTS")
load("//tools/bazel:rules.bzl", "package_library", "unit_tests")

package(default_visibility = ["//:server_and_above"])

package_library(
    name = "scene",
    copts = DRAWING_COPTS,
    deps = [
        "//proto:scene",
        "//proto:view",
        "//renderer/formats",
        "//renderer/formats/fonts",
        "//renderer/formats/maps/tiled",
        "//renderer/formats/sprites",
        "//renderer/maps",
        "//renderer/onebit/glyph_buffer",
        "//renderer/text",
        "//renderer/text/fonts",
        "//renderer/world",
    ],
)

cc_library(
    name = "testing",
    testonly = True,
    hdrs = ["testing.h"],
    deps = [
        ":scene",
        "//renderer/pixels:testing",
        "@system//:gtest",
    ],
)

unit_tests(
    name = "scene_test",
    deps = [":testing"],
)
