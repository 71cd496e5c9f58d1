import type { Point } from "../pixels/geometry";
import { NumberInput } from "./NumberInput";
import { MOST_COORDINATE } from "./settings";

export function PointField(props: {
  label: string;
  value: Point;
  most?: number;
  onChange: (value: Point) => void;
}) {
  const { label, value, most = MOST_COORDINATE } = props;
  return (
    <div class="field">
      <span>{label}</span>
      {(["x", "y"] as const).map((axis) => (
        <NumberInput
          key={axis}
          label={`${label} ${axis}`}
          value={value[axis]}
          min={-most}
          max={most}
          onChange={(number) => props.onChange({ ...value, [axis]: number })}
        />
      ))}
    </div>
  );
}
