import { useMemo, useState } from "preact/hooks";
import { carriedFrom, groupOf, isFailure, isReviewable, seenIn, type Item } from "./items";

const needsLook = (item: Item) => isFailure(item) || isReviewable(item);

export const FILTERS = {
  fresh: (item: Item) => needsLook(item) && !carriedFrom(item),
  failed: needsLook,
  tolerated: (item: Item) => item.status === "tolerated",
  all: () => true,
};
export type Filter = keyof typeof FILTERS;

type Order = (a: Item, b: Item) => number;
const byCase: Order = (a, b) => a.index - b.index;
/** What is in no group, such as an error, comes first. */
const byGroup: Order = (a, b) =>
  (groupOf(a)?.number ?? 0) - (groupOf(b)?.number ?? 0) || byCase(a, b);

/** The item that a URL asks for: by its index, or as the first failure of a case. */
function wantedBy(query: URLSearchParams, items: Item[]) {
  const ofCase = items.filter(
    ({ test }) => test.name === query.get("case") && test.suite === query.get("suite"),
  );
  return items[Number(query.get("item") ?? -1)] ?? ofCase.find(needsLook) ?? ofCase[0];
}

/** The item that most needs a look. */
function mostPressing(items: Item[]) {
  const found = items.filter(needsLook).sort(byGroup);
  const decisionOf = (item: Item) => (isReviewable(item) ? item.frame.review?.decision : undefined);
  const undecided = found.filter((item) => !decisionOf(item));
  const unseen = undecided.filter((item) => !seenIn(item));
  return (
    (found.some(carriedFrom) ? unseen.find(isReviewable) : undefined) ??
    unseen[0] ??
    undecided[0] ??
    found.find((item) => decisionOf(item) === "REJECTED") ??
    found[0] ??
    items.find((item) => item.kind === "frame") ??
    items[0]
  );
}

function firstFilter(item: Item | undefined, items: Item[]): Filter {
  if (!item || !needsLook(item)) return "all";
  return FILTERS.fresh(item) && items.some(carriedFrom) ? "fresh" : "failed";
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

/** Which items are listed, in what order, and which is open. That one needn't be listed. */
export function useSelection(items: Item[], query: URLSearchParams) {
  // `scope` counts the items opened afresh. Scrubbing doesn't add to it, and so keeps the zoom.
  const [{ item, scope }, setOpen] = useState(() => ({
    item: wantedBy(query, items) ?? mostPressing(items),
    scope: 0,
  }));
  const [filter, setFilter] = useState(() => firstFilter(item, items));
  const [search, setSearch] = useState("");
  const order = filter === "all" ? byCase : byGroup;
  const listed = useMemo(
    () => matching(items, filter, search).sort(order),
    [items, filter, search, order],
  );

  const open = (next: Item | undefined) =>
    setOpen((now) => (next && next !== now.item ? { item: next, scope: now.scope + 1 } : now));
  const isLater = (other: Item) => !item || order(other, item) > 0;
  return {
    item,
    scope,
    listed,
    inGroups: order === byGroup,
    filter,
    setFilter,
    search,
    setSearch,
    open,
    /** Goes round to the start of the list if it must. */
    openNext(wanted: (item: Item) => boolean) {
      const candidates = listed.filter(wanted);
      open(candidates.find(isLater) ?? candidates[0]);
    },
    scrub: (next: Item | undefined) => next && setOpen({ item: next, scope }),
    previous: listed.findLast((other) => other !== item && !isLater(other)),
    next: listed.find(isLater),
  };
}

export type Selection = ReturnType<typeof useSelection>;
