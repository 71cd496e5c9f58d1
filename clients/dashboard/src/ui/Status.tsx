import type { TotalsJson } from "../api/messages";
import { counted, grouped } from "../text/words";
import { Icon, type IconName } from "./Icon";

const STATUSES = {
  passed: ["check", "Passed"],
  tolerated: ["tolerated", "Within tolerance"],
  changed: ["changed", "Changed"],
  new: ["new", "New"],
  obsolete: ["obsolete", "Obsolete"],
  unreadable: ["alert", "Unreadable"],
  failed: ["failed", "Failed"],
  error: ["alert", "Error"],
  committed: ["commit", "Already committed"],
  pending: ["history", "Pending"],
} satisfies Record<string, [IconName, string]>;

export type Status = keyof typeof STATUSES;

export const labelOf = (status: Status) => STATUSES[status][1];

export const StatusIcon = ({ status }: { status: Status }) => (
  <span class={`status-icon ${status}`} role="img" aria-label={labelOf(status)}>
    <Icon name={STATUSES[status][0]} />
  </span>
);

export const Badge = ({ status, label }: { status: Status; label?: string }) => (
  <span class={`badge ${status}`}>
    <Icon name={STATUSES[status][0]} />
    {label ?? labelOf(status)}
  </span>
);

/** What a run or a case found, the worst first. `committed` counts its base changes. */
export function Totals({ totals = {}, committed }: { totals?: TotalsJson; committed?: number }) {
  const plain = (word: string) => (count: number) => `${grouped(count)} ${word}`;
  const parts: [Status, number | undefined, (count: number) => string][] = [
    ["error", totals.errors, (count) => counted(count, "error")],
    ["unreadable", totals.unreadable, plain("unreadable")],
    ["failed", totals.claimsFailed, (count) => `${counted(count, "claim")} failed`],
    ["changed", totals.changed, plain("changed")],
    ["new", totals.new, plain("new")],
    ["obsolete", totals.obsolete, plain("obsolete")],
    ["committed", committed, (count) => counted(count, "committed change")],
    ["passed", (totals.passed ?? 0) + (totals.claimsPassed ?? 0), plain("passed")],
  ];
  return (
    <span class="totals">
      {parts.map(([status, count, spell]) =>
        count ? (
          <span key={status} class={status}>
            {spell(count)}
          </span>
        ) : null,
      )}
    </span>
  );
}
