load("//renderer/pixels:copts.bzl", "DRAWING_COPTS")
load("//tools/bazel:rules.bzl", "package_library")

package(default_visibility = ["//:renderer_and_above"])

# //renderer/formats/maps tests this package, through the maps that it reads.
package_library(
    name = "maps",
    copts = DRAWING_COPTS,
    deps = ["//renderer/pixels"],
)
