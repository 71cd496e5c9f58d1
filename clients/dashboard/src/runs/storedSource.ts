import type { ReportJson, RunJson } from "../api/messages";
import { getRun, reviewFrames, storedPng } from "../api/services";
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

/** Loads all of a stored run: a part could hide a failure. */
export async function storedSource(
  id: number,
  signal: AbortSignal,
  onProgress: (frames: number) => void,
): Promise<Source & { run: RunJson }> {
  const first = await getRun({ run: id }, signal);
  const report: ReportJson = first.report ?? {};
  let cases = report.cases ?? [];
  for (let pageToken = first.nextPageToken; pageToken;) {
    onProgress(cases.reduce((sum, { frames = [] }) => sum + frames.length, 0));
    const page = await getRun({ run: id, pageToken }, signal);
    cases = cases.concat(page.report?.cases ?? []);
    pageToken = page.nextPageToken;
  }
  const items = itemsOf(cases);
  const decisions = new Decisions(items, (batch, known) => store(id, batch, known));
  return {
    run: first.run ?? {},
    report,
    items,
    pictures,
    decisions,
    hasUnsaved: () => decisions.saving,
    approval: (accepted) => approvalOfRun(first.run ?? {}, report, accepted),
    historyHref: ({ suite, name }) => hrefOf("/history", { suite, case: name, run: id }),
  };
}

async function store(id: number, batch: Batch, known: Batch): Promise<Receipt> {
  const decisions = [...batch].map(([item, decision]) => ({
    frame: item.frame.id,
    decision,
    expected: known.get(item),
  }));
  const { run, undo = [] } = await reviewFrames({ run: id, decisions });
  const was = new Map(undo.map(({ frame, decision }) => [frame, decision]));
  return {
    before: new Map([...batch.keys()].map((item) => [item, was.get(item.frame.id) ?? UNDECIDED])),
    accepted: run?.accepted ?? 0,
    rejected: run?.rejected ?? 0,
  };
}
