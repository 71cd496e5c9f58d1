import type { ComponentChildren } from "preact";
import { capitalized, messageOf } from "../text/words";
import { Icon, type IconName } from "./Icon";

/** Fills the place of something that isn't there, and says what to do. */
export function Notice(props: {
  icon: IconName;
  title: string;
  tone?: "good" | "bad";
  children?: ComponentChildren;
}) {
  return (
    <div class={`notice ${props.tone ?? ""}`} role={props.tone === "bad" ? "alert" : undefined}>
      <span class="emblem">
        <Icon name={props.icon} />
      </span>
      <h2>{props.title}</h2>
      {props.children}
    </div>
  );
}

export const Loading = ({ children }: { children: ComponentChildren }) => (
  <div class="notice loading" role="status">
    <span class="spinner" />
    <p>{children}</p>
  </div>
);

export const Failure = (props: { title: string; error: unknown; retry: () => void }) => (
  <Notice icon="alert" tone="bad" title={props.title}>
    <p>{capitalized(messageOf(props.error))}</p>
    <button type="button" onClick={props.retry}>
      Try again
    </button>
  </Notice>
);

/** A line that calls for attention, among other things. */
export const Callout = (props: {
  tone: "bad" | "warn";
  children: ComponentChildren;
  action?: ComponentChildren;
}) => (
  <div class={`callout ${props.tone}`} role={props.tone === "bad" ? "alert" : "note"}>
    <Icon name="alert" />
    <div>{props.children}</div>
    {props.action}
  </div>
);
