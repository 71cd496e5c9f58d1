import { counted } from "../text/words";
import { Icon } from "../ui/Icon";
import { carriedFrom, seenIn, type FrameItem } from "./items";
import { RunLink } from "./RunLink";

/** How much of a run earlier reviews had settled when it was loaded, and how much is new. */
export function SinceLastReview({ changes }: { changes: FrameItem[] }) {
  const carried = changes.filter(carriedFrom);
  const seen = changes.filter(seenIn).length;
  if (carried.length + seen === 0) return null;
  const fresh = changes.length - carried.length - seen;
  const rejected = carried.filter(({ frame }) => frame.review?.decision === "REJECTED").length;
  const [run, ...otherRuns] = new Set(carried.map(carriedFrom));
  return (
    <p class="since" role="note" aria-label="Since the last review">
      <Icon name="history" />
      <span>
        <b>{fresh > 0 ? counted(fresh, "new change") : "No new change"} since the last review.</b>{" "}
        {run && (
          <>
            {counted(carried.length, "decision")} carried over from{" "}
            {otherRuns.length > 0 ? "earlier runs" : <RunLink id={run} />}
            {rejected > 0 && `, including ${counted(rejected, "rejection")}`}.{" "}
          </>
        )}
        {seen > 0 && `${counted(seen, "change")} already seen, on other pixels.`}
      </span>
    </p>
  );
}
