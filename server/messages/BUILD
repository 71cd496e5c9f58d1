load("//tools/bazel:rules.bzl", "package_library")

package_library(
    name = "messages",
    visibility = ["//:server_and_above"],
    deps = [
        "//renderer/formats/maps/tiled",
        "//renderer/scene",
        "@system//:json",
    ],
)
