import { useState } from "preact/hooks";
import { clamp } from "../pixels/geometry";

/** A whole number. What is being typed, such as a lone "-", is left alone until it is one. */
export function NumberInput(props: {
  label: string;
  value: number;
  min: number;
  max: number;
  onChange: (value: number) => void;
}) {
  const [draft, setDraft] = useState<{ text: string; value: number }>();
  return (
    <input
      type="number"
      aria-label={props.label}
      min={props.min}
      max={props.max}
      value={draft?.value === props.value ? draft.text : String(props.value)}
      onInput={({ currentTarget: { value: text, valueAsNumber: typed } }) => {
        const value = Number.isNaN(typed)
          ? props.value
          : clamp(Math.round(typed), props.min, props.max);
        setDraft({ text, value });
        props.onChange(value);
      }}
      onBlur={() => setDraft(undefined)}
    />
  );
}
