import { useState } from "preact/hooks";
import { counted, grouped } from "../text/words";
import { Confirm } from "../ui/Confirm";
import { KeyHint } from "../ui/controls";
import { useKeys } from "../ui/useKeys";
import { once, type Decider } from "./decider";
import { DecisionRow } from "./DecisionRow";
import type { Decision } from "./decisions";
import type { Group } from "./items";

export const GroupWords = ({ group }: { group: Group }) => (
  <span title={group.words}>
    <b>{counted(group.frames.length, "frame")}:</b> {group.words}
  </span>
);

/** The open frame's group, and the decisions on all of it. */
export function GroupBar(props: { group: Group; groups: number; decider: Decider }) {
  const { group, decider } = props;
  const { decisions } = decider;
  const [overruling, setOverruling] = useState<Decision>();
  const undecided = decider.undecided(group.frames).length;
  const listed = decider.listed(group.frames);
  const hidden = group.frames.length - listed.length;
  const against = (decision: Decision) => decisions.against(decision, listed);

  function decide(decision: Decision) {
    if (undecided > 0 || against(decision).length === 0) decider.decideRest(group.frames, decision);
    else if (decider.allows(decision)) setOverruling(decision);
  }
  useKeys({ A: once(() => decide("ACCEPTED")), R: once(() => decide("REJECTED")) });

  const button = (decision: Decision, verb: string, key: string) => (
    <button
      type="button"
      aria-disabled={!decider.allows(decision) || undecided + against(decision).length === 0}
      onClick={() => decide(decision)}
    >
      {verb} {undecided > 0 ? grouped(undecided) : "group…"} <KeyHint>{key}</KeyHint>
    </button>
  );

  return (
    <div class="strip" role="group" aria-label="Group">
      <p>
        <span class="faint">
          Group {grouped(group.number)} of {grouped(props.groups)} ·{" "}
        </span>
        <GroupWords group={group} />
        {hidden > 0 && <span class="faint"> · {grouped(hidden)} not listed, and left alone</span>}
      </p>
      <DecisionRow>
        {button("REJECTED", "Reject", "⇧R")}
        {button("ACCEPTED", "Accept", "⇧A")}
      </DecisionRow>
      {overruling && (
        <Confirm
          title={`Overrule ${counted(against(overruling).length, overruling === "ACCEPTED" ? "rejection" : "acceptance")}?`}
          action="Overrule"
          onConfirm={() => decider.decide(against(overruling), overruling)}
          onClose={() => setOverruling(undefined)}
        >
          Every listed frame of this group has been decided. This makes them all{" "}
          {overruling.toLowerCase()}.
        </Confirm>
      )}
    </div>
  );
}
