filegroup(
    name = "goldens",
    srcs = glob(
        ["**"],
        exclude = ["BUILD"],
    ),
    visibility = ["//tests:__subpackages__"],
)
