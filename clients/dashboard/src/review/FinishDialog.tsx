import type { ComponentChildren } from "preact";
import { useCallback } from "preact/hooks";
import { counted, grouped } from "../text/words";
import { Command } from "../ui/Command";
import { Dialog } from "../ui/Dialog";
import { Callout } from "../ui/Notice";
import { useLoad } from "../ui/useLoad";
import type { Approval } from "./approval";
import { UNDECIDED } from "./decisions";
import { isCommitted, type FrameItem } from "./items";
import type { Source } from "./Review";
import { ZipOffer } from "./ZipOffer";

export function FinishDialog(props: {
  source: Source;
  /** How many failures there are that no decision can mend. */
  otherFailures: number;
  approval: (accepted: FrameItem[]) => Approval;
  gate?: ComponentChildren;
  onClose: () => void;
}) {
  const { source, otherFailures } = props;
  const { decisions } = source;
  const refreshed = useLoad(useCallback(() => decisions.refresh().then(() => true), [decisions]));
  const isCurrent = !!refreshed.value && decisions.unsaved === 0 && !decisions.staleFor;
  const pending = decisions.frames.filter((item) => !isCommitted(item));
  const committed = decisions.frames.length - pending.length;
  const accepted = decisions.having("ACCEPTED", pending);
  const { command, notes } = props.approval(accepted);
  const tally = {
    accepted: decisions.having("ACCEPTED").length,
    rejected: decisions.having("REJECTED").length,
    undecided: decisions.having(UNDECIDED).length,
  };
  return (
    <Dialog
      title={pending.length > 0 ? "Write the accepted frames" : "Nothing to write"}
      onClose={props.onClose}
    >
      <div class="tally">
        {Object.entries(tally).map(([word, count]) => (
          <p key={word} class={count > 0 ? word : ""}>
            <b>{grouped(count)}</b> {word}
          </p>
        ))}
      </div>
      {committed > 0 && (
        <p>
          {counted(committed, "change")} {committed === 1 ? "is" : "are"} already committed, so a
          decision is all that is needed.{" "}
          {props.gate ?? "This report stores none: for the merge gate, review a published run."}
        </p>
      )}
      {pending.length > 0 && accepted.length === 0 && (
        <p>No frame is accepted for writing yet. Press A on each one that is right.</p>
      )}
      {isCurrent && accepted.length > 0 && (
        <>
          {command && (
            <>
              <p>
                Run this where the check ran, then commit the goldens. It refuses any that has
                changed since.
              </p>
              <Command label="Approve command" text={command} />
            </>
          )}
          {notes.map((note) => (
            <p key={note} class="faint">
              {note}
            </p>
          ))}
          <ZipOffer accepted={accepted} source={source} />
        </>
      )}
      {!isCurrent && (
        <Callout tone="warn">
          {decisions.unsaved > 0
            ? "Wait: some decisions are still being saved."
            : "Wait: the daemon has yet to say what others have decided."}
        </Callout>
      )}
      {otherFailures > 0 && (
        <Callout tone="warn">
          Whatever you accept, {counted(otherFailures, "failure")} will remain: approving can't mend
          a claim, an error or an unreadable file.
        </Callout>
      )}
    </Dialog>
  );
}
