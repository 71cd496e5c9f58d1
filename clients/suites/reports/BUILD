load("//tools/bazel:rules.bzl", "embedded_file", "package_library")

embedded_file(
    name = "report_html",
    src = "//clients/dashboard:report.html",
)

# Apart, so that a change to the dashboard compiles only this.
cc_library(
    name = "page",
    srcs = [
        "page.cc",
        ":report_html",
    ],
    hdrs = ["page.h"],
    deps = ["@system//:absl"],
)

package_library(
    name = "reports",
    exclude = [
        "page.cc",
        "page.h",
    ],
    visibility = ["//:clients_and_above"],
    deps = [
        ":page",
        "//clients/cpp",
        "//clients/suites/goldens",
        "//server/checks",
        "//server/reports",
        "@system//:pugixml",
    ],
)
