import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { clamp } from "../pixels/geometry";
import { grouped } from "../text/words";
import { Icon } from "../ui/Icon";
import { StatusIcon } from "../ui/Status";
import { handleKey } from "../ui/useKeys";
import { useSize } from "../ui/useSize";
import { UNDECIDED, VERBS, type Decision, type Decisions } from "./decisions";
import { GroupWords } from "./GroupBar";
import { changedPixels, groupOf, isCommitted, type Case, type Group, type Item } from "./items";

/** In CSS pixels, as in the style sheet. */
const ROW_HEIGHT = 30;
const GROUP_HEIGHT = 48;
const SPARE_ROWS = 12;

type Section = Case | Group;
const isGroup = (section: Section) => "words" in section;
const heightOf = (heading: Section) => (isGroup(heading) ? GROUP_HEIGHT : ROW_HEIGHT);

/** Each row is an item, or else the heading of the section whose items follow. */
function rowsOf(items: Item[], inGroups: boolean) {
  const rows: { section: Section; item?: Item; place: number; top: number }[] = [];
  let bottom = 0;
  for (const [i, item] of items.entries()) {
    const section = (inGroups ? groupOf(item) : undefined) ?? item.test;
    if (section !== rows.at(-1)?.section) {
      rows.push({ section, place: i + 1, top: bottom });
      bottom += heightOf(section);
    }
    rows.push({ section, item, place: i + 1, top: bottom });
    bottom += ROW_HEIGHT;
  }
  return { rows, bottom };
}

const Heading = ({ section }: { section: Section }) =>
  isGroup(section) ? (
    <GroupWords group={section} />
  ) : (
    <>
      <b title={section.name}>{section.name}</b>
      <span class="faint" title={section.suite}>
        {section.suite || "Frames"}
      </span>
    </>
  );

const classOf = (heading: Section) => `row heading ${isGroup(heading) ? "group" : "case"}`;

function noteOf(item: Item) {
  if (item.kind !== "frame") return item.kind;
  if (changedPixels(item) > 0) return `${grouped(changedPixels(item))} px`;
  return item.status === "passed" ? "" : item.status;
}

function DecisionMark({ decision, unsaved }: { decision: Decision; unsaved: boolean }) {
  if (decision === UNDECIDED && !unsaved) return null;
  const label = unsaved ? "Not saved yet" : VERBS[decision];
  const mark = decision === "ACCEPTED" ? "check" : "cross";
  return (
    <span
      class={`decision-mark ${unsaved ? "pending" : decision}`}
      role="img"
      aria-label={label}
      title={label}
    >
      <Icon name={unsaved ? "history" : mark} />
    </span>
  );
}

/** A list of any length: only the rows in view are in the document. */
export function ItemList(props: {
  items: Item[];
  inGroups: boolean;
  selected: Item | undefined;
  decisions: Decisions;
  onSelect: (item: Item) => void;
}) {
  const { items, inGroups, selected, decisions } = props;
  const ref = useRef<HTMLDivElement>(null);
  const { height } = useSize(ref);
  const [scrolled, setScrolled] = useState(0);
  const { rows, bottom } = useMemo(() => rowsOf(items, inGroups), [items, inGroups]);

  useLayoutEffect(() => {
    const list = ref.current;
    if (!list || height === 0) return;
    const row = rows.find(({ item }) => item && item === selected);
    // Room is left on each side, for the heading above and a glimpse of what is next.
    if (row) {
      const { top, section } = row;
      list.scrollTop = clamp(
        list.scrollTop,
        top + 2 * ROW_HEIGHT - height,
        top - heightOf(section),
      );
    }
    setScrolled(list.scrollTop);
  }, [rows, selected, height]);

  const page = Math.ceil(height / ROW_HEIGHT);
  const topRow = rows.findLastIndex(({ top }) => top <= scrolled);
  const first = Math.max(0, topRow - SPARE_ROWS);
  const go = (index: number) => {
    const item = items[clamp(index, 0, items.length - 1)];
    if (item) props.onSelect(item);
  };
  const current = () => (selected ? items.indexOf(selected) : 0);
  const topSection = rows[topRow]?.section;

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
      <div style={{ height: `${bottom}px` }}>
        {topSection && (
          <div class={`${classOf(topSection)} pinned`} aria-hidden="true">
            <Heading section={topSection} />
          </div>
        )}
        {rows.slice(first, topRow + page + SPARE_ROWS).map(({ section, item, place, top }, i) => {
          const style = { top: `${top}px` };
          if (!item) {
            return (
              <div key={first + i} class={classOf(section)} role="presentation" style={style}>
                <Heading section={section} />
              </div>
            );
          }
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
              {isGroup(section) && (
                <span class="of-case" title={item.test.name}>
                  {item.test.name}
                </span>
              )}
              <span class="name" title={item.name}>
                {item.name}
              </span>
              {!isGroup(section) && <span class="note">{noteOf(item)}</span>}
              {isCommitted(item) && <StatusIcon status="committed" />}
              <DecisionMark decision={decisions.of(item)} unsaved={decisions.isUnsaved(item)} />
            </div>
          );
        })}
      </div>
    </div>
  );
}
