import type { ReportJson } from "../api/messages";
import { getRun, listDecisions, listReviews, storedPng } from "../api/services";
import { decodePicture } from "../pixels/picture";
import { AbsentPicture, PictureStore } from "../pixels/store";
import { approvalOfRun } from "../review/approval";
import { Decisions } from "../review/decisions";
import { itemsOf } from "../review/items";
import type { Source } from "../review/Review";
import { hrefOf } from "../ui/route";
import { DaemonKeeper } from "./DaemonKeeper";

async function png(digest: string, signal?: AbortSignal) {
  if (!digest) throw new AbsentPicture("The run was stored without it. Publish the run again.");
  return storedPng(digest, signal);
}

const pictures = new PictureStore(async (digest, signal) =>
  decodePicture(await png(digest, signal)),
);

export type StoredSource = Source & { keeper: DaemonKeeper };

/** Loads all of a stored run: a part could hide a failure. */
export async function storedSource(
  id: number,
  signal: AbortSignal,
  onProgress: (frames: number) => void,
): Promise<StoredSource> {
  // First, so that no decision made while the run loads is missed.
  const start = await listReviews({ run: id }, signal);
  const first = await getRun({ run: id }, signal);
  const report: ReportJson = first.report ?? {};
  for (let pageToken = first.nextPageToken; pageToken;) {
    const { cases = [], groups = [] } = report;
    onProgress(cases.reduce((sum, { frames = [] }) => sum + frames.length, 0));
    const page = await getRun({ run: id, pageToken }, signal);
    report.cases = cases.concat(page.report?.cases ?? []);
    report.groups = groups.concat(page.report?.groups ?? []);
    pageToken = page.nextPageToken;
  }
  const items = itemsOf(report);
  const run = first.run ?? {};
  const { project, branch } = run;
  const keeper = new DaemonKeeper(items, start);
  return {
    keeper,
    report,
    items,
    pictures,
    png,
    decisions: new Decisions(items, keeper),
    approval: (accepted) => approvalOfRun(run, report, accepted),
    log: async ({ frame }, signal) =>
      (await listDecisions({ run: id, frame: frame.id }, signal)).decisions ?? [],
    historyHref: ({ suite, name }) =>
      hrefOf("/history", { project, suite, case: name, branch, run: id }),
  };
}
