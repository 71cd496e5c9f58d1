FILES = [
    "frameproof.d.ts",
    "frameproof.js",
    "package.json",
    "runner/chromium.js",
    "runner/clock.js",
    "runner/driver.js",
    "runner/files.js",
    "runner/game.js",
    "runner/loading.js",
    "runner/main.js",
    "runner/page.d.ts",
    "suite.txtpb.in",
]

exports_files(FILES)

filegroup(
    name = "browser",
    srcs = FILES,
    visibility = ["//visibility:public"],
)
