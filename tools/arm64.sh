# shellcheck shell=bash
# Builds for arm64 on another machine, and runs the results under emulation.

ARM64_ROOT=${TOOLS%/*}/arm64

# The :arm64 packages are unpacked in a folder of their own, since some would displace this machine's.
need_arm64() {
  need "${BUILD_PACKAGES[@]}" g++-aarch64-linux-gnu mmdebstrap qemu-user
  local package wanted=(libc6-dev "libstdc++-$(g++ -dumpversion)-dev" libgtest-dev libgmock-dev)
  for package in "${BUILD_PACKAGES[@]}"; do
    [[ $package == *-dev ]] && wanted+=("$package")
  done
  [[ -f $ARM64_ROOT/packages && $(<"$ARM64_ROOT/packages") == "${wanted[*]}" ]] && return 0
  say "unpacking arm64 packages into $ARM64_ROOT"
  rm -rf "$ARM64_ROOT"
  mmdebstrap --quiet --mode=chrootless --variant=extract --architectures=arm64 \
    --skip=check/chrootless,check/qemu,cleanup/apt/cache,essential/unlink --include="${wanted[*]}" \
    "$(system_fact VERSION_CODENAME)" "$ARM64_ROOT"
  record_arm64_packages
  find "$ARM64_ROOT" -lname '/*' -exec sh -c 'ln -snf "$0$(readlink "$1")" "$1"' "$ARM64_ROOT" {} \;
  [[ -e $ARM64_ROOT/lib ]] || ln -s usr/lib "$ARM64_ROOT/lib"
  printf '#!/bin/sh\nexec aarch64-linux-gnu-gcc --sysroot=%q "$@"\n' "$ARM64_ROOT" >"$ARM64_ROOT/gcc"
  chmod +x "$ARM64_ROOT/gcc"
  echo "${wanted[*]}" >"$ARM64_ROOT/packages"
}

# Gives the folder a database of its own, in which packaging looks up licences and dependencies.
record_arm64_packages() {
  local database=$ARM64_ROOT/var/lib/dpkg archive name file
  mkdir -p "$database/info"
  : >"$database/status"
  for archive in "$ARM64_ROOT"/var/cache/apt/archives/*.deb; do
    name=$(dpkg-deb --field "$archive" Package)
    printf 'Status: install ok installed\n%s\n\n' \
      "$(dpkg-deb --field "$archive" Package Source Version Architecture Maintainer Description)" >>"$database/status"
    dpkg-deb --fsys-tarfile "$archive" | tar --list | sed "s|^\.|$ARM64_ROOT|; s|/$||" >"$database/info/$name.list"
    dpkg-deb --control "$archive" "$database/control"
    for file in shlibs symbols; do
      [[ ! -f $database/control/$file ]] || mv "$database/control/$file" "$database/info/$name.$file"
    done
    rm -r "$database/control" "$archive"
  done
}

# As run_bazel. It has its own output folder, so that switching back rebuilds nothing.
run_bazel_for_arm64() {
  local emulator="qemu-aarch64 -L $ARM64_ROOT" under=()
  [[ $1 == test ]] && under=(--run_under="$emulator")
  FRAMEPROOF_SYSROOT=$ARM64_ROOT BAZEL_OUTPUT_BASE=$ARM64_ROOT-build run_bazel "$1" \
    --experimental_convenience_symlinks=ignore --platform_suffix=arm64 --define=EMULATOR="$emulator" \
    --repo_env=CC="$ARM64_ROOT/gcc" --repo_env=PKG_CONFIG_SYSROOT_DIR="$ARM64_ROOT" \
    --repo_env=PKG_CONFIG_LIBDIR="$ARM64_ROOT/usr/lib/aarch64-linux-gnu/pkgconfig:$ARM64_ROOT/usr/share/pkgconfig" \
    --repo_env=PKG_CONFIG_SYSTEM_INCLUDE_PATH="$ARM64_ROOT/usr/include" "${under[@]}" "${@:2}"
}

test_arm64() {
  run_bazel_for_arm64 test //renderer/pixels:all //renderer/formats/png:all //renderer/onebit/... \
    //renderer/scene:all //server/checks/compare:all "$@"
  # The goldens were approved on x86-64.
  run_bazel_for_arm64 run --run_under="qemu-aarch64 -L $ARM64_ROOT" "$@" //clients/cli:frameproof -- check "$PWD/goldens"
}
