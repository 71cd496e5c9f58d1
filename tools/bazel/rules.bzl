"""The project's build macros."""

# A command that prints a file as a C++ string literal.
_AS_LITERAL = "od -An -v -to1 %s | sed 's/ /\\\\/g; s/.*/\"&\"/'"

def cc_proto(name, src, deps = [], visibility = None):
    """Compiles one file of //proto to a C++ library.

    Args:
      name: The library.
      src: The .proto file.
      deps: The cc_proto targets of the files that it imports.
      visibility: The library's visibility.
    """
    stem = src.removesuffix(".proto") + ".pb"
    native.filegroup(name = name + "_sources", srcs = [src] + [dep + "_sources" for dep in deps])
    native.genrule(
        name = name + "_generate",
        srcs = [name + "_sources"],
        outs = [stem + ".h", stem + ".cc"],
        cmd = "$(location @system//:protoc) -Iproto --cpp_out=$(RULEDIR) " + src,
        tools = ["@system//:protoc"],
    )
    native.cc_library(
        name = name,
        srcs = [stem + ".cc"],
        hdrs = [stem + ".h"],
        copts = ["-w"],
        includes = ["."],
        # Reflection needs a file's descriptor even if no code uses it.
        alwayslink = True,
        visibility = visibility,
        deps = deps + ["@system//:protobuf"],
    )

def package_library(name, deps, exclude = [], srcs = [], **kwargs):
    """Builds a package's C++ files, tests aside, into one library.

    Args:
      name: The library.
      deps: Its dependencies.
      exclude: Files that other targets build.
      srcs: Generated sources.
      **kwargs: Passed to cc_library.
    """
    native.cc_library(
        name = name,
        srcs = srcs + native.glob(["*.cc"], exclude = exclude + ["*_test.cc"]),
        hdrs = native.glob(["*.h"], exclude = exclude + ["testing.h"]),
        deps = deps,
        **kwargs
    )

def embedded_file(name, src):
    """Writes `name`.inc: the bytes of `src` as a C++ string literal.

    Args:
      name: The target, and the stem of its output.
      src: The file to embed.
    """
    native.genrule(
        name = name,
        srcs = [src],
        outs = [name + ".inc"],
        cmd = _AS_LITERAL % "$<" + " > $@",
    )

def embedded_folders(name, folders):
    """Writes `name`.inc: a C++ initialiser {folder, path, bytes} for each of some text files.

    Args:
      name: The target, and the stem of its output.
      folders: For each folder's name, a dictionary from a path in it to that file's source.
    """
    files = [(folder, path, src) for folder, paths in folders.items() for path, src in paths.items()]
    rows = [
        """echo '{"%s", "%s",'; %s; echo '},';""" % (folder, path, _AS_LITERAL % ("$(location %s)" % src))
        for folder, path, src in files
    ]
    native.genrule(
        name = name,
        srcs = [src for _, _, src in files],
        outs = [name + ".inc"],
        cmd = "{ %s } > $@" % " ".join(rows),
    )

def unit_tests(name, deps, **kwargs):
    """Builds every *_test.cc of a package into one test.

    Args:
      name: The test.
      deps: What it tests.
      **kwargs: Passed to cc_test.
    """
    native.cc_test(
        name = name,
        size = "medium",
        srcs = native.glob(["*_test.cc"]),
        # Tests spend their time in the code under test, so optimising them only slows the build.
        copts = ["-O0", "-U_FORTIFY_SOURCE"],
        deps = deps + ["@system//:gtest"],
        **kwargs
    )
