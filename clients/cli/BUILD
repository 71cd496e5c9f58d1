load("//clients/games/adapters/browser:files.bzl", "PACKAGE_FILES")
load("//tools/bazel:rules.bzl", "embedded_folders")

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

# What `init` writes for each engine. Under its real name, `frameproof check` would find a suite here.
embedded_folders(
    name = "starters",
    folders = {
        "": {
            "scene.txtpb": "starter/scene.txtpb",
            "suite.txtpb": "starter/suite.txtpb.in",
        },
        "browser": {
            "frameproof/" + file: "//clients/games/adapters/browser:" + file
            for file in PACKAGE_FILES
        } | {"suite.txtpb": "//clients/games/adapters/browser:suite.txtpb.in"},
        "c": {
            "frameproof.h": "//clients/games/adapters/c:frameproof.h",
            "suite.txtpb": "//clients/games/adapters/c:suite.txtpb.in",
        },
        "godot": {
            "frameproof.gd": "//clients/games/adapters/godot:frameproof.gd",
            "suite.txtpb": "//clients/games/adapters/godot:suite.txtpb.in",
        },
        "love": {
            "frameproof.lua": "//clients/capture:love/frameproof.lua",
            "suite.txtpb": "//clients/games/adapters/love:suite.txtpb.in",
        },
    },
)

cc_binary(
    name = "frameproof",
    srcs = glob([
        "**/*.cc",
        "**/*.h",
    ]) + [":starters"],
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
