import type { ReviewJson } from "../api/messages";
import { capitalized, counted, messageOf } from "../text/words";
import { IconButton } from "../ui/controls";
import { Callout } from "../ui/Notice";
import { UNDECIDED, VERBS, type Decisions, type Problem } from "./decisions";
import type { FrameItem } from "./items";
import { spelledFrames } from "./sentences";

const MOST_NAMED = 3;

const whatBefell = ([{ test, name }, { author, decision = UNDECIDED }]: [FrameItem, ReviewJson]) =>
  `${author ?? "someone else"} ${VERBS[decision].toLowerCase()} ${test.name} / ${name}`;

function Words({ problem: { kind, frames, error } }: { problem: Problem }) {
  if (error !== undefined) {
    return (
      <>
        <b>
          {kind === "undone" ? "Undoing the" : "The"} decision on{" "}
          {spelledFrames([...frames.keys()])} wasn't saved.
        </b>{" "}
        {capitalized(messageOf(error))}
      </>
    );
  }
  const named = [...frames].slice(0, MOST_NAMED).map(whatBefell).join("; ");
  return (
    <>
      <b>
        {kind === "undone" ? "Undo" : "Your decision"} skipped {counted(frames.size, "frame")}:
      </b>{" "}
      {named}
      {frames.size > MOST_NAMED && `; and ${counted(frames.size - MOST_NAMED, "other")}`}.
    </>
  );
}

/** The decisions that weren't stored, and why. */
export const Problems = ({ decisions }: { decisions: Decisions }) => (
  <>
    {decisions.problems.map((problem, i) => (
      <Callout
        key={i}
        tone="bad"
        action={
          <IconButton icon="cross" label="Dismiss" onClick={() => decisions.dismiss(problem)} />
        }
      >
        <Words problem={problem} />
      </Callout>
    ))}
  </>
);
