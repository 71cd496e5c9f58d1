load("//tools/bazel:rules.bzl", "package_library")

package_library(
    name = "http",
    visibility = ["//:server_and_above"],
    deps = [
        "//server/api",
        "@system//:json",
        "@system//:microhttpd",
    ],
)
