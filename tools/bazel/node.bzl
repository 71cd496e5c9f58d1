"""Lets Bazel run the system's Node.js with the packages that `npm ci` installed."""

# Node resolves imports from a file's real place, so the action gets a copy of the package.
_IN_PACKAGE = """#!/usr/bin/env bash
# Runs a command in a scratch copy of {package}. $ROOT is the folder that it was called in.
set -euo pipefail
toolchain=$(dirname "$(realpath "$0")")
if [[ ! -x $toolchain/bin/node || ! -d $toolchain/node_modules/ ]]; then
  echo "Missing Node.js, or the packages of {package}. ./run installs them." >&2
  exit 1
fi
export ROOT=$PWD PATH=$toolchain/bin:$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
find {package} -mindepth 1 -maxdepth 1 ! -name node_modules -exec cp -RL -t "$scratch" {{}} +
ln -s "$toolchain/node_modules" "$scratch/node_modules"
cd "$scratch"
"$@"
"""

def _node_toolchain_impl(ctx):
    node = ctx.which("node")
    if node:
        ctx.symlink(node, "bin/node")
    ctx.symlink(ctx.workspace_root.get_child(ctx.attr.package, "node_modules"), "node_modules")
    ctx.file("in_package", _IN_PACKAGE.format(package = ctx.attr.package))
    ctx.file("BUILD", 'exports_files(["in_package"])\n')

node_toolchain = repository_rule(
    implementation = _node_toolchain_impl,
    doc = "An action that uses it lists the package's lock file, which stands for node_modules.",
    attrs = {"package": attr.string(doc = "The folder that holds package.json.")},
    # ./run changes FRAMEPROOF_PACKAGES when it installs something.
    environ = ["FRAMEPROOF_PACKAGES"],
    local = True,
)
