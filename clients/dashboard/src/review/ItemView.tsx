import { sameSize } from "../pixels/geometry";
import type { PictureStore } from "../pixels/store";
import { counted, grouped } from "../text/words";
import { Icon } from "../ui/Icon";
import { Callout } from "../ui/Notice";
import { Badge } from "../ui/Status";
import { useKeys } from "../ui/useKeys";
import type { Subject } from "../viewer/subject";
import { Viewer } from "../viewer/Viewer";
import { DecisionButtons } from "./DecisionButtons";
import { UNDECIDED, type Decisions } from "./decisions";
import { ClaimDetails, FrameDetails } from "./Details";
import { changedPixels, isReviewable, type Case, type Item } from "./items";
import { Placeholder } from "./Placeholder";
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
export function ItemView(props: {
  item: Item;
  selection: Selection;
  pictures: PictureStore;
  decisions: Decisions;
  decidable: boolean;
  historyHref?: (test: Case) => string;
}) {
  const { item, selection, decisions } = props;
  const { test } = item;
  const { subject, loading, error, retry } = useSubject(item, selection.next, props.pictures);
  const doubt = disagreement(item, subject);

  const scrub = (step: number) => () => {
    if (item.kind === "frame") selection.scrub(test.frames[item.position + step]);
  };
  useKeys({ ArrowLeft: scrub(-1), ArrowRight: scrub(1) });

  function openNextUndecided() {
    const open = selection.listed.filter(
      (other) => isReviewable(other) && decisions.of(other) === UNDECIDED,
    );
    selection.open(open.find(({ index }) => index > item.index) ?? open[0]);
  }

  return (
    <main class="item">
      <header>
        <div class="title">
          <Badge status={item.status} />
          <h2>
            {test.name && <span class="faint">{test.name} / </span>}
            {item.name}
          </h2>
        </div>
        {props.decidable && isReviewable(item) && (
          <DecisionButtons
            item={item}
            decisions={decisions}
            seen={!!subject && !doubt}
            onDecided={openNextUndecided}
          />
        )}
        {props.decidable && item.kind === "claim" && item.status === "failed" && (
          <span class="faint">A claim can't be accepted. Mend the scene, or go on with ↓.</span>
        )}
        <p class="explanation" aria-live="polite">
          {explanationOf(item)}
        </p>
        {doubt && <Callout tone="bad">{doubt}</Callout>}
      </header>
      <Viewer
        subject={subject}
        scope={selection.scope}
        placeholder={<Placeholder item={item} loading={loading} error={error} retry={retry} />}
        footer={
          item.kind === "frame" &&
          test.frames.length > 1 && (
            <Scrubber item={item} decisions={decisions} onSelect={selection.scrub} />
          )
        }
        details={
          <>
            {item.kind === "frame" && (
              <FrameDetails item={item} showReview={decisions.isAsLoaded(item)} />
            )}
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
                {props.historyHref && test.name && (
                  <a class="button" href={props.historyHref(test)}>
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
