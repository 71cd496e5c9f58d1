import type * as pb from "../api/messages";
import type { Status } from "../ui/Status";

export interface Case {
  suite: string;
  name: string;
  warnings: string[];
  frames: FrameItem[];
  baseChanges: FrameItem[];
}

/** Changes that have the same causes. */
export interface Group {
  /** Its place among the report's groups, from 1. */
  number: number;
  words: string;
  frames: FrameItem[];
}

interface BaseItem {
  /** Its place among the report's items. */
  index: number;
  test: Case;
  name: string;
  status: Status;
}
export interface FrameItem extends BaseItem {
  kind: "frame";
  frame: pb.FrameReportJson;
  /** Whether it is a base change: a golden that the branch has changed, added or removed. */
  committed: boolean;
  /** The case's frames or its base changes, and its place among them. */
  sequence: FrameItem[];
  position: number;
  group?: Group;
}
export interface ClaimItem extends BaseItem {
  kind: "claim";
  claim: pb.ClaimReportJson;
}
export interface ErrorItem extends BaseItem {
  kind: "error";
  error: string;
}
/** One thing that a run found. */
export type Item = FrameItem | ClaimItem | ErrorItem;

export const isCommitted = (item: Item) => item.kind === "frame" && item.committed;

export const isFailure = (item: Item) =>
  item.status !== "passed" && item.status !== "tolerated" && !isCommitted(item);

export const isReviewable = (item: Item): item is FrameItem =>
  item.status === "changed" || item.status === "new" || item.status === "obsolete";

export const changedPixels = ({ frame }: FrameItem) =>
  frame.comparison?.difference?.changedPixels ?? 0;

export const groupOf = (item: Item) => (item.kind === "frame" ? item.group : undefined);

/** The earlier run whose decision it came with. */
export const carriedFrom = (item: Item) =>
  item.kind === "frame" ? item.frame.review?.carriedFrom : undefined;

/** The earlier run in which its cause was accepted, if it came with no decision. */
export const seenIn = (item: Item) =>
  item.kind === "frame" ? item.frame.review?.seenIn : undefined;

/** Lists a report's findings. A case may go on in the next entry, as it does across pages. */
export function itemsOf(report: pb.ReportJson): Item[] {
  const groups = new Map<string | undefined, Group>(
    report.groups?.map(({ id, words = "" }, i) => [id, { number: i + 1, words, frames: [] }]),
  );
  const items: Item[] = [];
  function addFrame(test: Case, frame: pb.FrameReportJson, committed: boolean) {
    const sequence = committed ? test.baseChanges : test.frames;
    const item: FrameItem = {
      kind: "frame",
      index: items.length,
      test,
      name: frame.name ?? "",
      status: statusOfFrame(frame.comparison),
      frame,
      committed,
      sequence,
      position: sequence.length,
      group: groups.get(frame.group),
    };
    items.push(item);
    sequence.push(item);
    if (isReviewable(item)) item.group?.frames.push(item);
  }

  let test: Case | undefined;
  for (const entry of report.cases ?? []) {
    const { suite = "", name = "", warnings = [], error, claims = [] } = entry;
    if (test?.suite !== suite || test.name !== name)
      test = { suite, name, warnings, frames: [], baseChanges: [] };
    if (error) {
      const title = name ? "The case didn't finish" : "The suite didn't run";
      items.push({ kind: "error", index: items.length, test, name: title, status: "error", error });
    }
    for (const claim of claims) {
      const [name, status] = [claim.result?.name ?? "", statusOfClaim(claim.result)];
      items.push({ kind: "claim", index: items.length, test, name, status, claim });
    }
    for (const frame of entry.frames ?? []) addFrame(test, frame, false);
    for (const frame of entry.baseChanges ?? []) addFrame(test, frame, true);
  }
  return items;
}

function statusOfClaim(result?: pb.ClaimResultJson): Status {
  if (result?.unreadable) return "unreadable";
  return result?.passed ? "passed" : "failed";
}

function statusOfFrame(comparison?: pb.ComparisonJson): Status {
  switch (comparison?.verdict) {
    case "PASSED":
      return comparison.difference ? "tolerated" : "passed";
    case "CHANGED":
      return "changed";
    case "NEW":
      return "new";
    case "OBSOLETE":
      return "obsolete";
    // A verdict that this page doesn't know is no pass.
    default:
      return "unreadable";
  }
}
