load("//tools/bazel:rules.bzl", "package_library", "unit_tests")

package_library(
    name = "messages",
    visibility = ["//:server_and_above"],
    deps = [
        "//renderer/formats/maps/tiled",
        "//renderer/scene",
        "@system//:json",
    ],
)

unit_tests(
    name = "messages_test",
    deps = [
        ":messages",
        "//proto:suite",
    ],
)
