load("//tools/bazel:rules.bzl", "package_library")

package_library(
    name = "pictures",
    visibility = ["//:renderer_and_above"],
    deps = ["//renderer/formats/png"],
)
