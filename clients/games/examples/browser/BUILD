FILES = [
    "index.html",
    "meadow.js",
    "suite.txtpb",
]

exports_files(FILES)

filegroup(
    name = "browser",
    srcs = FILES,
    visibility = ["//visibility:public"],
)
