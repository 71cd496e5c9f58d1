import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { ReportJson } from "../api/messages";
import type { PictureStore } from "../pixels/store";
import { IconButton, KeyHint } from "../ui/controls";
import { Callout, Notice } from "../ui/Notice";
import { useObserved } from "../ui/observable";
import { hrefOf, useHref, type Route } from "../ui/route";
import { Badge, Totals } from "../ui/Status";
import { useKeys } from "../ui/useKeys";
import type { Approval } from "./approval";
import { UNDECIDED, type Decisions } from "./decisions";
import { FinishDialog } from "./FinishDialog";
import { isFailure, type Case, type FrameItem, type Item } from "./items";
import { ItemView } from "./ItemView";
import { KeysDialog } from "./KeysDialog";
import { Progress } from "./Progress";
import { Sidebar } from "./Sidebar";
import { Toast } from "./Toast";
import { useSelection } from "./useSelection";
import "./review.css";

/** A report under review, whether the daemon holds it or the page does. */
export interface Source {
  report: ReportJson;
  items: Item[];
  pictures: PictureStore;
  decisions: Decisions;
  /** Whether closing the page now would lose decisions. */
  hasUnsaved: () => boolean;
  /** Unset if there is nothing to approve frames for. */
  approval?: (accepted: FrameItem[]) => Approval;
  historyHref?: (test: Case) => string;
}

/** A partial run's pass says nothing of the cases that it left out. */
function partOf({ shard, shardCount, filtered }: ReportJson) {
  const parts = [shardCount && `Shard ${shard ?? 0} of ${shardCount}`, filtered && "Filtered"];
  return parts.filter(Boolean).join(", ");
}

export function Review(props: { source: Source; route: Route; heading: ComponentChildren }) {
  const { source, route } = props;
  const { report, items, decisions, approval } = source;
  useObserved(decisions);
  const selection = useSelection(
    items,
    route.query,
    () =>
      items.find((item) => isFailure(item) && decisions.of(item) === UNDECIDED) ??
      items.find(isFailure) ??
      items.find((item) => item.kind === "frame") ??
      items[0],
  );
  useHref(hrefOf(route.path, { item: selection.item?.index }));
  const [dialog, setDialog] = useState<"keys" | "finish">();
  const close = () => setDialog(undefined);
  const failures = useMemo(() => items.filter(isFailure).length, [items]);
  const total = approval ? decisions.frames.length : 0;
  const accepted = decisions.having("ACCEPTED").length;
  const rejected = decisions.having("REJECTED").length;

  const undo = () => void decisions.undo().then(selection.open);
  useKeys({
    j: () => selection.open(selection.next),
    ArrowDown: () => selection.open(selection.next),
    k: () => selection.open(selection.previous),
    ArrowUp: () => selection.open(selection.previous),
    u: undo,
    "Mod+z": undo,
    f: () => total > 0 && setDialog("finish"),
    "?": () => setDialog("keys"),
  });
  useEffect(() => {
    const guard = (event: Event) => source.hasUnsaved() && event.preventDefault();
    addEventListener("beforeunload", guard);
    return () => removeEventListener("beforeunload", guard);
  }, [source]);

  return (
    <div class="review">
      <header class="summary">
        {props.heading}
        <Badge status={report.passed && failures === 0 ? "passed" : "failed"} />
        {partOf(report) && <span class="badge tolerated">{partOf(report)}</span>}
        <Totals totals={report.totals} />
        <span class="spacer" />
        {total > 0 && (
          <>
            <Progress accepted={accepted} rejected={rejected} total={total} />
            <IconButton
              icon="undo"
              label="Undo"
              shortcut="U"
              disabled={!decisions.canUndo}
              onClick={undo}
            />
          </>
        )}
        <IconButton icon="keyboard" label="Keys" shortcut="?" onClick={() => setDialog("keys")} />
        {total > 0 && (
          <button
            type="button"
            class={accepted + rejected === total ? "primary" : ""}
            onClick={() => setDialog("finish")}
          >
            Finish <KeyHint>F</KeyHint>
          </button>
        )}
        {decisions.stale && (
          <Callout tone="bad">
            Someone else has decided on frames of this run. Reload the page to see what approving
            would write.
          </Callout>
        )}
      </header>
      {selection.item ? (
        <>
          <Sidebar items={items} selection={selection} decisions={decisions} />
          <ItemView
            item={selection.item}
            selection={selection}
            pictures={source.pictures}
            decisions={decisions}
            decidable={!!approval}
            historyHref={source.historyHref}
          />
        </>
      ) : (
        <Notice icon="alert" title="Nothing was checked">
          <p>This run has no frames or claims. If it is a shard, merge it with the others.</p>
        </Notice>
      )}
      <Toast decisions={decisions} onUndo={undo} />
      {dialog === "keys" && <KeysDialog onClose={close} />}
      {dialog === "finish" && approval && (
        <FinishDialog
          decisions={decisions}
          otherFailures={failures - total}
          approval={approval}
          onClose={close}
        />
      )}
    </div>
  );
}
