FILES = [
    "game.c",
    "one_bit.c",
    "suite.txtpb",
]

exports_files(FILES)

filegroup(
    name = "c",
    srcs = FILES,
    visibility = ["//visibility:public"],
)
