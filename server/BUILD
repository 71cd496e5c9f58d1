cc_binary(
    name = "frameproofd",
    srcs = ["main.cc"],
    visibility = ["//visibility:public"],
    deps = [
        "//server/rpc",
        "@system//:cli11",
    ],
)
