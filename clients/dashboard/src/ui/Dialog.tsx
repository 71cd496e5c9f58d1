import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./controls";

/** A modal dialog. Without `onClose`, it can't be dismissed. */
export function Dialog(props: {
  title: string;
  wide?: boolean;
  onClose?: () => void;
  children: ComponentChildren;
}) {
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    // Closing gives the focus back.
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={ref}
      class={props.wide ? "wide" : ""}
      aria-labelledby={titleId}
      onCancel={(event) => {
        event.preventDefault();
        props.onClose?.();
      }}
      onClose={({ currentTarget: dialog }) => {
        // A second Escape closes it regardless.
        if (dialog.isConnected && !dialog.open) dialog.showModal();
      }}
    >
      <h2 id={titleId}>{props.title}</h2>
      {props.children}
      {props.onClose && <IconButton icon="cross" label="Close" onClick={props.onClose} />}
    </dialog>
  );
}
