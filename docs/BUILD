filegroup(
    name = "docs",
    srcs = glob(["*.md"]),
    visibility = ["//:clients_and_above"],
)
