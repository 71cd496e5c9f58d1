load(":files.bzl", "PACKAGE_FILES")

FILES = PACKAGE_FILES + ["suite.txtpb.in"]

exports_files(FILES)

filegroup(
    name = "browser",
    srcs = FILES,
    visibility = ["//visibility:public"],
)
