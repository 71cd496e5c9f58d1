load("//tools/bazel:rules.bzl", "package_library")

package(default_visibility = ["//:server_and_above"])

package_library(
    name = "sequence",
    deps = [
        "//proto:requests",
        "//server/checks",
    ],
)
