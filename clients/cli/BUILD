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
    name = "report_page",
    src = "//clients/dashboard:report.html",
)

package_library(
    name = "commands",
    srcs = [
        ":report_page",
        ":starter_scene",
        ":starter_suite",
    ],
    exclude = ["main.cc"],
    deps = [
        "//proto:health",
        "//proto:suite",
        "//renderer/formats/fonts",
        "//renderer/formats/maps",
        "//server/api:wire",
        "//server/engine",
        "//server/history:reports",
        "@system//:grpc",
        "@system//:pugixml",
    ],
)

cc_binary(
    name = "frameproof",
    srcs = ["main.cc"],
    visibility = ["//visibility:public"],
    deps = [
        ":commands",
        "@system//:cli11",
    ],
)
