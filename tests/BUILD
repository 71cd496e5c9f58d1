# Tests that drive the built programs, as users do.

load("//proto:names.bzl", "PROTOS")

exports_files([
    "conftest.py",
    "pytest.sh",
    "support.py",
])

filegroup(
    name = "released_files",
    srcs = glob(["released/**"]),
    visibility = ["//clients/dashboard:__pkg__"],
)

genrule(
    name = "python_messages",
    srcs = ["//proto:sources"],
    outs = ["frameproof/v1/%s_pb2.py" % proto for proto in PROTOS],
    cmd = "$(location @system//:protoc) -Iproto --python_out=$(RULEDIR) " +
          " ".join(["frameproof/v1/%s.proto" % proto for proto in PROTOS]),
    tools = ["@system//:protoc"],
)

# What each test reads besides the programs. An edit to these runs only the tests that list them.
INPUTS = {
    "e2e/base_test.py": ["repository.py"],
    "e2e/capture_test.py": ["//clients/capture"],
    "e2e/claims_test.py": ["//goldens"],
    "e2e/command_line_test.py": ["//goldens"],
    "e2e/diff_approval_test.py": ["repository.py"],
    "e2e/docs_test.py": ["//docs"],
    "e2e/forge_test.py": ["e2e/github_mock.py"],
    "e2e/gate_test.py": [
        "repository.py",
        "//docs",
    ],
    "e2e/gitea_test.py": ["repository.py"],
    "e2e/live_game_test.py": ["e2e/toy_game.py"],
    "e2e/love_test.py": ["//clients/capture"],
    "e2e/one_bit_test.py": ["//goldens"],
    "e2e/pan_test.py": ["//goldens"],
    "e2e/readout_test.py": ["//goldens"],
    "e2e/released_test.py": [":released_files"],
    "e2e/text_test.py": ["//goldens"],
    "e2e/variants_test.py": ["repository.py"],
    "farm/replicas_test.py": ["//docs:nginx_example"],
}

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
        "//clients/cli:frameproof",
        "//server:frameproofd",
    ] + INPUTS.get(test, []),
    env_inherit = ["TOOLS"] if "gitea" in test else [],
    # These measure memory, or do so much that a sanitizer would take too long.
    tags = ["no-sanitize"] if test.startswith(("farm/", "e2e/gitea")) else [],
) for test in glob([
    "e2e/*_test.py",
    "farm/*_test.py",
])]
