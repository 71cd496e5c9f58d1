import { useMemo, useState } from "preact/hooks";
import { isFailure, type Item } from "./items";

export const FILTERS = {
  failed: isFailure,
  tolerated: (item: Item) => item.status === "tolerated",
  all: () => true,
};
export type Filter = keyof typeof FILTERS;

/** The item that a URL asks for: by its index, or as the first failure of a case. */
function wantedBy(query: URLSearchParams, items: Item[]) {
  const ofCase = items.filter(
    ({ test }) => test.name === query.get("case") && test.suite === query.get("suite"),
  );
  return items[Number(query.get("item") ?? -1)] ?? ofCase.find(isFailure) ?? ofCase[0];
}

function matching(items: Item[], filter: Filter, search: string) {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = ({ test, name, status }: Item) => {
    const text = `${test.suite} ${test.name}/${name} ${status}`.toLowerCase();
    return words.every((word) => text.includes(word));
  };
  const kept = items.filter(FILTERS[filter]);
  return words.length > 0 ? kept.filter(matches) : kept;
}

/** Which items are listed, and which is open. That one needn't be listed. */
export function useSelection(
  items: Item[],
  query: URLSearchParams,
  fallback: () => Item | undefined,
) {
  // `scope` counts the items opened afresh. Scrubbing doesn't add to it, and so keeps the zoom.
  const [{ item, scope }, setOpen] = useState(() => ({
    item: wantedBy(query, items) ?? fallback(),
    scope: 0,
  }));
  const [filter, setFilter] = useState<Filter>(item && isFailure(item) ? "failed" : "all");
  const [search, setSearch] = useState("");
  const listed = useMemo(() => matching(items, filter, search), [items, filter, search]);

  const open = (next: Item | undefined) =>
    setOpen((now) => (next && next !== now.item ? { item: next, scope: now.scope + 1 } : now));
  const index = item?.index ?? -1;
  return {
    item,
    scope,
    listed,
    filter,
    setFilter,
    search,
    setSearch,
    open,
    scrub: (next: Item | undefined) => next && setOpen({ item: next, scope }),
    previous: listed.findLast((other) => other.index < index),
    next: listed.find((other) => other.index > index),
  };
}

export type Selection = ReturnType<typeof useSelection>;
