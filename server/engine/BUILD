load("//tools/bazel:rules.bzl", "package_library", "unit_tests")

package(default_visibility = ["//:server_and_above"])

package_library(
    name = "engine",
    deps = [
        "//proto:requests",
        "//renderer/formats/fonts",
        "//renderer/scene",
        "//server/checks/claims",
        "//server/messages",
    ],
)

unit_tests(
    name = "engine_test",
    tags = ["threads"],
    deps = [
        ":engine",
        "//renderer/scene:testing",
    ],
)
