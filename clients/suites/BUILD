load("//tools/bazel:rules.bzl", "package_library", "unit_tests")

# Finds, runs and approves suites. It knows no flags, and prints nothing.
package_library(
    name = "suites",
    visibility = ["//:clients_and_above"],
    deps = [
        "//clients/cpp",
        "//clients/games",
        "//clients/suites/captures",
        "//clients/suites/goldens",
        "//clients/suites/reports",
    ],
)

unit_tests(
    name = "suites_test",
    deps = [":suites"],
)
