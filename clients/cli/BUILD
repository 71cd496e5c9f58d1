load("//tools/bazel:rules.bzl", "embedded_file", "package_library")

embedded_file(
    name = "starter_scene",
    src = "starter/scene.txtpb",
)

# Under its real name, `frameproof check` would find and run it.
embedded_file(
    name = "starter_suite",
    src = "starter/suite.txtpb.in",
)

package_library(
    name = "commands",
    srcs = [
        ":starter_scene",
        ":starter_suite",
    ],
    exclude = ["main.cc"],
    deps = [
        "//proto:service",
        "//proto:suite",
        "//renderer/formats/fonts",
        "//renderer/formats/maps",
        "//server/engine",
        "//server/rpc:pieces",
        "@system//:json",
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
