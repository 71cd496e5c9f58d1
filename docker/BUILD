filegroup(
    name = "docker",
    srcs = glob(
        ["*"],
        exclude = [
            "BUILD",
            ".*",
        ],
    ),
    visibility = ["//packaging:__pkg__"],
)
