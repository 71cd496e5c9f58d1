load("//tools/bazel:rules.bzl", "package_library")

# Runs jobs in this process or in a daemon, and reads a daemon's history.
package_library(
    name = "cpp",
    visibility = ["//:clients_and_above"],
    deps = [
        "//clients/files",
        "//proto:history",
        "//server/engine/jobs",
        "//server/wire",
        "@system//:grpc",
    ],
)
