load("//tools/bazel:rules.bzl", "embedded_file")

# The fuzzer needs these parsers, and none of the rest.
exports_files(
    [
        "flags/flag_values.cc",
        "flags/flag_values.h",
        "flags/view_lines.cc",
        "flags/view_lines.h",
    ],
    visibility = ["//tests/fuzz:__pkg__"],
)

embedded_file(
    name = "starter_scene",
    src = "starter/scene.txtpb",
)

# Under its real name, `frameproof check` would find and run it.
embedded_file(
    name = "starter_suite",
    src = "starter/suite.txtpb.in",
)

cc_binary(
    name = "frameproof",
    srcs = glob([
        "**/*.cc",
        "**/*.h",
    ]) + [
        ":starter_scene",
        ":starter_suite",
    ],
    # Most runs are over in milliseconds, so each shared library to load counts.
    linkopts = [
        "-static-libgcc",
        "-l:libstdc++.a",
    ],
    visibility = ["//visibility:public"],
    deps = [
        "//clients/suites",
        "//proto:health",
        "//renderer/formats/fonts",
        "@system//:cli11",
    ],
)
