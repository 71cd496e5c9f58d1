"""The tarball, the .deb and an installation, each away from the checkout."""

import json
import re
import shutil
import ssl
import subprocess
import urllib.request
from pathlib import Path

import pytest
import shells
from bare_root import BareRoot, closure
from support import CLI, ROOT, self_signed, write

NOTICES = "share/doc/frameproof/copyright"


def output(*command, **options):
    return subprocess.check_output(command, text=True, **options)


def package(folder, *products):
    output(ROOT / "packaging/package_for_tests", folder, *products, "--fast", cwd=ROOT)


@pytest.fixture(scope="session")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("out")
    package(folder, "tarball", "deb")
    return folder


@pytest.fixture(scope="session")
def deb(out):
    [file] = out.glob("*.deb")
    return file


@pytest.fixture(scope="session")
def tarball_root(out):
    root = BareRoot(out / "glibc", ["libc6"])
    [archive] = out.glob("*.tar.gz")
    root.prefix = root.path / "opt/any place"
    root.prefix.mkdir(parents=True)
    output("tar", "-xf", archive, "-C", root.prefix, "--strip-components=1", "--no-same-owner")
    (root.path / "usr/bin").mkdir()
    for program in ("frameproof", "frameproofd"):
        (root.path / "usr/bin" / program).symlink_to(f"/opt/any place/bin/{program}")
    return root


@pytest.fixture(scope="session")
def deb_root(out, deb):
    root = BareRoot(out / "debian", closure(output("dpkg-deb", "--field", deb, "Depends")))
    root.prefix = root.path / "usr"
    output("dpkg-deb", "--extract", deb, root.path)
    return root


@pytest.fixture(params=["tarball_root", "deb_root"])
def root(request):
    return request.getfixturevalue(request.param)


def test_the_main_job_runs_with_no_build_packages(root):
    certificate, _ = self_signed(Path.cwd())
    write("token", "0123456789abcdef")
    frameproof = "/usr/bin/frameproof"
    serve = "/usr/bin/frameproofd --listen 127.0.0.1:0 --http 127.0.0.1:0 --data-dir history --token-file token --tls-cert cert.pem --tls-key key.pem".split()
    access = ["--token-file", "token", "--tls-ca", "cert.pem", "--server"]
    root.run(frameproof, "init", "frames")
    with root.daemon(*serve) as (address, dashboard):
        check = [frameproof, "check", "frames", "--publish", *access, address]
        assert "frames: 2 passed; claims: 4 passed" in root.run(*check)
        pan = "pan --from 0,0 --to 40,0 --step 8 --stamp readout -o pan".split()
        assert "pan-invariance holds" in root.run(frameproof, *pan, *access, address)
        assert len(list(Path("pan").glob("*.png"))) == 6
        scene = Path("frames/scene.txtpb")
        scene.write_text(scene.read_text().replace("#6DBEC7", "#6DBEC8"))
        assert "2 changed" in root.run(*check, code=1)
        tls = urllib.request.HTTPSHandler(context=ssl.create_default_context(cafile=certificate))
        browser = urllib.request.build_opener(tls, urllib.request.ProxyHandler({}))
        assert b"app.js" in browser.open(dashboard, timeout=60).read()
    with root.daemon(*serve) as (address, _):
        runs = json.loads(root.run(frameproof, "runs", "--json", *access, address))["runs"]
        assert [run.get("passed", False) for run in runs] == [False, True]


def test_a_package_draws_our_own_goldens(root):
    shutil.copytree(root.prefix / "share/frameproof/goldens", "goldens")
    expected = output(CLI, "check", ROOT / "goldens").splitlines()[-1]
    assert root.run("/usr/bin/frameproof", "check", "goldens").splitlines()[-1] == expected


def test_the_bare_root_lacks_what_the_tarball_carries(tarball_root):
    shutil.copy(tarball_root.prefix / "bin/frameproof", "alone")
    assert "error while loading shared libraries" in tarball_root.run("./alone", code=127)


def test_the_macros_program_runs_as_a_remote_worker_gets_it(tarball_root):
    shutil.copytree(tarball_root.prefix / "share/frameproof/clients/bazel", "runfiles")
    assert tarball_root.run("runfiles/bin/frameproof", "--version") == output(CLI, "--version")


