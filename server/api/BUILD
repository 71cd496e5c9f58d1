load("//tools/bazel:rules.bzl", "package_library", "unit_tests")

package_library(
    name = "api",
    visibility = ["//:server_and_above"],
    deps = [
        "//proto:service",
        "//server/engine/jobs",
        "//server/history",
        "//server/wire",
        "@system//:prometheus",
    ],
)

unit_tests(
    name = "api_test",
    deps = [":api"],
)
