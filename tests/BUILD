# Tests that drive the built programs, as users do.

load("//proto:names.bzl", "PROTOS")

exports_files([
    "conftest.py",
    "pytest.sh",
    "support.py",
])

genrule(
    name = "python_messages",
    srcs = ["//proto:sources"],
    outs = ["frameproof/v1/%s_pb2.py" % proto for proto in PROTOS],
    cmd = "$(location @system//:protoc) -Iproto --python_out=$(RULEDIR) " +
          " ".join(["frameproof/v1/%s.proto" % proto for proto in PROTOS]),
    tools = ["@system//:protoc"],
)

[sh_test(
    name = test.split("/")[1].removesuffix(".py"),
    size = "large",
    srcs = ["pytest.sh"],
    args = ["tests/" + test],
    data = [
        test,
        "conftest.py",
        "rpc.py",
        "support.py",
        ":python_messages",
        "//clients/capture",
        "//clients/cli:frameproof",
        "//docs",
        "//goldens",
        "//server:frameproofd",
    ] + (glob(["released/**"]) if test == "e2e/released_test.py" else []),
    # These measure memory, or make so many calls that a sanitizer would take too long.
    tags = ["no-sanitize"] if test.startswith("farm/") else [],
) for test in glob([
    "e2e/*_test.py",
    "farm/*_test.py",
])]
