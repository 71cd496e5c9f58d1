load("//tools/bazel:rules.bzl", "package_library", "unit_tests")

package(default_visibility = ["//:server_and_above"])

package_library(
    name = "jobs",
    deps = [
        "//server/checks/claims",
        "//server/engine/frames",
        "//server/engine/tasks",
        "//server/messages",
    ],
)

unit_tests(
    name = "jobs_test",
    tags = ["threads"],
    deps = [
        ":jobs",
        "//renderer/scene:testing",
    ],
)
