load("//tools/bazel:rules.bzl", "package_library", "unit_tests")

package(default_visibility = ["//:renderer_and_above"])

package_library(
    name = "base",
    exclude = [
        "sha256.cc",
        "sha256.h",
    ],
    deps = [
        "@system//:absl",
        "@system//:utf8proc",
    ],
)

cc_library(
    name = "sha256",
    srcs = ["sha256.cc"],
    hdrs = ["sha256.h"],
    deps = [
        "@system//:absl",
        "@system//:crypto",
    ],
)

unit_tests(
    name = "base_test",
    deps = [":base"],
)
