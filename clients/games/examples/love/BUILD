FILES = [
    "conf.lua",
    "main.lua",
    "suite.txtpb",
]

exports_files(FILES)

filegroup(
    name = "love",
    srcs = FILES,
    visibility = ["//visibility:public"],
)
