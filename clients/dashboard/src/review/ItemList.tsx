import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { clamp } from "../pixels/geometry";
import { grouped } from "../text/words";
import { Icon } from "../ui/Icon";
import { StatusIcon } from "../ui/Status";
import { handleKey } from "../ui/useKeys";
import { useSize } from "../ui/useSize";
import { UNDECIDED, type Decision, type Decisions } from "./decisions";
import { changedPixels, type Case, type Item } from "./items";

/** In CSS pixels, as in the style sheet. */
const ROW_HEIGHT = 30;
const SPARE_ROWS = 12;

/** Each row is an item, or else the heading of the case whose items follow. */
function rowsOf(items: Item[]) {
  const rows: { test: Case; item?: Item; place: number }[] = [];
  for (const [i, item] of items.entries()) {
    if (item.test !== items[i - 1]?.test) rows.push({ test: item.test, place: i + 1 });
    rows.push({ test: item.test, item, place: i + 1 });
  }
  return rows;
}

const Heading = ({ test }: { test: Case }) => (
  <>
    <b title={test.name}>{test.name}</b>
    <span class="faint" title={test.suite}>
      {test.suite || "Frames"}
    </span>
  </>
);

function noteOf(item: Item) {
  if (item.kind !== "frame") return item.kind;
  if (changedPixels(item) > 0) return `${grouped(changedPixels(item))} px`;
  return item.status === "passed" ? "" : item.status;
}

const DecisionMark = ({ decision }: { decision: Decision }) => (
  <span
    class={`decision-mark ${decision}`}
    role="img"
    aria-label={decision === "ACCEPTED" ? "Accepted" : "Rejected"}
  >
    <Icon name={decision === "ACCEPTED" ? "check" : "cross"} />
  </span>
);

/** A list of any length: only the rows in view are in the document. */
export function ItemList(props: {
  items: Item[];
  selected: Item | undefined;
  decisions: Decisions;
  onSelect: (item: Item) => void;
}) {
  const { items, selected, decisions } = props;
  const ref = useRef<HTMLDivElement>(null);
  const { height } = useSize(ref);
  const [scrolled, setScrolled] = useState(0);
  const rows = useMemo(() => rowsOf(items), [items]);

  useLayoutEffect(() => {
    const list = ref.current;
    if (!list || height === 0) return;
    const top = rows.findIndex(({ item }) => item && item === selected) * ROW_HEIGHT;
    // A row's room is left on each side, for the heading above and a glimpse of what is next.
    if (top >= 0)
      list.scrollTop = clamp(list.scrollTop, top + 2 * ROW_HEIGHT - height, top - ROW_HEIGHT);
    setScrolled(list.scrollTop);
  }, [rows, selected, height]);

  const page = Math.ceil(height / ROW_HEIGHT);
  const topRow = Math.floor(scrolled / ROW_HEIGHT);
  const first = Math.max(0, topRow - SPARE_ROWS);
  const go = (index: number) => {
    const item = items[clamp(index, 0, items.length - 1)];
    if (item) props.onSelect(item);
  };
  const current = () => (selected ? items.indexOf(selected) : 0);
  const topCase = rows[topRow]?.test;

  return (
    <div
      ref={ref}
      class="items"
      role="listbox"
      tabIndex={0}
      aria-label="Frames and claims"
      aria-activedescendant={selected && `item-${selected.index}`}
      onScroll={(event) => setScrolled(event.currentTarget.scrollTop)}
      onKeyDown={(event) =>
        handleKey(event, {
          Home: () => go(0),
          End: () => go(items.length - 1),
          PageUp: () => go(current() - page),
          PageDown: () => go(current() + page),
        })
      }
    >
      <div style={{ height: `${rows.length * ROW_HEIGHT}px` }}>
        {topCase && (
          <div class="row heading pinned" aria-hidden="true">
            <Heading test={topCase} />
          </div>
        )}
        {rows.slice(first, topRow + page + SPARE_ROWS).map(({ test, item, place }, i) => {
          const style = { top: `${(first + i) * ROW_HEIGHT}px` };
          if (!item) {
            return (
              <div key={first + i} class="row heading" role="presentation" style={style}>
                <Heading test={test} />
              </div>
            );
          }
          const decision = decisions.of(item);
          return (
            <div
              key={first + i}
              id={`item-${item.index}`}
              class="row"
              role="option"
              aria-selected={item === selected}
              aria-posinset={place}
              aria-setsize={items.length}
              style={style}
              onClick={() => props.onSelect(item)}
            >
              <StatusIcon status={item.status} />
              <span class="name" title={item.name}>
                {item.name}
              </span>
              <span class="note">{noteOf(item)}</span>
              {decision !== UNDECIDED && <DecisionMark decision={decision} />}
            </div>
          );
        })}
      </div>
    </div>
  );
}
