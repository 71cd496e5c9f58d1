import { useMemo, useRef } from "preact/hooks";
import { grouped } from "../text/words";
import { Choices, type Choice } from "../ui/controls";
import { handleKey, useKeys } from "../ui/useKeys";
import type { Decisions } from "./decisions";
import { KINDS, usualOrder, type Filters, type Kind } from "./filters";
import { ItemList } from "./ItemList";
import { carriedFrom, isCommitted, type Item } from "./items";
import type { Selection } from "./useSelection";

/** A filter that would add nothing has no label. */
const labelsOf = (items: Item[]): Record<Kind, string | false> => ({
  fresh: items.some(carriedFrom) && "What's new",
  failed: items.some(isCommitted) ? "To review" : "Failed",
  tolerated: items.some(KINDS.tolerated) && "Tolerated",
  all: "All",
});

const ORDERS: Choice<Filters["by"]>[] = [
  { value: "cause", label: "By cause" },
  { value: "case", label: "By case" },
];

function whyEmpty({ show, decision, find }: Filters) {
  if (find) return "Nothing here has that name. Shorten it, or choose All.";
  if (decision) return `Nothing here is ${decision}.`;
  return `Nothing ${show === "fresh" ? "is new" : "failed"}. Choose All to see the rest.`;
}

export function Sidebar(props: { items: Item[]; selection: Selection; decisions: Decisions }) {
  const { items, selection } = props;
  const { filters, filter } = selection;
  const search = useRef<HTMLInputElement>(null);
  useKeys({ "/": () => search.current?.select() });
  const choices = useMemo(
    () =>
      (Object.entries(labelsOf(items)) as [Kind, string | false][]).flatMap(([value, words]) => {
        const count = items.filter(KINDS[value]).length;
        const label = (
          <>
            {words} <span class="faint">{grouped(count)}</span>
          </>
        );
        return words ? [{ value, label }] : [];
      }),
    [items],
  );
  const openFirst = () => {
    selection.open(selection.listed[0]);
    search.current?.blur();
  };

  return (
    <nav class="sidebar" aria-label="Results">
      <div class="filters">
        <Choices
          label="Show"
          choices={choices}
          value={filters.show}
          onChange={(show) => filter({ show, by: usualOrder(show) })}
        />
        <div class="menus">
          <select
            aria-label="Decision"
            value={filters.decision ?? ""}
            onChange={({ currentTarget: menu }) => {
              filter({ decision: (menu.value || undefined) as Filters["decision"] });
              // Or the keys that decide would choose from the menu.
              menu.blur();
            }}
          >
            <option value="">Any decision</option>
            <option value="undecided">Undecided</option>
            <option value="accepted">Accepted</option>
            <option value="rejected">Rejected</option>
          </select>
          <Choices
            label="Order"
            choices={ORDERS}
            value={filters.by}
            onChange={(by) => filter({ by })}
          />
        </div>
        <input
          ref={search}
          type="search"
          aria-label="Find by name"
          placeholder="Find by name"
          value={filters.find}
          onInput={(event) => filter({ find: event.currentTarget.value })}
          onKeyDown={(event) =>
            handleKey(event, {
              Enter: openFirst,
              ArrowDown: openFirst,
              Escape() {
                filter({ find: "" });
                search.current?.blur();
              },
            })
          }
        />
      </div>
      {selection.listed.length === 0 && <p class="empty">{whyEmpty(filters)}</p>}
      <ItemList
        items={selection.listed}
        inGroups={filters.by === "cause"}
        selected={selection.item}
        decisions={props.decisions}
        onSelect={selection.open}
      />
    </nav>
  );
}
