"""Bazel's default workspace calls these. Nothing here is Java."""

def rules_java_dependencies():
    pass

# buildifier: disable=unnamed-macro
def rules_java_toolchains():
    pass
