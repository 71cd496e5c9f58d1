filegroup(
    name = "python",
    srcs = [
        "frameproof_client.py",
        "generate.sh",
    ],
    visibility = ["//:clients_and_above"],
)
