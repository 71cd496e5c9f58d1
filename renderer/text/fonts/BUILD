load("//tools/bazel:rules.bzl", "embedded_file")

FONTS = [
    "6x8",
    "8x16",
]

cc_binary(
    name = "compile",
    srcs = ["compile_main.cc"],
    deps = ["//renderer/formats/fonts"],
)

# The compiler is a source, not a tool, so that its libraries aren't built twice.
[genrule(
    name = "psf_" + font,
    srcs = [
        font + ".txt",
        ":compile",
    ],
    outs = [font + ".psf"],
    cmd = "$(EMULATOR) $(location :compile) < $(location %s.txt) > $@" % font,
) for font in FONTS]

[embedded_file(
    name = "font_" + font,
    src = font + ".psf",
) for font in FONTS]

cc_library(
    name = "fonts",
    srcs = ["built_in.cc"] + ["font_" + font for font in FONTS],
    hdrs = ["built_in.h"],
    visibility = ["//:renderer_and_above"],
    deps = ["//renderer/formats/fonts"],
)
