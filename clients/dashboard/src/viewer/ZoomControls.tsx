import { IconButton } from "../ui/controls";
import { useKeys } from "../ui/useKeys";
import { spelledScale } from "./viewport";

export function ZoomControls(props: {
  scale: number | undefined;
  grid: boolean;
  onZoom: (step: number) => void;
  onFit: () => void;
  onGrid: (grid: boolean) => void;
}) {
  const { scale, onFit } = props;
  const zoomIn = () => props.onZoom(1);
  const zoomOut = () => props.onZoom(-1);
  const toggleGrid = () => props.onGrid(!props.grid);
  useKeys({ "+": zoomIn, "=": zoomIn, "-": zoomOut, "0": onFit, g: toggleGrid });
  const disabled = scale === undefined;
  return (
    <div class="cluster" role="group" aria-label="Zoom">
      <IconButton
        icon="minus"
        label="Zoom out"
        shortcut="−"
        disabled={disabled}
        onClick={zoomOut}
      />
      <output class="scale">{disabled ? "–" : spelledScale(scale)}</output>
      <IconButton icon="plus" label="Zoom in" shortcut="+" disabled={disabled} onClick={zoomIn} />
      <IconButton icon="fit" label="Whole frame" shortcut="0" disabled={disabled} onClick={onFit} />
      <IconButton
        icon="grid"
        label="Grid, when zoomed in"
        shortcut="G"
        pressed={props.grid}
        onClick={toggleGrid}
      />
    </div>
  );
}
