load("//tools/bazel:rules.bzl", "embedded_file")

# The dashboard's bundle is only bytes to the daemon, which calls nothing in it.
DASHBOARD = {
    "app_css": "app.css",
    "app_js": "app.js",
    "icon_svg": "icon.svg",
    "index_html": "index.html",
}

[embedded_file(
    name = name,
    src = "//clients/dashboard:" + file,
) for name, file in DASHBOARD.items()]

cc_library(
    name = "secrets",
    srcs = ["secrets.cc"],
    hdrs = ["secrets.h"],
    deps = [
        "//server/wire:credentials",
        "@system//:crypto",
    ],
)

cc_binary(
    name = "frameproofd",
    srcs = [
        "counting_new.cc",
        "dashboard_files.cc",
        "dashboard_files.h",
        "main.cc",
    ] + DASHBOARD.keys(),
    visibility = ["//visibility:public"],
    deps = [
        ":secrets",
        "//server/forge",
        "//server/http",
        "//server/rpc",
        "@system//:cli11",
        "@system//:pugixml",
    ],
)
