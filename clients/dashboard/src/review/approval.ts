import type { ReportJson, RunJson } from "../api/messages";
import { literalGlob, shellPath, shellWord } from "../text/shell";
import { counted } from "../text/words";
import type { FrameItem } from "./items";

/** How to turn the accepted frames into goldens. */
export interface Approval {
  /** Empty if there is nothing that it could do. */
  command: string;
  notes: string[];
}

const isObsolete = (item: FrameItem) => item.status === "obsolete";

const leftBehind = (count: number, need: string) =>
  `This leaves ${counted(count, "accepted obsolete golden")} in place. Pruning needs ${need}.`;

const COMPLETE_RUN = "a complete run, with no error or failed claim";

export function approvalOfRun(run: RunJson, report: ReportJson, accepted: FrameItem[]): Approval {
  const obsolete = accepted.filter(isObsolete).length;
  const prunes = obsolete > 0 && report.prunable;
  return {
    command: `frameproof approve --server ${shellWord(run.server ?? "ADDR")} --run ${run.id ?? 0}${prunes ? " --prune" : ""}`,
    notes: [
      ...(run.server ? [] : ["Replace ADDR with the address that the run was published to."]),
      "Frames that others accept in this run are written too.",
      ...(obsolete > 0 && !prunes ? [leftBehind(obsolete, COMPLETE_RUN)] : []),
    ],
  };
}

/** `from` is the flags that name the report, quoted for a shell. `frames` are all that can be approved. */
export function approvalOfFolder(
  from: string,
  report: ReportJson,
  accepted: FrameItem[],
  frames: FrameItem[],
): Approval {
  const obsolete = accepted.filter(isObsolete).length;
  const { goldenFolder = "" } = report;
  // --prune takes no filters, so it approves everything.
  if (obsolete > 0 && accepted.length === frames.length && report.prunable) {
    const folder = goldenFolder && `${shellPath(goldenFolder)} `;
    return { command: `frameproof approve ${folder}${from} --prune`, notes: [] };
  }

  const written = accepted.filter((item) => !isObsolete(item));
  const taken = namesOfOthers(frames, new Set(accepted));
  const filtersBySuite = new Map<string, string[]>();
  const notes =
    obsolete > 0 ? [leftBehind(obsolete, `every frame accepted, and ${COMPLETE_RUN}`)] : [];
  for (const { test, name } of written) {
    const path = `${test.name}/${name}`;
    const glob = literalGlob(path);
    if ([path, glob].some((selected) => taken.has(`${test.suite}\0${selected}`))) {
      notes.push(`${path} is left out: its filter would approve another frame too. Rename one.`);
      continue;
    }
    const filters = filtersBySuite.get(test.suite) ?? [];
    filters.push(`--filter=${shellWord(glob)}`);
    filtersBySuite.set(test.suite, filters);
  }
  const commands = [...filtersBySuite].map(([suite, filters]) =>
    [`frameproof approve ${shellPath(goldenFolder || suite)} ${from}`, ...filters].join(" \\\n  "),
  );
  return { command: commands.join(" &&\n"), notes };
}

/** A filter selects a frame by CASE/FRAME or by CASE, and names may hold slashes themselves. */
function namesOfOthers(frames: FrameItem[], accepted: Set<FrameItem>) {
  const others = frames.filter((item) => !accepted.has(item) && !isObsolete(item));
  return new Set(
    others.flatMap(({ test, name }) => [
      `${test.suite}\0${test.name}`,
      `${test.suite}\0${test.name}/${name}`,
    ]),
  );
}
