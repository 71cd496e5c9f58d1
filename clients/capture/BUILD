exports_files(["love/frameproof.lua"])

filegroup(
    name = "capture",
    srcs = glob(["*/**"]),
    visibility = ["//:clients_and_above"],
)
