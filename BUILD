# Dependencies point one way: clients -> server -> renderer -> proto.

package_group(
    name = "clients_and_above",
    packages = [
        "//clients/...",
        "//goldens/...",
        "//packaging/...",
        "//tests/...",
    ],
)

package_group(
    name = "server_and_above",
    includes = [":clients_and_above"],
    packages = ["//server/..."],
)

package_group(
    name = "renderer_and_above",
    includes = [":server_and_above"],
    packages = ["//renderer/..."],
)

package_group(
    name = "protobuf_users",
    includes = [":server_and_above"],
    packages = ["//renderer/scene"],
)
