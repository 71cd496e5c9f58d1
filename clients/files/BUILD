load("//tools/bazel:rules.bzl", "package_library", "unit_tests")

package_library(
    name = "files",
    visibility = ["//:clients_and_above"],
    deps = [
        "//renderer/base",
        "//renderer/base:sha256",
        "//renderer/formats",
        "//server/messages",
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
