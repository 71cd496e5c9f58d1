load("//tools/bazel:rules.bzl", "package_library")

package_library(
    name = "forge",
    # libcurl brings a shared OpenSSL, and must not mix it with the one that gRPC links statically.
    linkopts = ["-Wl,--exclude-libs,ALL"],
    visibility = ["//server:__pkg__"],
    deps = [
        "//server/history",
        "//server/wire",
        "@system//:curl",
        "@system//:json",
    ],
)
