import { useEffect } from "preact/hooks";
import { grouped } from "../text/words";
import { KeyHint } from "../ui/controls";
import { VERBS, type Decisions } from "./decisions";
import { spelledFrames } from "./sentences";

const MILLISECONDS = 5000;

/** Says that the last decision was stored. */
export function Toast({ decisions, onUndo }: { decisions: Decisions; onUndo: () => void }) {
  const outcome = decisions.unsaved > 0 ? undefined : decisions.outcome;
  useEffect(() => {
    if (!outcome) return;
    const timer = setTimeout(() => decisions.dismiss(outcome), MILLISECONDS);
    return () => clearTimeout(timer);
  }, [decisions, outcome]);

  return (
    <div class={outcome ? "toast" : "unseen"} role="status">
      {outcome && (
        <span>
          {outcome.kind === "undone" ? "Undid the decision on" : VERBS[outcome.decision]}{" "}
          <b>{spelledFrames(outcome.frames)}</b>
          {outcome.left > 0 &&
            `, and left ${grouped(outcome.left)} ${outcome.decision === "ACCEPTED" ? "rejected" : "accepted"}`}
        </span>
      )}
      {outcome?.kind === "decided" && (
        <button type="button" class="quiet" onClick={onUndo}>
          Undo <KeyHint>U</KeyHint>
        </button>
      )}
    </div>
  );
}
