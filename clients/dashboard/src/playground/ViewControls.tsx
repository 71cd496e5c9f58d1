import type { Size } from "../pixels/geometry";
import { IconButton } from "../ui/controls";
import { NumberInput } from "./NumberInput";
import { PointField } from "./PointField";
import { MOST_SEED, MOST_SIDE, type Settings } from "./settings";

export function ViewControls(props: {
  settings: Settings;
  /** The scene's own, if it has been read. */
  canvas: Size | undefined;
  /** The scene's variables, with the values that they now have. */
  variables: Record<string, string>;
  change: (some: Partial<Settings>) => void;
}) {
  const { settings, change } = props;
  const variables = Object.entries(props.variables);
  const size = settings.size ?? props.canvas ?? { width: 400, height: 240 };
  return (
    <section>
      <h3>View</h3>
      <div class="field">
        <span>Size</span>
        {(["width", "height"] as const).map((side) => (
          <NumberInput
            key={side}
            label={`Canvas ${side}`}
            value={size[side]}
            min={1}
            max={MOST_SIDE}
            onChange={(length) => change({ size: { ...size, [side]: length } })}
          />
        ))}
        {settings.size && (
          <IconButton
            icon="undo"
            label="The scene's own size"
            onClick={() => change({ size: undefined })}
          />
        )}
      </div>
      <label class="field">
        <span>Seed</span>
        <NumberInput
          label="Seed"
          value={settings.seed}
          min={0}
          max={MOST_SEED}
          onChange={(seed) => change({ seed })}
        />
      </label>
      <PointField
        label="Camera"
        value={settings.camera}
        onChange={(camera) => change({ camera })}
      />
      {variables
        .sort(([a], [b]) => a.localeCompare(b))
        .map(([name, value]) => (
          <label key={name} class="field">
            <span title={name}>{name}</span>
            <input
              value={value}
              onInput={(event) =>
                change({ variables: { ...settings.variables, [name]: event.currentTarget.value } })
              }
            />
          </label>
        ))}
      <label class="field">
        <span>Text</span>
        <input
          placeholder="Type to draw on top"
          value={settings.text}
          onInput={(event) => change({ text: event.currentTarget.value })}
        />
      </label>
      {settings.text && (
        <PointField
          label="Text at"
          value={settings.textAt}
          onChange={(textAt) => change({ textAt })}
        />
      )}
    </section>
  );
}
