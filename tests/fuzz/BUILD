# ./run fuzz builds it, with Clang.
cc_binary(
    name = "fuzzer",
    testonly = True,
    srcs = glob([
        "*.cc",
        "*.h",
    ]) + [
        "//clients/cli:flag_values.cc",
        "//clients/cli:flag_values.h",
        "//clients/cli:view_lines.cc",
        "//clients/cli:view_lines.h",
    ],
    linkopts = [
        "-fsanitize=fuzzer",
        # Under Clang's sanitizers, Highway checks its arguments, and needs its library to complain.
        "-lhwy",
    ],
    tags = ["manual"],
    deps = ["//server/api"],
)
