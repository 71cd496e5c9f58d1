load("//tools/bazel:rules.bzl", "package_library", "unit_tests")

package(default_visibility = ["//:server_and_above"])

package_library(
    name = "tasks",
    deps = ["//renderer/base"],
)

unit_tests(
    name = "tasks_test",
    tags = ["threads"],
    deps = [":tasks"],
)
