import type { ClaimResultJson } from "../api/messages";
import { capitalized, counted } from "../text/words";
import type { FrameItem, Item } from "./items";

export const spelledFrames = (frames: FrameItem[]) =>
  frames.length === 1 ? frames[0]?.name : counted(frames.length, "frame");

/** What was found, in words. */
export function explanationOf(item: Item) {
  if (item.kind === "error") return "Some of its frames or claims were not checked.";
  return item.kind === "frame" ? explainFrame(item) : explainClaim(item.claim.result);
}

function explainFrame({ status, committed, frame: { comparison } }: FrameItem) {
  switch (status) {
    case "passed":
      return "Every pixel equals the golden's.";
    case "tolerated":
      return `It passed within its tolerance, but ${comparison?.difference?.explanation ?? "some pixels differ"}.`;
    case "changed":
      return `${capitalized(comparison?.difference?.explanation ?? "it differs from its golden")}.`;
    case "new":
      return committed
        ? "The branch added this golden."
        : "It has no golden. Accept it to make it one.";
    case "obsolete":
      return committed
        ? "The branch removed this golden."
        : "No frame has this golden any more. Accept to let it be removed.";
    default:
      return comparison?.error ?? "Its verdict is one that this page doesn't know.";
  }
}

export const labelOfExample = (result?: ClaimResultJson) =>
  result?.outcome === "MISTAKE" ? "Frame that shows it" : "Counterexample";

export function explainClaim(result: ClaimResultJson = {}) {
  const { holds, passed, unreadable, outcome, reason = "" } = result;
  if (unreadable) return `The claim was not settled: ${reason}.`;
  if (outcome === "GAP") return `The claim left a gap: ${reason}.`;
  if (outcome === "MISTAKE") return `The claim can't be judged: ${reason}.`;
  if (holds) return passed ? "The claim holds." : "The claim holds, but it must fail.";
  return passed ? `The claim fails, as it must: ${reason}.` : `${capitalized(reason)}.`;
}
