load("//tools/bazel:rules.bzl", "package_library")

package(default_visibility = ["//:server_and_above"])

cc_library(
    name = "pieces",
    hdrs = ["pieces.h"],
    deps = [
        "//proto:requests",
        "//renderer/base",
    ],
)

package_library(
    name = "rpc",
    exclude = ["pieces.h"],
    deps = [
        ":pieces",
        "//proto:health",
        "//proto:service",
        "//server/engine",
    ],
)
