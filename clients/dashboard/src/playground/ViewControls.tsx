import type { Point } from "../pixels/geometry";
import { NumberInput } from "./NumberInput";
import { MOST_COORDINATE, MOST_SEED, type Settings } from "./settings";

function PointField(props: { label: string; value: Point; onChange: (value: Point) => void }) {
  const { label, value } = props;
  return (
    <div class="field">
      <span>{label}</span>
      {(["x", "y"] as const).map((axis) => (
        <NumberInput
          key={axis}
          label={`${label} ${axis}`}
          value={value[axis]}
          min={-MOST_COORDINATE}
          max={MOST_COORDINATE}
          onChange={(number) => props.onChange({ ...value, [axis]: number })}
        />
      ))}
    </div>
  );
}

export function ViewControls(props: {
  settings: Settings;
  /** The scene's variables, with their own values. */
  variables: Record<string, string>;
  change: (some: Partial<Settings>) => void;
}) {
  const { settings, change } = props;
  const variables = Object.entries({ ...props.variables, ...settings.variables });
  return (
    <section>
      <h3>View</h3>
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
