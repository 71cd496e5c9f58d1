import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";

export function FilePicker(props: {
  label?: string;
  class?: string;
  multiple?: boolean;
  onPick: (files: File[]) => void;
  children: ComponentChildren;
}) {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <button
        type="button"
        class={props.class}
        aria-label={props.label}
        onClick={() => picker.current?.click()}
      >
        {props.children}
      </button>
      <input
        ref={picker}
        type="file"
        multiple={props.multiple}
        hidden
        onChange={({ currentTarget: input }) => {
          props.onPick([...(input.files ?? [])]);
          input.value = "";
        }}
      />
    </>
  );
}
