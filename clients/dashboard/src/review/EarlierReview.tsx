import { grouped } from "../text/words";
import { KeyHint } from "../ui/controls";
import { Time } from "../ui/Time";
import { useKeys } from "../ui/useKeys";
import { once, type Decider } from "./decider";
import { DecisionRow } from "./DecisionRow";
import { UNDECIDED, VERBS } from "./decisions";
import { seenIn, type FrameItem } from "./items";
import { RunLink } from "./RunLink";

/** What an earlier run's review says of the open frame, if anything. */
export function EarlierReview({ item, decider }: { item: FrameItem; decider: Decider }) {
  const { decisions } = decider;
  const { decision = UNDECIDED, author, time, carriedFrom } = decisions.reviewOf(item);
  const run = decisions.of(item) === UNDECIDED && seenIn(item);
  const seen = decisions.frames.filter(seenIn);
  const accept = () => run && decider.decideRest(seen, "ACCEPTED");
  useKeys({ s: once(accept) });

  if (carriedFrom && decision !== UNDECIDED && !decisions.isUnsaved(item)) {
    return (
      <p class="strip">
        <span>
          <b>Carried over:</b> these very pixels were {VERBS[decision].toLowerCase()}{" "}
          {author && `by ${author} `}in <RunLink id={carriedFrom} />, <Time seconds={time} />.
        </span>
      </p>
    );
  }
  if (!run) return null;
  return (
    <div class="strip">
      <p>
        <b>Already seen:</b> the same cause was accepted in <RunLink id={run} />, on other pixels.
      </p>
      <DecisionRow>
        <button type="button" aria-disabled={!decider.allows("ACCEPTED")} onClick={accept}>
          Accept {grouped(decider.undecided(seen).length)} already seen <KeyHint>S</KeyHint>
        </button>
      </DecisionRow>
    </div>
  );
}
