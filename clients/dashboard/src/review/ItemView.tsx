import { sameSize } from "../pixels/geometry";
import { counted, grouped } from "../text/words";
import { Icon } from "../ui/Icon";
import { Callout } from "../ui/Notice";
import { Badge } from "../ui/Status";
import { useKeys } from "../ui/useKeys";
import { isSealed, type Subject } from "../viewer/subject";
import { Viewer } from "../viewer/Viewer";
import { deciderOf } from "./decider";
import { DecisionButtons } from "./DecisionButtons";
import { DecisionLog } from "./DecisionLog";
import { ClaimDetails, FrameDetails } from "./Details";
import { EarlierReview } from "./EarlierReview";
import { FolderButton } from "./FolderButton";
import { GroupBar } from "./GroupBar";
import { changedPixels, isCommitted, isReviewable, type Item } from "./items";
import { Placeholder } from "./Placeholder";
import type { Source } from "./Review";
import { Scrubber } from "./Scrubber";
import { explanationOf } from "./sentences";
import type { Selection } from "./useSelection";
import { useSubject } from "./useSubject";

/** The viewer counts changed pixels itself, so it can tell if these aren't the pictures judged. */
function disagreement(item: Item, subject: Subject | undefined) {
  if (item.kind !== "frame" || !subject?.before || !subject.changes) return undefined;
  const resized = !sameSize(subject.before.picture, subject.after.picture);
  const found = resized ? subject.size.width * subject.size.height : subject.changes.count;
  if (found === changedPixels(item)) return undefined;
  return `These pictures differ in ${counted(found, "pixel")}, but the report says ${grouped(changedPixels(item))}. Don't trust either: run the check again.`;
}

/** One frame, claim or error: what was found, its pictures, and what can be decided. */
export function ItemView(props: { item: Item; selection: Selection; source: Source }) {
  const { item, selection, source } = props;
  const { decisions } = source;
  const { test } = item;
  const { subject, loading, error, retry } = useSubject(item, selection.next, source.pictures);
  const doubt = disagreement(item, subject);
  const decider = deciderOf(decisions, selection, !!subject && !doubt);
  const change = source.approval && isReviewable(item) ? item : undefined;

  const scrub = (step: number) => () => {
    if (item.kind === "frame") selection.scrub(item.sequence[item.position + step]);
  };
  useKeys({ ArrowLeft: scrub(-1), ArrowRight: scrub(1) });

  return (
    <main class="item">
      <header>
        <div class="title">
          <Badge status={item.status} />
          {isCommitted(item) && <Badge status="committed" />}
          <h2>
            {test.name && <span class="faint">{test.name} / </span>}
            {item.name}
          </h2>
        </div>
        {change && <DecisionButtons item={change} decider={decider} />}
        {source.approval && item.kind === "claim" && item.status === "failed" && (
          <span class="faint">A claim can't be accepted. Mend the scene, or go on with ↓.</span>
        )}
        <p class="explanation" aria-live="polite">
          {explanationOf(item)}
        </p>
        {change?.group && (
          <GroupBar
            group={change.group}
            groups={source.report.groups?.length ?? 0}
            decider={decider}
          />
        )}
        {change && <EarlierReview item={change} decider={decider} />}
        {doubt && <Callout tone="bad">{doubt}</Callout>}
      </header>
      <Viewer
        subject={subject}
        scope={selection.scope}
        placeholder={
          <Placeholder
            item={item}
            loading={loading}
            error={error}
            retry={retry}
            folder={source.folder}
          />
        }
        footer={
          item.kind === "frame" &&
          item.sequence.length > 1 && (
            <Scrubber item={item} decisions={decisions} onSelect={selection.scrub} />
          )
        }
        details={
          <>
            {subject && isSealed(subject) && source.folder && (
              <section>
                <p class="faint">
                  The browser shows these files, but won't let the page read their exact colours, or
                  count the changes again, until you allow it.
                </p>
                <FolderButton folder={source.folder} />
              </section>
            )}
            {change && source.log && (
              <DecisionLog item={change} last={decisions.reviewOf(change)} load={source.log} />
            )}
            {item.kind === "frame" && <FrameDetails item={item} />}
            {item.kind === "claim" && <ClaimDetails item={item} />}
            {test.suite && (
              <section>
                <h3>Suite</h3>
                <p class="path">{test.suite}</p>
                {test.warnings.map((warning) => (
                  <Callout key={warning} tone="warn">
                    {warning}
                  </Callout>
                ))}
                {source.historyHref && test.name && (
                  <a class="button" href={source.historyHref(test)}>
                    <Icon name="history" /> History of this case
                  </a>
                )}
              </section>
            )}
          </>
        }
      />
    </main>
  );
}
