import { useEffect } from "preact/hooks";
import { hasCode } from "../api/http";
import { token } from "../api/token";
import { capitalized, counted, grouped, messageOf } from "../text/words";
import { IconButton, KeyHint } from "../ui/controls";
import { UNDECIDED, VERBS, type Batch, type Decisions } from "./decisions";

const MILLISECONDS = 5000;

const framesOf = (batch: Batch) =>
  batch.size === 1 ? [...batch.keys()][0]?.name : counted(batch.size, "frame");

/** Says what became of the last decision. */
export function Toast({ decisions, onUndo }: { decisions: Decisions; onUndo: () => void }) {
  const { outcome } = decisions;
  useEffect(() => {
    if (!outcome || outcome.kind === "lost") return;
    const timer = setTimeout(() => decisions.dismiss(), MILLISECONDS);
    return () => clearTimeout(timer);
  }, [decisions, outcome]);

  if (outcome?.kind === "lost") {
    const readOnly = hasCode(outcome.error, "permission_denied");
    return (
      <div class="toast lost" role="alert">
        <span>
          <b>The decision on {framesOf(outcome.batch)} wasn't saved.</b>{" "}
          {capitalized(messageOf(outcome.error))}
        </span>
        {readOnly && (
          <button
            type="button"
            onClick={() => {
              decisions.dismiss();
              token.ask("another");
            }}
          >
            Use another token
          </button>
        )}
        <IconButton icon="cross" label="Dismiss" onClick={() => decisions.dismiss()} />
      </div>
    );
  }
  const [decision = UNDECIDED] = outcome?.batch.values() ?? [];
  return (
    <div class={outcome ? "toast" : "unseen"} role="status">
      {outcome && (
        <span>
          {outcome.kind === "undone" ? "Undid the decision on" : VERBS[decision]}{" "}
          <b>{framesOf(outcome.batch)}</b>
          {outcome.kind === "decided" &&
            outcome.left > 0 &&
            `, and left ${grouped(outcome.left)} ${decision === "ACCEPTED" ? "rejected" : "accepted"}`}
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
