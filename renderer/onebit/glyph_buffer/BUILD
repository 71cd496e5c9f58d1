load("//tools/bazel:rules.bzl", "package_library", "unit_tests")

package(default_visibility = ["//:renderer_and_above"])

package_library(
    name = "glyph_buffer",
    exclude = [
        "glyph_renderer.cc",
        "glyph_renderer.h",
        "reference.cc",
        "reference.h",
    ],
    deps = [
        "//renderer/onebit",
        "//renderer/text",
        "@system//:utf8proc",
    ],
)

# Whole frames of one glyph buffer, drawn plainly and by the real painter, to compare the two.
cc_library(
    name = "reference",
    testonly = True,
    srcs = [
        "glyph_renderer.cc",
        "reference.cc",
    ],
    hdrs = [
        "glyph_renderer.h",
        "reference.h",
    ],
    deps = [":glyph_buffer"],
)

unit_tests(
    name = "glyph_buffer_test",
    deps = [
        ":glyph_buffer",
        ":reference",
        "//renderer/pixels:testing",
        "//renderer/text/fonts",
    ],
)
