load("//tools/bazel:rules.bzl", "package_library")

package(default_visibility = ["//:server_and_above"])

REPORTS = [
    "reports.cc",
    "reports.h",
]

# The command line needs these, and not SQLite.
cc_library(
    name = "reports",
    srcs = REPORTS[:1],
    hdrs = REPORTS[1:],
    deps = [
        "//proto:history",
        "//renderer/formats",
        "//server/checks",
    ],
)

package_library(
    name = "history",
    exclude = REPORTS,
    deps = [
        ":reports",
        "@system//:sqlite",
    ],
)
