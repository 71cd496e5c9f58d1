import type { ReportJson, RunJson } from "../api/messages";
import { getRun, listDecisions, reviewFrames, storedPng } from "../api/services";
import { AbsentPicture, PictureStore } from "../pixels/store";
import { approvalOfRun } from "../review/approval";
import { Decisions, UNDECIDED, type Batch, type Receipt } from "../review/decisions";
import { itemsOf } from "../review/items";
import type { Source } from "../review/Review";
import { hrefOf } from "../ui/route";

const pictures = new PictureStore((digest, signal) =>
  digest
    ? storedPng(digest, signal)
    : Promise.reject(new AbsentPicture("The run was stored without it. Publish the run again.")),
);

/** `run` is as the daemon last gave it. */
export type StoredSource = Source & { run: RunJson };

/** Loads all of a stored run: a part could hide a failure. */
export async function storedSource(
  id: number,
  signal: AbortSignal,
  onProgress: (frames: number) => void,
): Promise<StoredSource> {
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
  const source: StoredSource = {
    run,
    report,
    items,
    pictures,
    decisions: new Decisions(items, (batch, known) => store(source, batch, known)),
    hasUnsaved: () => source.decisions.saving,
    approval: (accepted) => approvalOfRun(run, report, accepted),
    log: async ({ frame }, signal) =>
      (await listDecisions({ run: id, frame: frame.id }, signal)).decisions ?? [],
    historyHref: ({ suite, name }) =>
      hrefOf("/history", { project, suite, case: name, branch, run: id }),
  };
  return source;
}

async function store(source: StoredSource, batch: Batch, known: Batch): Promise<Receipt> {
  const decisions = [...batch].map(([item, decision]) => ({
    frame: item.frame.id,
    decision,
    expected: known.get(item),
  }));
  const { run = {}, undo = [] } = await reviewFrames({ run: source.run.id, decisions });
  source.run = run;
  const was = new Map(undo.map(({ frame, decision }) => [frame, decision]));
  return {
    before: new Map([...batch.keys()].map((item) => [item, was.get(item.frame.id) ?? UNDECIDED])),
    accepted: run.accepted ?? 0,
    rejected: run.rejected ?? 0,
  };
}
