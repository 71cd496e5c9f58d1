load("//tools/bazel:rules.bzl", "package_library", "unit_tests")

package(default_visibility = ["//:clients_and_above"])

exports_files(["package-lock.json"])

package_library(
    name = "games",
    # At -O2, GCC 12 doesn't vectorise the loops that put a picture's channels in order.
    copts = ["-ftree-vectorize"],
    deps = [
        "//proto:suite",
        "//server/engine/frames",
    ],
)

unit_tests(
    name = "games_test",
    deps = [":games"],
)
