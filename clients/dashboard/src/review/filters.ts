import { UNDECIDED, type Decisions } from "./decisions";
import { carriedFrom, groupOf, isFailure, isReviewable, type Item } from "./items";

export const needsLook = (item: Item) => isFailure(item) || isReviewable(item);

export const KINDS = {
  fresh: (item: Item) => needsLook(item) && !carriedFrom(item),
  failed: needsLook,
  tolerated: (item: Item) => item.status === "tolerated",
  all: () => true,
};
export type Kind = keyof typeof KINDS;

const DECISIONS = { undecided: UNDECIDED, accepted: "ACCEPTED", rejected: "REJECTED" } as const;

const byCase = (a: Item, b: Item) => a.index - b.index;
export const ORDERS = {
  case: byCase,
  /** What is in no group, such as an error, comes first. */
  cause: (a: Item, b: Item) =>
    (groupOf(a)?.number ?? 0) - (groupOf(b)?.number ?? 0) || byCase(a, b),
};

/** What a review lists. The URL has these by the same names. */
export interface Filters {
  show: Kind;
  decision: keyof typeof DECISIONS | undefined;
  by: keyof typeof ORDERS;
  find: string;
}

const keyOf = <Table extends object>(table: Table, key: string | null) =>
  key !== null && Object.hasOwn(table, key) ? (key as keyof Table) : undefined;

export const usualOrder = (show: Kind) => (show === "all" ? "case" : "cause");

export function filtersOfQuery(query: URLSearchParams, usual: Kind): Filters {
  const show = keyOf(KINDS, query.get("show")) ?? usual;
  return {
    show,
    decision: keyOf(DECISIONS, query.get("decision")),
    by: keyOf(ORDERS, query.get("by")) ?? usualOrder(show),
    find: query.get("find") ?? "",
  };
}

export const queryOfFilters = ({ show, decision, by, find }: Filters) => ({
  show,
  decision,
  by: by === usualOrder(show) ? undefined : by,
  find: find || undefined,
});

/** In order, whatever their decisions. */
export function matching(items: Item[], { show, by, find }: Filters) {
  const words = find.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = ({ test, name, status }: Item) => {
    const text = `${test.suite} ${test.name}/${name} ${status}`.toLowerCase();
    return words.every((word) => text.includes(word));
  };
  const kept = items.filter(KINDS[show]);
  return (words.length > 0 ? kept.filter(matches) : kept).sort(ORDERS[by]);
}

export const decidedSo = (items: Item[], { decision }: Filters, decisions: Decisions) =>
  decision ? decisions.having(DECISIONS[decision], items.filter(isReviewable)) : items;
