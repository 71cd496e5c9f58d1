cc_binary(
    name = "round_trip",
    testonly = True,
    srcs = ["round_trip.cc"],
    tags = ["manual"],
    deps = [
        "//proto:requests",
        "@system//:grpc",
    ],
)
