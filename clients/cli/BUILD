load("//tools/bazel:rules.bzl", "embedded_file", "package_library")

# The fuzzer needs these parsers, and none of the rest.
exports_files(
    [
        "flag_values.cc",
        "flag_values.h",
        "view_lines.cc",
        "view_lines.h",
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

embedded_file(
    name = "report_html",
    src = "//clients/dashboard:report.html",
)

# Apart, so that a change to the dashboard compiles only this.
cc_library(
    name = "report_page",
    srcs = [
        "report_page.cc",
        ":report_html",
    ],
    hdrs = ["report_page.h"],
    deps = ["@system//:absl"],
)

package_library(
    name = "commands",
    srcs = [
        ":starter_scene",
        ":starter_suite",
    ],
    exclude = [
        "main.cc",
        "report_page.cc",
        "report_page.h",
    ],
    deps = [
        ":report_page",
        "//clients/files",
        "//proto:health",
        "//proto:suite",
        "//renderer/formats/fonts",
        "//renderer/formats/maps/tiled",
        "//server/engine/jobs",
        "//server/reports",
        "//server/wire",
        "@system//:grpc",
        "@system//:pugixml",
    ],
)

cc_binary(
    name = "frameproof",
    srcs = ["main.cc"],
    # Most runs are over in milliseconds, of which relocating and loading libraries took a third.
    linkopts = [
        "-no-pie",
        "-static-libgcc",
        "-l:libstdc++.a",
    ],
    visibility = ["//visibility:public"],
    deps = [
        ":commands",
        "@system//:cli11",
    ],
)
