import { useCallback } from "preact/hooks";
import type { ViewJson } from "../api/messages";
import type { Point } from "../pixels/geometry";
import { colorAt, type Picture } from "../pixels/picture";
import { spelledPoint, spelledWriter } from "../text/words";
import { Swatch } from "../viewer/Swatch";
import { renderFrame, type Compiled } from "./engine";
import { useLatest } from "./useLatest";

/** A pixel's place and colour, and the operation that wrote it. */
export function Probe(props: { compiled: Compiled; view: ViewJson; picture: Picture; at: Point }) {
  const { compiled, view, at } = props;
  const { x, y } = at;
  const probed = useLatest(
    useCallback(
      (signal: AbortSignal) =>
        renderFrame(compiled, view, { format: "NONE", probes: [{ x, y }] }, signal),
      [compiled, view, x, y],
    ),
  );
  const writer = probed.current && !probed.error && probed.value?.probes?.[0]?.writer;
  return (
    <output class="probe" aria-label="Pixel" aria-live="off">
      {writer && <span class="faint">{spelledWriter(writer)}</span>} {spelledPoint(at)}{" "}
      <Swatch color={colorAt(props.picture, at)} />
    </output>
  );
}
