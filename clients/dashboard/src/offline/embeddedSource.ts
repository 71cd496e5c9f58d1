import type { ReportJson } from "../api/messages";
import { approvalOfFolder } from "../review/approval";
import { Decisions } from "../review/decisions";
import { isCommitted, itemsOf } from "../review/items";
import type { Source } from "../review/Review";
import { shellPath } from "../text/shell";
import { ReportFolder } from "./ReportFolder";

export type EmbeddedSource = Source & { folder: ReportFolder };

/** Base64 by name. Thousands of these elements would slow every change to the document. */
function takePngs() {
  const pngs = new Map<string, string>();
  for (const element of document.querySelectorAll('script[id^="png-"]')) {
    pngs.set(element.id.slice("png-".length), element.textContent);
    element.remove();
  }
  return pngs;
}

/** Names each image by its digest, where the report has that. Gives each name's path. */
function nameImages({ cases = [] }: ReportJson) {
  const paths = new Map<string, string>();
  function named(path?: string, digest?: string) {
    const name = path && (digest ?? path);
    if (path && name) paths.set(name, path);
    return name;
  }
  for (const { frames = [], baseChanges = [], claims = [] } of cases) {
    for (const frame of [...frames, ...baseChanges]) {
      const { verdict, difference, beforeDigest, afterDigest } = frame.comparison ?? {};
      const isExact = verdict === "PASSED" && !difference;
      frame.actualImage = isExact ? frame.golden : named(frame.actualImage, afterDigest);
      frame.goldenImage = named(frame.goldenImage, beforeDigest);
      named(frame.diffImage);
    }
    for (const { frameImage, earlierImage, diffImage } of claims)
      for (const path of [frameImage, earlierImage, diffImage]) named(path);
  }
  return paths;
}

/** The report that the CLI wrote into this page. */
export async function embeddedSource(): Promise<EmbeddedSource> {
  const element = document.getElementById("report");
  if (!element) throw new Error("this file holds no report");
  const { changes = "", place = "", folder: written = ".", prunable } = element.dataset;
  const report = JSON.parse(element.textContent) as ReportJson;
  report.prunable = prunable !== undefined;
  const folder = new ReportFolder(takePngs(), nameImages(report));
  const found = await folder.locate();
  const from = `--from ${shellPath(found ?? written)} --expect=${changes}`;
  const whence = found
    ? "If the command sees this report's folder under another name, as in a container, change --from."
    : "If this report's folder has moved since the check, give its new place after --from.";
  const items = itemsOf(report);
  const decisions = new Decisions(items);
  const hasGoldens = !!report.goldenFolder || items.some(({ test }) => test.suite);
  const pending = decisions.frames.filter((item) => !isCommitted(item));
  return {
    report,
    items,
    decisions,
    folder,
    place,
    get pictures() {
      return folder.pictures;
    },
    png: (name) => folder.png(name),
    approval: hasGoldens
      ? (accepted) => {
          const { command, notes } = approvalOfFolder(from, report, accepted, pending);
          return { command, notes: [...notes, whence] };
        }
      : undefined,
  };
}
