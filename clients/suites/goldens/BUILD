load("//tools/bazel:rules.bzl", "package_library")

package_library(
    name = "goldens",
    visibility = ["//:clients_and_above"],
    deps = [
        "//clients/files",
        "//proto:suite",
        "//server/checks/compare",
    ],
)
