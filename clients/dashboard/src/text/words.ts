import type { ViewJson, WriterJson } from "../api/messages";
import { cameraOf, type Point, type Rect, type Size } from "../pixels/geometry";

const NUMBERS = new Intl.NumberFormat("en");

/** ProtoJSON gives 64-bit numbers as strings. */
export const grouped = (value: number | string = 0) => NUMBERS.format(Number(value));

export const counted = (count: number, noun: string) =>
  `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

export const spelledPoint = ({ x, y }: Point) => `${x}, ${y}`;
export const spelledSize = ({ width, height }: Size) => `${width} × ${height}`;
export const spelledRect = (rect: Rect) => `${spelledSize(rect)} at ${spelledPoint(rect)}`;

export const spelledWriter = ({ layer, op = 0, kind }: WriterJson) =>
  `${layer ?? ""}, ops[${op}] (${kind ?? ""})`;

export const spelledView = (view: ViewJson) =>
  [
    `seed ${view.seed ?? 0}`,
    `tick ${view.tick ?? 0}`,
    `camera ${spelledPoint(cameraOf(view.camera))}`,
    ...(view.target === "ONE_BIT" ? ["one-bit"] : []),
    ...Object.entries(view.variables ?? {}).map(([name, value]) => `${name} = ${value}`),
  ].join(" · ");

export const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export const messageOf = (error: unknown) =>
  error instanceof Error ? error.message : String(error);
