import { useState } from "preact/hooks";
import { counted, grouped } from "../text/words";
import { Confirm } from "../ui/Confirm";
import { KeyHint } from "../ui/controls";
import { Icon } from "../ui/Icon";
import { useKeys } from "../ui/useKeys";
import { once, type Decider } from "./decider";
import { DecisionRow } from "./DecisionRow";
import { UNDECIDED, VERBS, type Decision } from "./decisions";
import { isReviewable, type FrameItem } from "./items";

/** Decides on the open frame, or on its case. */
export function DecisionButtons({ item, decider }: { item: FrameItem; decider: Decider }) {
  const { decisions, decide } = decider;
  const [confirming, setConfirming] = useState(false);
  const current = decisions.of(item);
  const mayAccept = decider.allows("ACCEPTED");
  const ofCase = [...item.test.frames, ...item.test.baseChanges].filter(isReviewable);
  const undecided = decider.undecided(ofCase).length;
  const rejected = decisions.having("REJECTED", ofCase).length;

  useKeys({
    a: once(() => decide([item], "ACCEPTED")),
    r: once(() => decide([item], "REJECTED")),
    x: once(() => decide([item], UNDECIDED)),
  });
  const label = (decision: Decision, verb: string) => {
    if (current !== decision) return verb;
    return decisions.isUnsaved(item) ? "Saving…" : VERBS[decision];
  };
  const toggle = (decision: Decision) => () =>
    decide([item], current === decision ? UNDECIDED : decision);

  return (
    <DecisionRow>
      {undecided > 1 && (
        <button
          type="button"
          class="quiet"
          aria-disabled={!mayAccept}
          onClick={() => setConfirming(mayAccept)}
        >
          Accept case…
        </button>
      )}
      <button
        type="button"
        class="reject"
        aria-pressed={current === "REJECTED"}
        aria-disabled={!decisions.mayDecide}
        onClick={toggle("REJECTED")}
      >
        <Icon name="cross" />
        {label("REJECTED", "Reject")} <KeyHint>R</KeyHint>
      </button>
      <button
        type="button"
        class="accept"
        aria-pressed={current === "ACCEPTED"}
        aria-disabled={!decider.allows(current === "ACCEPTED" ? UNDECIDED : "ACCEPTED")}
        onClick={toggle("ACCEPTED")}
      >
        <Icon name="check" />
        {label("ACCEPTED", "Accept")} <KeyHint>A</KeyHint>
      </button>
      {confirming && (
        <Confirm
          title={`Accept ${counted(undecided, "frame")}?`}
          action={`Accept all ${grouped(undecided)}`}
          onConfirm={() => decider.decideRest(ofCase, "ACCEPTED")}
          onClose={() => setConfirming(false)}
        >
          That is every undecided frame of <b>{item.test.name}</b> in the list, whether or not you
          have looked at it. They may have changed in different ways.
          {rejected > 0 && ` It leaves ${grouped(rejected)} rejected.`}
        </Confirm>
      )}
    </DecisionRow>
  );
}
