filegroup(
    name = "goldens",
    srcs = glob(
        ["**"],
        exclude = ["BUILD"],
    ),
    visibility = ["//:clients_and_above"],
)
