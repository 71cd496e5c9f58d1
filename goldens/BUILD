load("//clients/bazel:defs.bzl", "frameproof_test")

filegroup(
    name = "goldens",
    srcs = glob(
        ["**"],
        exclude = ["BUILD"],
    ),
    visibility = ["//:clients_and_above"],
)

frameproof_test(
    name = "goldens_test",
    size = "small",
    data = [":goldens"],
    shard_count = 3,
    suites = glob(["**/*suite.txtpb"]),
)
