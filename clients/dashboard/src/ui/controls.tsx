import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "./Icon";

export function IconButton(props: {
  icon: IconName;
  label: string;
  shortcut?: string;
  pressed?: boolean;
  disabled?: boolean;
  onClick: () => void;
}) {
  return (
    <button
      type="button"
      class="quiet square"
      aria-label={props.label}
      title={props.shortcut ? `${props.label} (${props.shortcut})` : props.label}
      aria-pressed={props.pressed}
      disabled={props.disabled}
      onClick={props.onClick}
    >
      <Icon name={props.icon} />
    </button>
  );
}

export interface Choice<T> {
  value: T;
  label: ComponentChildren;
  title?: string;
  disabled?: boolean;
}

/** A row of buttons, of which one is pressed. */
export function Choices<T extends string>(props: {
  label: string;
  choices: Choice<T>[];
  value: T | undefined;
  onChange: (value: T) => void;
}) {
  return (
    <div class="choices" role="group" aria-label={props.label}>
      {props.choices.map(({ value, label, title, disabled }) => (
        <button
          key={value}
          type="button"
          title={title}
          disabled={disabled}
          aria-pressed={value === props.value}
          onClick={() => props.onChange(value)}
        >
          {label}
        </button>
      ))}
    </div>
  );
}

/** A key, as a hint within a button. */
export const KeyHint = ({ children }: { children: string }) => (
  <kbd aria-hidden="true">{children}</kbd>
);
