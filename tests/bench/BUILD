cc_binary(
    name = "in_process",
    testonly = True,
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    # Only ./run bench installs the peers.
    tags = ["manual"],
    deps = [
        "//renderer/onebit/glyph_buffer:reference",
        "//renderer/pixels:testing",
        "//renderer/scene",
        "//server/checks/compare",
        "@system//:leptonica",
        "@system//:pixman",
        "@system//:png",
        "@system//:sdl2",
        "@system//:spng",
    ],
)
