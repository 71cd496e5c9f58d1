import { hexOf } from "../pixels/picture";

/** A colour and its exact value. There is none outside a picture. */
export function Swatch({ color }: { color: number | undefined }) {
  if (color === undefined) return <span class="color faint">outside</span>;
  const hex = hexOf(color);
  return (
    <span class="color">
      <span class="swatch">
        <span style={{ background: hex }} />
      </span>
      {hex}
    </span>
  );
}
