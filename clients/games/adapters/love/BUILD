FILES = [
    "suite.txtpb.in",
]

exports_files(FILES)

filegroup(
    name = "love",
    srcs = FILES,
    visibility = ["//visibility:public"],
)
