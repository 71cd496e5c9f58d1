load("//tools/bazel:rules.bzl", "cc_proto")

cc_proto(
    name = "scene",
    src = "frameproof/v1/scene.proto",
    visibility = ["//:protobuf_users"],
    deps = [":geometry"],
)

cc_proto(
    name = "geometry",
    src = "frameproof/v1/geometry.proto",
    visibility = ["//:protobuf_users"],
)

cc_proto(
    name = "view",
    src = "frameproof/v1/view.proto",
    visibility = ["//:protobuf_users"],
    deps = [
        ":geometry",
        ":scene",
    ],
)

cc_proto(
    name = "checks",
    src = "frameproof/v1/checks.proto",
    visibility = ["//:server_and_above"],
    deps = [
        ":geometry",
        ":scene",
        ":view",
    ],
)

cc_proto(
    name = "capture",
    src = "frameproof/v1/capture.proto",
    visibility = ["//:server_and_above"],
    deps = [
        ":geometry",
        ":view",
    ],
)

cc_proto(
    name = "requests",
    src = "frameproof/v1/requests.proto",
    visibility = ["//:server_and_above"],
    deps = [
        ":capture",
        ":checks",
        ":geometry",
        ":scene",
        ":view",
    ],
)

cc_proto(
    name = "service",
    src = "frameproof/v1/service.proto",
    visibility = ["//:server_and_above"],
    deps = [":requests"],
)

cc_proto(
    name = "suite",
    src = "frameproof/v1/suite.proto",
    visibility = ["//:server_and_above"],
    deps = [
        ":capture",
        ":checks",
        ":scene",
        ":view",
    ],
)

cc_proto(
    name = "history",
    src = "frameproof/v1/history.proto",
    visibility = ["//:server_and_above"],
    deps = [
        ":requests",
        ":suite",
    ],
)

cc_proto(
    name = "health",
    src = "grpc/health/v1/health.proto",
    visibility = ["//:server_and_above"],
)

filegroup(
    name = "sources",
    srcs = glob(["frameproof/v1/*.proto"]),
    visibility = ["//:clients_and_above"],
)