def test_the_manuals_links_lead_to_files_in_the_package(root):
    manual = (root.prefix / "share/doc/frameproof/manual").resolve()
    pages = "".join(page.read_text() for page in manual.glob("*.md"))
    links = set(re.findall(r"\]\((\.\./[\w./-]+)[)#]", pages))
    assert "../proto/frameproof/v1/service.proto" in links
    assert [link for link in links if not (manual / link).exists()] == []


def test_notices_cover_linked_and_bundled_code(tarball_root, deb_root):
    def titles(root):
        text = (root.prefix / NOTICES).read_text()
        return set(re.findall(r"^======== (?:\w+: )?(.[^=@\n]*)", text, re.MULTILINE))

    inside = {"grpc", "abseil", "openssl", "freetype", "highway", "cli11", "preact", "fflate"}
    assert inside | {"/usr/share/common-licenses/Apache-2.0"} <= titles(deb_root)
    beside = {"curl", "libmicrohttpd", "gnutls28", "libisal"}
    assert titles(deb_root) | beside <= titles(tarball_root)


def test_packages_take_the_programs_version(out, deb):
    version = output(CLI, "--version")
    assert output("dpkg-deb", "--field", deb, "Version") == version
    assert len(list(out.glob(f"frameproof-{version.strip()}-linux-*.tar.gz"))) == 1


def test_the_unit_is_valid_and_hardened(deb_root):
    unit = (deb_root.path / "lib/systemd/system/frameproofd.service").read_text()
    file = write("frameproofd.service", unit.replace("=/usr/bin", f"={deb_root.prefix}/bin"))
    analyze = ["systemd-analyze", "--man=no", file.resolve()]
    assert output(analyze[0], "verify", *analyze[1:], stderr=subprocess.STDOUT) == ""
    output(analyze[0], "security", "--offline=yes", "--threshold=15", *analyze[1:])


def test_the_services_settings_are_private_and_keep_to_loopback(deb, deb_root):
    settings = deb_root.path / "etc/default/frameproofd"
    assert output("dpkg-deb", "--info", deb, "conffiles") == "/etc/default/frameproofd\n"
    assert settings.stat().st_mode & 0o777 == 0o600
    [flags] = re.findall(r'^FRAMEPROOFD_FLAGS="(.*)"', settings.read_text(), re.MULTILINE)
    with deb_root.daemon("/usr/bin/frameproofd", *re.sub(r":\d+", ":0", flags).split()) as places:
        assert all("127.0.0.1:" in place for place in places)


@pytest.mark.parametrize("shell", shells.COMMANDS)
def test_completion(shell, tarball_root):
    for line, expected in {
        "frameproof c": {"check", "convert"},
        "frameproof font ": {"compile", "info", "export"},
        "frameproof font compile --pro": {"--proportional"},
        "frameproof check font --sh": {"--shard"},
        "frameproof render --target ": {"color", "one-bit"},
        "frameproofd --tls": {"--tls-cert", "--tls-key"},
    }.items():
        assert shells.offers(shell, tarball_root.prefix, line) == expected, line


@pytest.mark.parametrize("command", ["frameproof pan", "frameproof font export", "frameproofd"])
def test_completion_has_every_flag_of_the_help(command, deb_root):
    program, *words = command.split()
    text = output(deb_root.prefix / "bin" / program, *words, "--help")
    flags = set(re.findall(r"--[a-z][-a-z]*", text))
    assert shells.offers("bash", deb_root.prefix, command + " --") == flags


def test_installing_again_replaces_a_running_daemon_and_spares_other_files():
    prefix = Path("my tools").resolve()
    other = write(prefix / "bin/other", "mine")
    package(prefix, "install")
    command = [prefix / "bin/frameproofd", "--listen", "127.0.0.1:0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as daemon:
        try:
            assert b"listening" in daemon.stdout.readline()
            package(prefix, "install")
        finally:
            daemon.terminate()
    goldens = prefix / "share/frameproof/goldens"
    assert "PASSED" in output(prefix / "bin/frameproof", "check", goldens)
    assert other.read_text() == "mine"
