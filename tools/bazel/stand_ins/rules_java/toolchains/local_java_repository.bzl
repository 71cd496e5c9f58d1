"""Bazel's default workspace calls this. Nothing here is Java."""

def local_java_repository(**_kwargs):
    pass
