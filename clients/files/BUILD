load("//tools/bazel:rules.bzl", "package_library", "unit_tests")

package_library(
    name = "files",
    visibility = ["//:clients_and_above"],
    deps = [
        "//renderer/base",
        "//server/checks",
    ],
)

cc_library(
    name = "testing",
    testonly = True,
    hdrs = ["testing.h"],
    deps = [":files"],
)

unit_tests(
    name = "files_test",
    deps = [":testing"],
)
