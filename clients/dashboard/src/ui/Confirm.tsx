import type { ComponentChildren } from "preact";
import { Dialog } from "./Dialog";

/** Asks before an action. Cancel has the focus. */
export const Confirm = (props: {
  title: string;
  action: string;
  onConfirm: () => void;
  onClose: () => void;
  children: ComponentChildren;
}) => (
  <Dialog title={props.title} onClose={props.onClose}>
    <p>{props.children}</p>
    <div class="actions">
      <button type="button" onClick={props.onClose}>
        Cancel
      </button>
      <button
        type="button"
        class="primary"
        onClick={() => {
          props.onClose();
          props.onConfirm();
        }}
      >
        {props.action}
      </button>
    </div>
  </Dialog>
);
