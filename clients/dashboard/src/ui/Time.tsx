const RELATIVE = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
const UNITS = [
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
] as const;

/** How long ago it was. `seconds` count from 1970. */
export function Time({ seconds = "0" }: { seconds?: string }) {
  const date = new Date(Number(seconds) * 1000);
  const age = (Date.now() - date.getTime()) / 1000;
  const unit = UNITS.find(([, length]) => age >= length);
  return (
    <time dateTime={date.toISOString()} title={date.toLocaleString()}>
      {unit ? RELATIVE.format(-Math.floor(age / unit[1]), unit[0]) : "just now"}
    </time>
  );
}
