load("//tools/bazel:rules.bzl", "package_library")

package(default_visibility = ["//:renderer_and_above"])

package_library(
    name = "maps",
    deps = [
        "//renderer/formats",
        "//renderer/maps",
        "@system//:json",
        "@system//:pugixml",
    ],
)
