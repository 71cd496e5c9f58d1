import type * as pb from "../api/messages";
import type { Status } from "../ui/Status";

export interface Case {
  suite: string;
  name: string;
  warnings: string[];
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
  /** Its place among the case's frames. */
  position: number;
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

export const isFailure = ({ status }: Item) => status !== "passed" && status !== "tolerated";

export const isReviewable = (item: Item): item is FrameItem =>
  item.status === "changed" || item.status === "new" || item.status === "obsolete";

export const changedPixels = ({ frame }: FrameItem) =>
  frame.comparison?.difference?.changedPixels ?? 0;

/** Lists a report's findings. A case may go on in the next entry, as it does across pages. */
export function itemsOf(cases: pb.CaseReportJson[]): Item[] {
  const items: Item[] = [];
  let test: Case | undefined;
  for (const { suite = "", name = "", warnings = [], error, claims = [], frames = [] } of cases) {
    if (test?.suite !== suite || test.name !== name) test = { suite, name, warnings, frames: [] };
    if (error) {
      const title = name ? "The case didn't finish" : "The suite didn't run";
      items.push({ kind: "error", index: items.length, test, name: title, status: "error", error });
    }
    for (const claim of claims) {
      const [name, status] = [claim.result?.name ?? "", statusOfClaim(claim.result)];
      items.push({ kind: "claim", index: items.length, test, name, status, claim });
    }
    for (const frame of frames) {
      const item: FrameItem = {
        kind: "frame",
        index: items.length,
        test,
        name: frame.name ?? "",
        status: statusOfFrame(frame.comparison),
        frame,
        position: test.frames.length,
      };
      items.push(item);
      test.frames.push(item);
    }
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
