load("//tools/bazel:rules.bzl", "package_library", "unit_tests")

package(default_visibility = ["//:server_and_above"])

package_library(
    name = "checks",
    deps = [
        "//proto:checks",
        "//renderer/formats",
        "//renderer/formats/tables",
        "//renderer/scene",
        "@system//:crypto",
    ],
)

unit_tests(
    name = "checks_test",
    deps = [
        ":checks",
        "//renderer/pixels:testing",
    ],
)
