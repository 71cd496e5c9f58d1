load("//tools/bazel:rules.bzl", "package_library")

package(default_visibility = ["//:server_and_above"])

# What clients and the daemon must agree about.
package_library(
    name = "wire",
    exclude = [
        "tls.h",
        "tokens.cc",
        "tokens.h",
    ],
    deps = [
        ":credentials",
        "//proto:requests",
        "//renderer/base",
    ],
)

cc_library(
    name = "credentials",
    srcs = ["tokens.cc"],
    hdrs = [
        "tls.h",
        "tokens.h",
    ],
    deps = [
        "//renderer/base",
        "//renderer/base:sha256",
    ],
)
