"""Bazel's default workspace loads this. Nothing here is Java."""

JDK_BUILD_TEMPLATE = ""
