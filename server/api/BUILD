load("//tools/bazel:rules.bzl", "package_library")

package_library(
    name = "api",
    visibility = ["//:server_and_above"],
    deps = [
        "//server/engine/jobs",
        "//server/history",
        "//server/wire",
        "@system//:prometheus",
    ],
)
