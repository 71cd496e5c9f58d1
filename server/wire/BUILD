load("//tools/bazel:rules.bzl", "package_library")

# What clients and the daemon must agree about.
package_library(
    name = "wire",
    visibility = ["//:server_and_above"],
    deps = [
        "//proto:requests",
        "//renderer/base",
        "//renderer/base:sha256",
    ],
)
