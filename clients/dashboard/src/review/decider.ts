import { UNDECIDED, type Decision, type Decisions } from "./decisions";
import { isReviewable, type FrameItem } from "./items";
import type { Selection } from "./useSelection";

/** Makes decisions from the open frame, and moves on. Nothing is accepted unless it is `onShow`. */
export function deciderOf(decisions: Decisions, selection: Selection, onShow: boolean) {
  const allows = (decision: Decision) => onShow || decision !== "ACCEPTED";

  function decide(frames: FrameItem[], decision: Decision, left = 0) {
    if (!allows(decision)) return;
    decisions.decide(frames, decision, left);
    if (decision === UNDECIDED) return;
    selection.openNext((item) => isReviewable(item) && decisions.of(item) === UNDECIDED);
  }

  return {
    decisions,
    allows,
    decide,
    /** Never overrules a decision. */
    decideRest(frames: FrameItem[], decision: Decision) {
      const left = decisions.against(decision, frames).length;
      decide(decisions.having(UNDECIDED, frames), decision, left);
    },
  };
}

export type Decider = ReturnType<typeof deciderOf>;

/** A key that is held down decides once. */
export const once = (action: () => void) => (event: KeyboardEvent) => {
  if (!event.repeat) action();
};
