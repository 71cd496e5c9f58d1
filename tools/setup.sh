# shellcheck shell=bash disable=SC2034
# What ./run needs, and how it gets it.

BUILD_PACKAGES=(
  g++ pkg-config python3 protobuf-compiler libgrpc++-dev libprotobuf-dev
  libabsl-dev libre2-dev libc-ares-dev libssl-dev libhwy-dev libpng-dev libdeflate-dev libisal-dev
  libfreetype-dev libpugixml-dev libutf8proc-dev libcli11-dev nlohmann-json3-dev libzstd-dev libcsv-dev
  libsqlite3-dev libcurl4-openssl-dev libmicrohttpd-dev prometheus-cpp-dev
)
TEST_PACKAGES=(
  libgtest-dev libgmock-dev python3-pytest python3-grpcio python3-protobuf python3-pil git
  chromium curl jq nginx-light protobuf-compiler-grpc love godot3 xvfb xauth libgl1-mesa-dri
  libsdl2-dev lua5.4 lua-dkjson time file zip
)
LINT_PACKAGES=(git clang-22 clang-tidy-22 clang-format-19 mypy lua-check)
BENCH_PACKAGES=(libpixman-1-dev libsdl2-dev libleptonica-dev libspng-dev unifont python3-pil protobuf-compiler-grpc)
BENCH_PACKAGES+=(love xvfb xauth libgl1-mesa-dri time)
FUZZ_PACKAGES=(clang-22 libclang-rt-22-dev llvm-22 python3-pil)
CONFORMANCE_PACKAGES=(console-setup-linux unifont xfonts-base kbd tiled zstd)
PACKAGING_PACKAGES=(dpkg-dev patchelf)
# The packages' tests make them, run them in bare roots, and try their unit and their completion.
TEST_PACKAGES+=("${PACKAGING_PACKAGES[@]}" bubblewrap fish openssl systemd zsh)

BAZEL_VERSION=$(<.bazelversion)
# Programs that Debian lacks, from conda-forge.
TOOLS=${XDG_CACHE_HOME:-$HOME/.cache}/frameproof/tools
declare -A TOOL_VERSIONS=(
  [bazel]=$BAZEL_VERSION [buf]=1.66.0 [buildifier]=8.5.1 [geckodriver]=0.37.1 [gitea]=1.25.5
  [ruff]=0.16.9 [shellcheck]=0.11.0
)
export TOOLS

say() { echo "run: $*" >&2; }

system_fact() { sed -n "s/^$1=//p" /etc/os-release 2>/dev/null; }

# Ubuntu has no such package. There, FIREFOX names the program.
[[ $(system_fact ID) == ubuntu ]] || TEST_PACKAGES+=(firefox-esr)

# Installs packages, which have the same names on Debian and Ubuntu. On another system, it names those that it can't find.
need() {
  local package missing=() sudo=()
  for package; do
    [[ $(dpkg-query -Wf ' ${db:Status-Status}' "$package" 2>/dev/null) == *\ installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if [[ ! $(system_fact VERSION_CODENAME) =~ ^(bookworm|trixie|noble)$ ]]; then
    say "this isn't Debian 12 or 13, or Ubuntu 24.04, so nothing is installed. If the build fails, install what matches: ${missing[*]}"
    return 0
  fi
  ((EUID == 0)) || sudo=(sudo)
  say "installing with ${sudo[*]:+sudo }apt-get: ${missing[*]}"
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" >/dev/null
}

need_tools() {
  local tool missing=() action=create
  for tool; do
    [[ -x $TOOLS/bin/$tool ]] || missing+=("$tool=${TOOL_VERSIONS[$tool]}")
  done
  ((${#missing[@]})) || return 0
  if ! command -v micromamba >/dev/null; then
    say "install micromamba, which gets these from conda-forge: ${missing[*]}"
    exit 2
  fi
  [[ -d $TOOLS/conda-meta ]] && action=install
  say "installing into $TOOLS: ${missing[*]}"
  micromamba "$action" -q -y -p "$TOOLS" -c conda-forge "${missing[@]}"
}

# The benchmarks' peers have no lock file, since each platform needs other packages.
need_npm() {
  command -v npm >/dev/null || need nodejs npm
  [[ $1/node_modules -nt $1/package.json && $1/node_modules -nt $1/package-lock.json ]] && return 0
  say "installing the npm packages of $1"
  if [[ -f $1/package-lock.json ]]; then
    npm ci --silent --prefix "$1"
  else
    npm install --silent --no-package-lock --prefix "$1"
  fi
  touch "$1/node_modules"
}

# Bazel can't see the system's headers and archives change, so its disk cache would outlast an upgrade.
drop_stale_disk_cache() {
  local cache=$HOME/.cache/frameproof/bazel versions
  versions=$(dpkg-query -W "${BUILD_PACKAGES[@]}" 2>/dev/null || true)
  [[ -f $cache.versions && $(<"$cache.versions") == "$versions" ]] && return 0
  rm -rf "$cache"
  mkdir -p "$cache"
  echo "$versions" >"$cache.versions"
}

# Runs the pinned Bazel: one on PATH, else conda-forge's, else through its makers' launcher.
run_bazel() {
  # shellcheck disable=SC2086
  set -- ${BAZEL_OUTPUT_BASE:+"--output_base=$BAZEL_OUTPUT_BASE"} "$1" ${FRAMEPROOF_BAZEL_FLAGS:-} "${@:2}"
  # Makes Bazel look for the system's libraries again when packages change.
  FRAMEPROOF_PACKAGES=$(stat -c %Y /var/lib/dpkg/status 2>/dev/null || true)
  export FRAMEPROOF_PACKAGES
  drop_stale_disk_cache
  if command -v bazelisk >/dev/null; then
    bazelisk "$@"
  elif [[ $(bazel --version 2>/dev/null) == "bazel $BAZEL_VERSION" ]]; then
    bazel "$@"
  elif [[ -x $TOOLS/bin/bazel ]] || command -v micromamba >/dev/null; then
    need_tools bazel
    # The wrapper beside it splits quoted arguments.
    JAVA_HOME=$TOOLS/lib/jvm "$TOOLS/bin/bazel-real" --output_user_root="$TOOLS/share/bazel" "$@"
  else
    command -v npm >/dev/null || need nodejs npm
    say "running Bazel $BAZEL_VERSION through npm's @bazel/bazelisk"
    npx --yes @bazel/bazelisk@1 "$@"
  fi
}
