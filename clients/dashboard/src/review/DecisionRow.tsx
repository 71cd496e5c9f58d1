import type { ComponentChildren } from "preact";

/** Buttons that decide. The next frame opens at once, so a second click would fall on it. */
export const DecisionRow = ({ children }: { children: ComponentChildren }) => (
  <div
    class="decide"
    onClickCapture={(event) => event.detail > 1 && event.stopPropagation()}
    onKeyDown={(event) => event.repeat && event.key === "Enter" && event.preventDefault()}
  >
    {children}
  </div>
);
