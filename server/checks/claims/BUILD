load("//tools/bazel:rules.bzl", "package_library", "unit_tests")

package(default_visibility = ["//:server_and_above"])

package_library(
    name = "claims",
    deps = [
        "//renderer/formats",
        "//renderer/formats/tables",
        "//server/checks",
    ],
    # Each claim registers itself, and nothing else refers to its file.
    alwayslink = True,
)

cc_library(
    name = "testing",
    testonly = True,
    hdrs = ["testing.h"],
    deps = [
        "//renderer/scene:testing",
        "//server/engine/jobs",
    ],
)

unit_tests(
    name = "claims_test",
    deps = [":testing"],
)
