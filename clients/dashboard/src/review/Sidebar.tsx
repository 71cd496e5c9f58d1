import { useMemo, useRef } from "preact/hooks";
import { grouped } from "../text/words";
import { Choices } from "../ui/controls";
import { handleKey, useKeys } from "../ui/useKeys";
import type { Decisions } from "./decisions";
import { ItemList } from "./ItemList";
import { carriedFrom, isCommitted, type Item } from "./items";
import { FILTERS, type Filter, type Selection } from "./useSelection";

/** A filter that would add nothing has no label. */
const labelsOf = (items: Item[]): Record<Filter, string | false> => ({
  fresh: items.some(carriedFrom) && "What's new",
  failed: items.some(isCommitted) ? "To review" : "Failed",
  tolerated: items.some(FILTERS.tolerated) && "Tolerated",
  all: "All",
});

export function Sidebar(props: { items: Item[]; selection: Selection; decisions: Decisions }) {
  const { items, selection } = props;
  const search = useRef<HTMLInputElement>(null);
  useKeys({ "/": () => search.current?.select() });
  const choices = useMemo(
    () =>
      (Object.entries(labelsOf(items)) as [Filter, string | false][]).flatMap(([value, words]) => {
        const count = items.filter(FILTERS[value]).length;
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
          value={selection.filter}
          onChange={selection.setFilter}
        />
        <input
          ref={search}
          type="search"
          aria-label="Find by name"
          placeholder="Find by name"
          value={selection.search}
          onInput={(event) => selection.setSearch(event.currentTarget.value)}
          onKeyDown={(event) =>
            handleKey(event, {
              Enter: openFirst,
              ArrowDown: openFirst,
              Escape() {
                selection.setSearch("");
                search.current?.blur();
              },
            })
          }
        />
      </div>
      {selection.listed.length === 0 && (
        <p class="empty">
          {selection.search
            ? "Nothing here has that name. Shorten it, or choose All."
            : `Nothing ${selection.filter === "fresh" ? "is new" : "failed"}. Choose All to see the rest.`}
        </p>
      )}
      <ItemList
        items={selection.listed}
        inGroups={selection.inGroups}
        selected={selection.item}
        decisions={props.decisions}
        onSelect={selection.open}
      />
    </nav>
  );
}
