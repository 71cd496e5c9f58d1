import type { Area, Changes } from "../pixels/changes";
import type { Size } from "../pixels/geometry";
import { isExact, type Drawable } from "../pixels/picture";

export interface Side {
  label: string;
  picture: Drawable;
}

/** What the viewer shows: a picture, perhaps one that came before it, and the pixels at fault. */
export interface Subject {
  before?: Side;
  after: Side;
  /** Around both. */
  size: Size;
  changes?: Changes;
  /** In place of `changes`, if a picture is sealed: the report's areas, and its picture of them. */
  reported?: { areas: Area[]; marks?: Drawable };
  /** What those pixels are called. */
  fault: "changed" | "wrong";
}

export const sidesOf = ({ before, after }: Subject) => (before ? [before, after] : [after]);

export const areasOf = ({ changes, reported }: Subject) => (changes ?? reported)?.areas ?? [];

export const isSealed = (subject: Subject) =>
  !sidesOf(subject).every(({ picture }) => isExact(picture));

export const MODES = {
  side: "Side by side",
  blink: "Blink",
  swipe: "Swipe",
  highlight: "Highlight",
};
export type Mode = keyof typeof MODES;

export function modesOf(subject: Subject): Mode[] {
  const marked = subject.changes ?? subject.reported?.marks;
  if (subject.before) return ["side", "blink", "swipe", ...(marked ? ["highlight" as const] : [])];
  return marked ? ["side", "highlight"] : [];
}
