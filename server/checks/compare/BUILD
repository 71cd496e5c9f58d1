load("//tools/bazel:rules.bzl", "package_library", "unit_tests")

package(default_visibility = ["//:server_and_above"])

package_library(
    name = "compare",
    # At -O2, GCC leaves a loop of unknown length scalar.
    copts = ["-O3"],
    deps = [
        "//proto:checks",
        "//renderer/base:sha256",
        "//renderer/formats",
        "//renderer/scene",
    ],
)

unit_tests(
    name = "compare_test",
    deps = [
        ":compare",
        "//renderer/pixels:testing",
    ],
)
