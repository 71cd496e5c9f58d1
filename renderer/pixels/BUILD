load("//tools/bazel:rules.bzl", "package_library", "unit_tests")
load(":copts.bzl", "DRAWING_COPTS")

package(default_visibility = ["//:renderer_and_above"])

package_library(
    name = "pixels",
    copts = DRAWING_COPTS,
    # Highway includes these once for each instruction set.
    textual_hdrs = ["kernels_vector.cc"] + glob(["vector/*.h"]),
    deps = [
        "//renderer/base",
        "@system//:hwy",
    ],
)

cc_library(
    name = "testing",
    testonly = True,
    hdrs = ["testing.h"],
    deps = [":pixels"],
)

unit_tests(
    name = "pixels_test",
    deps = [":testing"],
)
