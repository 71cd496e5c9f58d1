load("//tools/bazel:rules.bzl", "package_library", "unit_tests")

package_library(
    name = "reports",
    visibility = ["//:server_and_above"],
    deps = [
        "//proto:history",
        "//renderer/formats",
        "//server/checks/compare",
    ],
)

unit_tests(
    name = "reports_test",
    deps = [":reports"],
)
