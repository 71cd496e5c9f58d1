load("//tools/bazel:rules.bzl", "package_library")

# The files of a case's `capture`, and the command that writes them.
package_library(
    name = "captures",
    visibility = ["//:clients_and_above"],
    deps = [
        "//clients/cpp",
        "//clients/games",
        "//clients/suites/goldens",
        "//clients/suites/reports",
    ],
)
