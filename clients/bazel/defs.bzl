"""Runs Frameproof suites as Bazel tests."""

def _quoted(word):
    return "'%s'" % word.replace("'", "'\\''")

def _array(name, words):
    return "%s=(%s)" % (name, " ".join([_quoted(word) for word in words]))

def _launcher_impl(ctx):
    # Given no suite, `check` would take whichever ones it found.
    if not ctx.files.suites:
        fail("suites: there are none, so there is nothing to check")
    launcher = ctx.actions.declare_file(ctx.label.name + ".sh")
    ctx.actions.write(launcher, is_executable = True, content = "\n".join([
        "#!/usr/bin/env bash",
        "frameproof=$PWD/" + _quoted(ctx.executable.frameproof.short_path),
        _array("suites", ["./" + suite.short_path for suite in ctx.files.suites]),
        _array("goldens", [golden.short_path for golden in ctx.files.goldens]),
        "source ./" + _quoted(ctx.file.script.short_path),
        "",
    ]))
    runfiles = ctx.runfiles(ctx.files.suites + ctx.files.data + [ctx.executable.frameproof, ctx.file.script])
    needed = [target[DefaultInfo].default_runfiles for target in ctx.attr.data + [ctx.attr.frameproof]]
    return [
        DefaultInfo(executable = launcher, runfiles = runfiles.merge_all(needed)),
        RunEnvironmentInfo(ctx.attr.env, ctx.attr.env_inherit),
    ]

_ATTRIBUTES = {
    "data": attr.label_list(allow_files = True),
    "env": attr.string_dict(),
    "env_inherit": attr.string_list(),
    "frameproof": attr.label(allow_files = True, executable = True, cfg = "target"),
    "goldens": attr.label_list(allow_files = True),
    "script": attr.label(allow_single_file = True),
    "suites": attr.label_list(allow_files = [".json", ".txtpb"]),
}

_frameproof_test = rule(implementation = _launcher_impl, attrs = _ATTRIBUTES, test = True)
_frameproof_approve = rule(implementation = _launcher_impl, attrs = _ATTRIBUTES, executable = True)

def _golden_folder(suite):
    """As GoldenFolder in clients/suites/goldens, which a glob can't ask: no program runs while Bazel loads."""
    folder, slash, file = suite.rpartition("/")
    stem = file.rpartition(".")[0]
    return folder + slash + ("approved" if stem.lower() == "suite" else stem.removesuffix(".suite") + ".approved")

def _goldens_in_source(suites):
    """The goldens of this package's suites, whether or not `data` lists them."""
    local = [suite.removeprefix(":") for suite in suites if type(suite) == "string" and not suite.startswith(("//", "@"))]
    return native.glob([_golden_folder(suite) + "/**/*.png" for suite in local], allow_empty = True)

def frameproof_test(name, suites, data = [], frameproof = Label(":frameproof"), **kwargs):
    """Checks suites. `bazel run :NAME.approve` writes their goldens into the source tree.

    Args:
      name: The test.
      suites: The suite files.
      data: All that they read: scenes, assets, captured frames and goldens.
      frameproof: The command line program.
      **kwargs: What any test takes, such as `shard_count` and `size`. `args` go to `check`.
    """
    inputs = {"data": data, "frameproof": frameproof, "suites": suites}
    _frameproof_test(
        name = name,
        script = Label(":check.sh"),
        goldens = _goldens_in_source(suites),
        **(inputs | kwargs)
    )
    shared = {key: kwargs[key] for key in ("tags", "target_compatible_with", "visibility") if key in kwargs}
    _frameproof_approve(
        name = name + ".approve",
        testonly = True,
        script = Label(":approve.sh"),
        **(inputs | shared)
    )
