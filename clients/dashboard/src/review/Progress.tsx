import { grouped } from "../text/words";

/** How much of a run has been decided. */
export function Progress(props: { accepted: number; rejected: number; total: number }) {
  const { accepted, rejected, total } = props;
  const share = (count: number) => ({ width: `${(100 * count) / total}%` });
  return (
    <span class="progress" title={`${grouped(accepted)} accepted, ${grouped(rejected)} rejected`}>
      <span class="track">
        <span class="ACCEPTED" style={share(accepted)} />
        <span class="REJECTED" style={share(rejected)} />
      </span>
      {grouped(accepted + rejected)} of {grouped(total)} decided
    </span>
  );
}
