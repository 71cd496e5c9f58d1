load("//tools/bazel:rules.bzl", "package_library")

package_library(
    name = "reports",
    visibility = ["//:server_and_above"],
    deps = [
        "//proto:history",
        "//renderer/formats",
        "//server/checks/compare",
    ],
)
