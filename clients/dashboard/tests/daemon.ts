import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { FRAMEPROOFD } from "./project";

export interface Daemon {
  /** For gRPC. */
  address: string;
  url: string;
  signal: (name: NodeJS.Signals) => void;
  stop: () => Promise<void>;
}

export async function startDaemon(flags: string[]): Promise<Daemon> {
  const ports = ["--listen", "127.0.0.1:0", "--http", "127.0.0.1:0"];
  const child = spawn(FRAMEPROOFD, [...ports, "--quiet", ...flags], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(child, "exit");
  const stop = async () => {
    child.kill("SIGKILL");
    await ended;
  };
  let address = "";
  for await (const line of createInterface(child.stdout)) {
    address = /listening on (\S+)/.exec(line)?.[1] ?? address;
    const url = /dashboard at (\S+)/.exec(line)?.[1];
    if (url) return { address, url, stop, signal: (name) => void child.kill(name) };
  }
  throw new Error("the daemon ended before it served the dashboard");
}
