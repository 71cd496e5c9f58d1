filegroup(
    name = "capture",
    srcs = glob(["*/**"]),
    visibility = ["//:clients_and_above"],
)
