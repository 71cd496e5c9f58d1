load("//tools/bazel:rules.bzl", "package_library")

package(default_visibility = ["//:server_and_above"])

WIRE = [
    "address.cc",
    "address.h",
    "pieces.h",
    "tokens.cc",
    "tokens.h",
]

# What clients must agree with the daemon about.
cc_library(
    name = "wire",
    srcs = [file for file in WIRE if file.endswith(".cc")],
    hdrs = [file for file in WIRE if file.endswith(".h")],
    deps = [
        "//proto:requests",
        "//server/checks",
    ],
)

package_library(
    name = "api",
    exclude = WIRE,
    deps = [
        ":wire",
        "//server/engine",
        "//server/history",
        "@system//:prometheus",
    ],
)
