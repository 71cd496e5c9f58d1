load("//tools/bazel:rules.bzl", "package_library")

package_library(
    name = "history",
    visibility = ["//:server_and_above"],
    deps = [
        "//server/reports",
        "@system//:sqlite",
    ],
)
