# The dashboard and the offline report. `npm ci` must have run here, as ./run sees to.

load("//proto:names.bzl", "PROTOS")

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

# Only types are taken from these, so the bundle doesn't wait for them.
genrule(
    name = "types",
    srcs = [
        "package-lock.json",
        "tools/generate.sh",
        "//proto:sources",
    ],
    outs = ["generated/frameproof/v1/%s_pb.ts" % proto for proto in PROTOS],
    cmd = "$(location @node//:in_package) tools/generate.sh " +
          "\"$$PWD/$(location @system//:protoc)\" \"$$PWD/proto\" \"$$PWD/$(RULEDIR)/generated\"",
    tools = [
        "@node//:in_package",
        "@system//:protoc",
    ],
)

# Fails if the dashboard and the protos have drifted apart.
sh_test(
    name = "types_test",
    srcs = ["tools/test.sh"],
    args = ["$(rootpath @node//:in_package) node_modules/.bin/tsc --noEmit"],
    data = SOURCES + [
        ":types",
        "@node//:in_package",
    ],
    tags = ["no-sanitize"],
)

sh_test(
    name = "browser_test",
    size = "large",
    srcs = ["tools/test.sh"],
    args = ["$(rootpath @node//:in_package) node_modules/.bin/playwright test -c tests"],
    data = SOURCES + glob(["tests/*"]) + [
        "//clients/cli:frameproof",
        "//server:frameproofd",
        "//tests:released_files",
        "@node//:in_package",
    ],
    env_inherit = [
        "CHROMIUM",
        "FIREFOX",
        "PATH",
        "TOOLS",
    ],
    tags = ["no-sanitize"],
)
