"""The two names that Bazel's auto-detected C++ toolchain loads from rules_cc."""

cc_toolchain = native.cc_toolchain
cc_toolchain_suite = native.cc_toolchain_suite
