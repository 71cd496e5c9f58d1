load("//tools/bazel:rules.bzl", "package_library", "unit_tests")

package(default_visibility = ["//:renderer_and_above"])

package_library(
    name = "fonts",
    deps = [
        "//renderer/formats/sprites",
        "//renderer/text",
        "@system//:freetype",
        "@system//:json",
        "@system//:pugixml",
    ],
)

cc_library(
    name = "testing",
    testonly = True,
    hdrs = ["testing.h"],
    deps = [
        ":fonts",
        "//renderer/pixels:testing",
        "@system//:deflate",
        "@system//:gtest",
    ],
)

unit_tests(
    name = "fonts_test",
    deps = [
        ":testing",
        "//renderer/text/fonts",
    ],
)
