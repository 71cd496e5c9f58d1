# ./run fuzz builds it, with Clang.
cc_binary(
    name = "fuzzer",
    testonly = True,
    srcs = glob([
        "*.cc",
        "*.h",
    ]) + [
        "//clients/cli:flags/flag_values.cc",
        "//clients/cli:flags/flag_values.h",
        "//clients/cli:flags/view_lines.cc",
        "//clients/cli:flags/view_lines.h",
    ],
    linkopts = [
        "-fsanitize=fuzzer",
        # Under Clang's sanitizers, Highway checks its arguments, and needs its library to complain.
        "-lhwy",
    ],
    tags = ["manual"],
    deps = [
        "//clients/games",
        "//server/api",
    ],
)
