FILES = [
    "frameproof.gd",
    "suite.txtpb.in",
]

exports_files(FILES)

filegroup(
    name = "godot",
    srcs = FILES,
    visibility = ["//visibility:public"],
)
