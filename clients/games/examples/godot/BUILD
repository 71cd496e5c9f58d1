FILES = [
    "frameproof.gd",
    "meadow.gd",
    "meadow.tscn",
    "project.godot",
    "suite.txtpb",
]

exports_files(FILES)

filegroup(
    name = "godot",
    srcs = FILES,
    visibility = ["//visibility:public"],
)
