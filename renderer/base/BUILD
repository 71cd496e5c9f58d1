load("//tools/bazel:rules.bzl", "package_library")

package_library(
    name = "base",
    visibility = ["//:renderer_and_above"],
    deps = ["@system//:absl"],
)
