import { useMemo, useState } from "preact/hooks";
import { counted, grouped } from "../text/words";
import { KeyHint } from "../ui/controls";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { useKeys } from "../ui/useKeys";
import { UNDECIDED, type Decision, type Decisions } from "./decisions";
import { isReviewable, type FrameItem } from "./items";
import { withSameChange } from "./sameChange";

export function DecisionButtons(props: {
  item: FrameItem;
  decisions: Decisions;
  /** Whether its pictures are on show. A frame can't be accepted unseen. */
  seen: boolean;
  onDecided: () => void;
}) {
  const { item, decisions, seen } = props;
  const [confirming, setConfirming] = useState(false);
  const current = decisions.of(item);
  // A decision on many frames never overrules one that was made on another frame.
  const isOpen = (other: FrameItem) => other !== item && decisions.of(other) === UNDECIDED;
  const alike = useMemo(() => withSameChange(item, decisions.frames), [item, decisions]);
  const same = [item, ...alike.filter(isOpen)];
  const ofCase = item.test.frames
    .filter(isReviewable)
    .filter((other) => (other === item ? current === UNDECIDED : isOpen(other)));

  function decide(frames: FrameItem[], decision: Decision) {
    if (decision === "ACCEPTED" && !seen) return;
    decisions.decide(frames, decision);
    if (decision !== UNDECIDED) props.onDecided();
  }
  // A key that is held down decides once.
  const key = (frames: FrameItem[], decision: Decision) => (event: KeyboardEvent) => {
    if (!event.repeat) decide(frames, decision);
  };
  useKeys({
    a: key([item], "ACCEPTED"),
    A: key(same, "ACCEPTED"),
    r: key([item], "REJECTED"),
    R: key(same, "REJECTED"),
    x: key([item], UNDECIDED),
  });
  const toggle = (decision: Decision) => () =>
    decide([item], current === decision ? UNDECIDED : decision);

  return (
    <div
      class="decide"
      // The next frame takes this one's place at once, so a second click would fall on it.
      onClickCapture={(event) => event.detail > 1 && event.stopPropagation()}
      onKeyDown={(event) => event.repeat && event.key === "Enter" && event.preventDefault()}
    >
      {ofCase.length > 1 && (
        <button
          type="button"
          class="quiet"
          aria-disabled={!seen}
          onClick={() => setConfirming(seen)}
        >
          Accept case…
        </button>
      )}
      {same.length > 1 && (
        <button type="button" aria-disabled={!seen} onClick={() => decide(same, "ACCEPTED")}>
          Accept {grouped(same.length)} with this change <KeyHint>⇧A</KeyHint>
        </button>
      )}
      <button
        type="button"
        class="reject"
        aria-pressed={current === "REJECTED"}
        onClick={toggle("REJECTED")}
      >
        <Icon name="cross" />
        {current === "REJECTED" ? "Rejected" : "Reject"} <KeyHint>R</KeyHint>
      </button>
      <button
        type="button"
        class="accept"
        aria-pressed={current === "ACCEPTED"}
        aria-disabled={!seen && current !== "ACCEPTED"}
        onClick={toggle("ACCEPTED")}
      >
        <Icon name="check" />
        {current === "ACCEPTED" ? "Accepted" : "Accept"} <KeyHint>A</KeyHint>
      </button>
      {confirming && (
        <Dialog
          title={`Accept ${counted(ofCase.length, "frame")}?`}
          onClose={() => setConfirming(false)}
        >
          <p>
            That is every undecided frame of <b>{item.test.name}</b>, whether or not you have looked
            at it. They may have changed in different ways.
          </p>
          <div class="actions">
            <button type="button" onClick={() => setConfirming(false)}>
              Cancel
            </button>
            <button
              type="button"
              class="primary"
              onClick={() => {
                setConfirming(false);
                decide(ofCase, "ACCEPTED");
              }}
            >
              Accept all {grouped(ofCase.length)}
            </button>
          </div>
        </Dialog>
      )}
    </div>
  );
}
