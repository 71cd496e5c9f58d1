load("//tools/bazel:rules.bzl", "package_library", "unit_tests")

package_library(
    name = "history",
    visibility = ["//:server_and_above"],
    deps = [
        "//server/reports",
        "@system//:sqlite",
    ],
)

unit_tests(
    name = "history_test",
    deps = [":history"],
)
