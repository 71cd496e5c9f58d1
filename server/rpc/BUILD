load("//tools/bazel:rules.bzl", "package_library")

package_library(
    name = "rpc",
    visibility = ["//:server_and_above"],
    deps = [
        "//proto:health",
        "//server/api",
        "@system//:grpc",
    ],
)
