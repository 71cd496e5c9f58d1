cc_binary(
    name = "round_trip",
    testonly = True,
    srcs = ["round_trip.cc"],
    tags = ["manual"],
    deps = [
        "//proto:requests",
        "//renderer/formats",
        "//renderer/scene",
        "//server/engine/jobs",
        "@system//:grpc",
    ],
)
