exports_files([
    "approve.sh",
    "check.sh",
])

# A remote worker gets the program together with the libraries that it carries.
filegroup(
    name = "frameproof",
    srcs = ["bin/frameproof"],
    data = glob(
        ["lib/**"],
        allow_empty = True,
    ),
    visibility = ["//visibility:public"],
)
