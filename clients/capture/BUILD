filegroup(
    name = "capture",
    srcs = glob(["*/**"]),
    visibility = ["//tests:__subpackages__"],
)
