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

cc_binary(
    name = "frameproofd",
    srcs = glob([
        "*.cc",
        "*.h",
    ]) + DASHBOARD.keys(),
    visibility = ["//visibility:public"],
    deps = [
        "//server/http",
        "//server/rpc",
        "@system//:cli11",
        "@system//:crypto",
    ],
)
