import type { StampJson } from "../api/messages";
import { rectOf } from "../pixels/geometry";
import { grouped, spelledRect } from "../text/words";
import { Facts } from "../ui/Facts";

export function StampControls(props: {
  layers: string[];
  layer: string;
  stamp: StampJson | undefined;
  onLayer: (layer: string) => void;
}) {
  const { stamp } = props;
  return (
    <section aria-label="Stamp">
      <h3>Stamp</h3>
      <label class="field">
        <span>Layer</span>
        <select value={props.layer} onChange={(event) => props.onLayer(event.currentTarget.value)}>
          {props.layers.map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      </label>
      {stamp && (
        <Facts
          facts={{
            Written: grouped(stamp.written),
            Visible: grouped(stamp.visible),
            Within: stamp.written ? spelledRect(rectOf(stamp.bounds)) : "nothing",
          }}
        />
      )}
    </section>
  );
}
