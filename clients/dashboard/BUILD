# The dashboard and the offline report. `npm ci` must have run here, as ./run sees to.

SOURCES = glob(["src/**"]) + [
    "package.json",
    "package-lock.json",
    "tsconfig.json",
]

genrule(
    name = "bundle",
    srcs = SOURCES + glob(["static/*"]) + [
        "tools/bundle.js",
        "//goldens",
    ],
    outs = [
        "app.css",
        "app.js",
        "icon.svg",
        "index.html",
        "report.html",
    ],
    cmd = "$(location @node//:in_package) node tools/bundle.js \"$$PWD/$(RULEDIR)\" \"$$PWD/goldens\"",
    tools = ["@node//:in_package"],
    visibility = ["//visibility:public"],
)
