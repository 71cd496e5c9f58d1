import { UNDECIDED, type Decision, type Decisions } from "./decisions";
import { isReviewable, type FrameItem } from "./items";
import type { Selection } from "./useSelection";

/** Makes decisions from the open frame, and moves on. Nothing is accepted unless it is `onShow`. */
export function deciderOf(decisions: Decisions, selection: Selection, onShow: boolean) {
  const allows = (decision: Decision) => decisions.mayDecide && (onShow || decision !== "ACCEPTED");
  /** A decision on many frames takes only those that are listed. */
  const listed = (frames: FrameItem[]) => frames.filter(selection.isListed);

  function decide(frames: FrameItem[], decision: Decision, left = 0) {
    if (!allows(decision)) return;
    decisions.decide(frames, decision, left);
    if (decision === UNDECIDED) return;
    selection.openNext((item) => isReviewable(item) && decisions.of(item) === UNDECIDED);
  }

  const undecided = (frames: FrameItem[]) => decisions.having(UNDECIDED, listed(frames));
  return {
    decisions,
    allows,
    decide,
    listed,
    undecided,
    /** Never overrules a decision. */
    decideRest(frames: FrameItem[], decision: Decision) {
      decide(undecided(frames), decision, decisions.against(decision, frames).length);
    },
  };
}

export type Decider = ReturnType<typeof deciderOf>;

/** A key that is held down decides once. */
export const once = (action: () => void) => (event: KeyboardEvent) => {
  if (!event.repeat) action();
};
