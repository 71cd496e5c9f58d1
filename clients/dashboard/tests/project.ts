import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { unzipSync } from "fflate";
import type { ReportJson } from "../src/api/messages";
import type { Daemon } from "./daemon";

const top = process.env.ROOT ?? fileURLToPath(new URL("../../..", import.meta.url));
const built = process.env.ROOT ?? join(top, "bazel-bin");
export const FRAMEPROOF = resolve(process.env.FRAMEPROOF ?? join(built, "clients/cli/frameproof"));
export const FRAMEPROOFD = resolve(process.env.FRAMEPROOFD ?? join(built, "server/frameproofd"));
export const RELEASED = join(top, "tests/released");

export const onPath = (name: string) =>
  execFileSync("sh", ["-c", `command -v ${name}`])
    .toString()
    .trim();

/** A user's folder, in which the CLI runs. */
export class Project {
  readonly folder = mkdtempSync(join(tmpdir(), "frameproof-"));

  path = (name: string) => join(this.folder, name);
  url = (name: string) => pathToFileURL(this.path(name)).href;
  read = (name: string) => readFileSync(this.path(name));
  remove = (name = "") => rmSync(this.path(name), { recursive: true });

  write(name: string, content: string | Uint8Array) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), content);
  }

  /** Unpacks a zip, and gives its files' names. */
  unzip(zip: Uint8Array, folder = "") {
    const files = unzipSync(zip);
    for (const [name, bytes] of Object.entries(files)) this.write(join(folder, name), bytes);
    return Object.keys(files).sort();
  }

  /** Runs the CLI, which must end with `status`, and gives what it printed. */
  run(args: string[], status = 0) {
    return this.spawn(FRAMEPROOF, args, status);
  }

  /** Runs a command that was copied from a page. */
  paste(command: string) {
    return this.spawn("sh", ["-c", `frameproof() { "$0" "$@"; }\n${command}`, FRAMEPROOF], 0);
  }

  git = (...args: string[]) => this.spawn("git", args, 0);

  commit() {
    this.git("add", ".");
    this.git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-m", "Draw");
  }

  /** Approves `before` as the suite, and leaves `after` in its place. */
  change(before: string, after: string) {
    this.write("suite.txtpb", before);
    this.run(["approve"]);
    this.write("suite.txtpb", after);
  }

  /** Stores a run, and gives its page. */
  publish(daemon: Daemon, { status = 1, flags = [] as string[] } = {}) {
    const args = ["check", "--server", daemon.address, "--publish", "--json", ...flags];
    return (JSON.parse(this.run(args, status)) as ReportJson).url ?? "";
  }

  /** The frames that a check fails now, as CASE/FRAME. */
  failures(flags: string[] = []) {
    const { cases = [] } = JSON.parse(this.run(["check", "--json", ...flags], 1)) as ReportJson;
    return cases.flatMap(({ name = "", frames = [] }) =>
      frames
        .filter(({ comparison }) => comparison?.verdict !== "PASSED")
        .map((frame) => `${name}/${frame.name ?? ""}`),
    );
  }

  digestOf = (name: string) => this.run(["hash", name]).slice(0, 64);

  private spawn(program: string, args: string[], status: number) {
    const ended = spawnSync(program, args, {
      cwd: this.folder,
      encoding: "utf8",
      maxBuffer: 2 ** 28,
    });
    expect(ended.status, `${args.join(" ")}\n${ended.stderr}`).toBe(status);
    return ended.stdout;
  }
}
