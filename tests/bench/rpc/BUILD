# The bare server is gRPC's generated one.
SERVICE = [
    "frameproof/v1/service.grpc.pb.cc",
    "frameproof/v1/service.grpc.pb.h",
]

genrule(
    name = "service",
    srcs = ["//proto:sources"],
    outs = SERVICE,
    cmd = "$(location @system//:protoc) -Iproto --grpc_out=$(RULEDIR) " +
          "--plugin=protoc-gen-grpc=$(location @system//:grpc_cpp_plugin) frameproof/v1/service.proto",
    tags = ["manual"],
    tools = [
        "@system//:grpc_cpp_plugin",
        "@system//:protoc",
    ],
)

cc_binary(
    name = "round_trip",
    testonly = True,
    srcs = ["round_trip.cc"] + SERVICE,
    includes = ["."],
    tags = ["manual"],
    deps = [
        "//proto:service",
        "//renderer/formats/png",
        "//renderer/scene",
        "//server/engine/tasks",
        "@system//:grpc",
    ],
)
