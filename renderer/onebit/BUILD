load("//tools/bazel:rules.bzl", "package_library", "unit_tests")

package(default_visibility = ["//:renderer_and_above"])

package_library(
    name = "onebit",
    exclude = [
        "reference.cc",
        "reference.h",
    ],
    deps = [
        "//renderer/pixels",
        "//renderer/text",
        "@system//:utf8proc",
    ],
)

cc_library(
    name = "reference",
    testonly = True,
    srcs = ["reference.cc"],
    hdrs = ["reference.h"],
    deps = [":onebit"],
)

unit_tests(
    name = "onebit_test",
    deps = [
        ":onebit",
        ":reference",
        "//renderer/pixels:testing",
        "//renderer/text/fonts",
    ],
)
