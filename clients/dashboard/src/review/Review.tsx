import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { ReportJson } from "../api/messages";
import type { PictureStore } from "../pixels/store";
import { IconButton, KeyHint } from "../ui/controls";
import { Notice } from "../ui/Notice";
import { useObserved } from "../ui/observable";
import { hrefOf, useHref, type Route } from "../ui/route";
import { Badge, Totals } from "../ui/Status";
import { useKeys } from "../ui/useKeys";
import type { Approval } from "./approval";
import type { LoadLog } from "./DecisionLog";
import type { Decisions } from "./decisions";
import { queryOfFilters } from "./filters";
import { FinishDialog } from "./FinishDialog";
import type { Folder } from "./FolderButton";
import {
  groupOf,
  isCommitted,
  isFailure,
  isReviewable,
  type Case,
  type FrameItem,
  type Item,
} from "./items";
import { ItemView } from "./ItemView";
import { KeysDialog } from "./KeysDialog";
import { Problems } from "./Problems";
import { Progress } from "./Progress";
import { Sidebar } from "./Sidebar";
import { SinceLastReview } from "./SinceLastReview";
import { Toast } from "./Toast";
import { useSelection } from "./useSelection";
import "./review.css";

/** A report under review, whether the daemon holds it or the page does. */
export interface Source {
  report: ReportJson;
  items: Item[];
  pictures: PictureStore;
  /** A picture's file, if the page may read it. */
  png: (name: string) => Promise<Uint8Array<ArrayBuffer> | undefined>;
  /** The folder that the report's paths are from, as a path from the top of the repository. */
  place?: string;
  folder?: Folder;
  decisions: Decisions;
  /** Unset if there is nothing to approve frames for. */
  approval?: (accepted: FrameItem[]) => Approval;
  /** Unset if decisions aren't stored. */
  log?: LoadLog;
  historyHref?: (test: Case) => string;
}

/** A partial run's pass says nothing of the cases that it left out. */
function partOf({ shard, shardCount, filtered }: ReportJson) {
  const parts = [shardCount && `Shard ${shard ?? 0} of ${shardCount}`, filtered && "Filtered"];
  return parts.filter(Boolean).join(", ");
}

export function Review(props: {
  source: Source;
  route: Route;
  heading: ComponentChildren;
  /** The state of a stored run's merge gate. */
  gate?: ComponentChildren;
  notices?: ComponentChildren;
}) {
  const { source, route } = props;
  const { report, items, decisions, approval } = source;
  useObserved(decisions);
  const selection = useSelection(items, route.query, decisions);
  useHref(
    hrefOf(route.path, { ...queryOfFilters(selection.filters), item: selection.item?.index }),
  );
  const [dialog, setDialog] = useState<"keys" | "finish">();
  const close = () => setDialog(undefined);
  const failures = useMemo(() => items.filter(isFailure), [items]);
  const total = approval ? decisions.frames.length : 0;
  const accepted = decisions.having("ACCEPTED").length;
  const rejected = decisions.having("REJECTED").length;

  const undo = () => {
    selection.open(decisions.undo());
  };
  const group = selection.item && groupOf(selection.item);
  useKeys({
    j: () => selection.open(selection.next),
    ArrowDown: () => selection.open(selection.next),
    k: () => selection.open(selection.previous),
    ArrowUp: () => selection.open(selection.previous),
    J: () => selection.openNext((item) => (groupOf(item) ?? group) !== group),
    c: () => selection.openCase(1),
    C: () => selection.openCase(-1),
    u: undo,
    "Mod+z": undo,
    f: () => total > 0 && setDialog("finish"),
    "?": () => setDialog("keys"),
  });

  return (
    <div class="review">
      <header class="summary">
        {props.heading}
        <Badge status={report.passed && failures.length === 0 ? "passed" : "failed"} />
        {partOf(report) && <span class="badge tolerated">{partOf(report)}</span>}
        {report.variant && <span class="badge tolerated">Variant {report.variant}</span>}
        <Totals totals={report.totals} committed={decisions.frames.filter(isCommitted).length} />
        {props.gate}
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
        <SinceLastReview changes={decisions.frames} />
        {props.notices}
        <Problems decisions={decisions} />
      </header>
      {selection.item ? (
        <>
          <Sidebar items={items} selection={selection} decisions={decisions} />
          <ItemView item={selection.item} selection={selection} source={source} />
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
          source={source}
          otherFailures={failures.filter((item) => !isReviewable(item)).length}
          gate={props.gate}
          approval={approval}
          onClose={close}
        />
      )}
    </div>
  );
}
