workspace(name = "frameproof")

load("//tools/bazel:node.bzl", "node_toolchain")
load("//tools/bazel:system.bzl", "system_libraries")

system_libraries(
    name = "system",
    # Highway's library spends 3 ms calibrating a timer whenever it is loaded.
    headers_only = ["hwy"],
    libraries = {
        "absl": "absl_statusor absl_strings absl_str_format absl_flat_hash_map absl_flat_hash_set",
        "cli11": "CLI11",
        "crypto": "libcrypto",
        "csv": "-lcsv",
        "curl": "-lcurl",
        "deflate": "libdeflate",
        "freetype": "freetype2",
        # gRPC links RE2, but does not list what that needs.
        "grpc": "grpc++ protobuf re2 -lgrpc++_reflection",
        "gtest": "gtest_main gmock",
        "hwy": "libhwy",
        "isal": "libisal",
        "json": "nlohmann_json",
        "leptonica": "lept",
        "microhttpd": "libmicrohttpd",
        "prometheus": "prometheus-cpp-core",
        "sqlite": "sqlite3",
        "pixman": "pixman-1",
        "png": "libpng",
        "protobuf": "protobuf",
        "pugixml": "pugixml",
        "sdl2": "sdl2",
        "spng": "spng",
        "utf8proc": "libutf8proc",
        "zstd": "libzstd",
    },
    programs = [
        "grpc_cpp_plugin",
        "protoc",
    ],
    shared = [
        # Its archive needs a dozen others, and it has frequent security updates.
        "curl",
        # Under the LGPL, users must be able to replace it.
        "csv",
        "leptonica",
        "microhttpd",
        "sdl2",
    ],
)

node_toolchain(
    name = "node",
    package = "clients/dashboard",
)
