FILES = [
    "frameproof.h",
    "suite.txtpb.in",
]

exports_files(FILES)

filegroup(
    name = "c",
    srcs = FILES,
    visibility = ["//visibility:public"],
)
