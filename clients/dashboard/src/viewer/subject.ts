import type { Changes } from "../pixels/changes";
import type { Size } from "../pixels/geometry";
import type { Picture } from "../pixels/picture";

export interface Side {
  label: string;
  picture: Picture;
}

/** What the viewer shows: a picture, perhaps one that came before it, and the pixels at fault. */
export interface Subject {
  before?: Side;
  after: Side;
  /** Around both. */
  size: Size;
  changes?: Changes;
  /** What those pixels are called. */
  fault: "changed" | "wrong";
}

export const sidesOf = ({ before, after }: Subject) => (before ? [before, after] : [after]);

export const MODES = {
  side: "Side by side",
  blink: "Blink",
  swipe: "Swipe",
  highlight: "Highlight",
};
export type Mode = keyof typeof MODES;

export function modesOf(subject: Subject): Mode[] {
  if (subject.before)
    return ["side", "blink", "swipe", ...(subject.changes ? ["highlight" as const] : [])];
  return subject.changes ? ["side", "highlight"] : [];
}
