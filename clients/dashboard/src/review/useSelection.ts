import { useMemo, useState } from "preact/hooks";
import type { Decisions } from "./decisions";
import {
  decidedSo,
  filtersOfQuery,
  KINDS,
  matching,
  needsLook,
  ORDERS,
  type Filters,
  type Kind,
} from "./filters";
import { carriedFrom, isReviewable, seenIn, type Item } from "./items";

/** The item that a URL asks for: by its index, or as the first failure of a case. */
function wantedBy(query: URLSearchParams, items: Item[]) {
  const ofCase = items.filter(
    ({ test }) => test.name === query.get("case") && test.suite === query.get("suite"),
  );
  return items[Number(query.get("item") ?? -1)] ?? ofCase.find(needsLook) ?? ofCase[0];
}

/** The item that most needs a look. */
function mostPressing(items: Item[]) {
  const found = items.filter(needsLook).sort(ORDERS.cause);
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

function kindFor(item: Item | undefined, items: Item[]): Kind {
  if (!item || !needsLook(item)) return "all";
  return KINDS.fresh(item) && items.some(carriedFrom) ? "fresh" : "failed";
}

function startOf(items: Item[], query: URLSearchParams, decisions: Decisions) {
  const wanted = wantedBy(query, items);
  const item = wanted ?? mostPressing(items);
  const filters = filtersOfQuery(query, kindFor(item, items));
  const listed: Item[] = decidedSo(matching(items, filters), filters, decisions);
  return { filters, item: wanted ?? (item && listed.includes(item) ? item : (listed[0] ?? item)) };
}

/** Which items are listed, in what order, and which is open. That one needn't be listed. */
export function useSelection(items: Item[], query: URLSearchParams, decisions: Decisions) {
  const [start] = useState(() => startOf(items, query, decisions));
  // `scope` counts the items opened afresh. Scrubbing doesn't add to it, and so keeps the zoom.
  const [{ item, scope }, setOpen] = useState({ item: start.item, scope: 0 });
  const [filters, setFilters] = useState(start.filters);
  const order = ORDERS[filters.by];
  const matches = useMemo(() => matching(items, filters), [items, filters]);
  const version = filters.decision && decisions.version;
  const listed: Item[] = useMemo(
    () => decidedSo(matches, filters, decisions),
    // eslint-disable-next-line react-hooks/exhaustive-deps -- `decisions` changes in place.
    [matches, filters, decisions, version],
  );
  const members = useMemo(() => new Set<Item>(listed), [listed]);

  const open = (next: Item | undefined) =>
    setOpen((now) => (next && next !== now.item ? { item: next, scope: now.scope + 1 } : now));
  const isLater = (other: Item) => !item || order(other, item) > 0;
  return {
    item,
    scope,
    listed,
    isListed: (other: Item) => members.has(other),
    filters,
    filter: (some: Partial<Filters>) => setFilters((now) => ({ ...now, ...some })),
    open,
    /** Goes round to the start of the list if it must. */
    openNext(wanted: (item: Item) => boolean) {
      const candidates = listed.filter(wanted);
      open(candidates.find(isLater) ?? candidates[0]);
    },
    /** Opens the first listed item of the next case (1), or of the one before (-1). It goes round. */
    openCase(step: 1 | -1) {
      const others = listed.filter(({ test }) => test !== item?.test).sort(ORDERS.case);
      const ahead = others.filter(({ index }) => step * (index - (item?.index ?? 0)) > 0);
      const reached = (ahead.length > 0 ? ahead : others).at(step > 0 ? 0 : -1);
      open(others.find(({ test }) => test === reached?.test));
    },
    scrub: (next: Item | undefined) => next && setOpen({ item: next, scope }),
    previous: listed.findLast((other) => other !== item && !isLater(other)),
    next: listed.find(isLater),
  };
}

export type Selection = ReturnType<typeof useSelection>;
