"""Makes Bazel targets of the libraries and programs that the system provides."""

# Parts of the C runtime, which must stay shared.
_RUNTIME = ["atomic", "dl", "m", "pthread", "rt"]

def _archive_or_shared(ctx, flag):
    """Prefers a library's archive: a statically linked CLI starts three times sooner."""
    name = flag.removeprefix("-l")
    archive = "lib%s.a" % name
    found = ctx.execute([ctx.os.environ.get("CC", "g++"), "-print-file-name=" + archive]).stdout.startswith("/")
    return "-l:" + archive if found and name not in _RUNTIME else flag

def _pkg_config(ctx, flags, words):
    """The words that it prints, or None if a package is missing."""
    packages = [word for word in words if not word.startswith("-l")]
    if not packages:
        return []
    found = ctx.execute(["pkg-config"] + flags + packages)
    return found.stdout.strip().split(" ") if found.return_code == 0 else None

def _link_options(ctx, name, words):
    if name in ctx.attr.headers_only:
        return []
    static = [] if name in ctx.attr.shared else ["--static"]
    found = _pkg_config(ctx, ["--libs"] + static, words)
    flags = {flag: None for flag in words + found if flag.startswith(("-l", "-L"))}.keys()
    if static:
        flags = [_archive_or_shared(ctx, flag) for flag in flags]
    return ["-Wl,--as-needed", "-Wl,--start-group"] + flags + ["-Wl,--end-group", "-pthread"]

def _library(ctx, name, words):
    found = _pkg_config(ctx, ["--cflags-only-I"], words)
    if found == None:
        header = _missing(name + "_header", name + ".h", "the pkg-config package " + " ".join(words))
        return header + "\ncc_library(name = %r, hdrs = [%r])" % (name, name + ".h")
    includes = []
    for flag in found:
        if flag:
            includes.append("include/%s/%d" % (name, len(includes)))
            ctx.symlink(flag.removeprefix("-I"), includes[-1])
    return "cc_library(name = %r, hdrs = glob([%r], allow_empty = True), includes = %r, linkopts = %r)" % (
        name,
        "include/%s/**/*.h" % name,
        includes,
        _link_options(ctx, name, words),
    )

def _program(ctx, name):
    path = ctx.which(name)
    if not path:
        return _missing(name, "bin/" + name, "the program " + name)
    ctx.symlink(path, "bin/" + name)
    return "filegroup(name = %r, srcs = [%r])" % (name, "bin/" + name)

def _missing(name, output, what):
    """Fails only the builds that need it: tests don't need the benchmarks' peers."""
    command = "echo 'Missing %s. ./run installs it on Debian and Ubuntu.' >&2; exit 1" % what
    return "genrule(name = %r, outs = [%r], cmd = %r)" % (name, output, command)

def _system_libraries_impl(ctx):
    rules = ['package(default_visibility = ["//visibility:public"])']
    rules += [_library(ctx, name, words.split(" ")) for name, words in ctx.attr.libraries.items()]
    rules += [_program(ctx, name) for name in ctx.attr.programs]
    ctx.file("BUILD", "\n".join(rules) + "\n")

system_libraries = repository_rule(
    implementation = _system_libraries_impl,
    attrs = {
        "headers_only": attr.string_list(doc = "Libraries that are not linked."),
        "libraries": attr.string_dict(doc = "Target name to pkg-config names and extra -l flags."),
        "programs": attr.string_list(doc = "Programs on PATH."),
        "shared": attr.string_list(doc = "Libraries that are linked dynamically."),
    },
    # ./run changes FRAMEPROOF_PACKAGES when it installs something.
    environ = ["FRAMEPROOF_PACKAGES", "PKG_CONFIG_LIBDIR", "PKG_CONFIG_PATH"],
    local = True,
)
