# Tests that drive the built programs, as users do.

exports_files([
    "conftest.py",
    "pytest.sh",
    "support.py",
])

PROTOS = [
    "capture",
    "checks",
    "geometry",
    "requests",
    "scene",
    "view",
]

genrule(
    name = "python_messages",
    srcs = ["//proto:sources"],
    outs = ["frameproof/v1/%s_pb2.py" % proto for proto in PROTOS],
    cmd = "$(location @system//:protoc) -Iproto --python_out=$(RULEDIR) " +
          " ".join(["frameproof/v1/%s.proto" % proto for proto in PROTOS]),
    tools = ["@system//:protoc"],
)

[sh_test(
    name = test.removeprefix("e2e/").removesuffix(".py"),
    size = "large",
    srcs = ["pytest.sh"],
    args = ["tests/" + test],
    data = [
        test,
        "conftest.py",
        "support.py",
        ":python_messages",
        "//clients/capture",
        "//clients/cli:frameproof",
        "//docs",
        "//goldens",
        "//server:frameproofd",
    ],
) for test in glob(["e2e/*_test.py"])]
