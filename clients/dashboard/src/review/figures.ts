import type { FiguresJson } from "../api/messages";
import { rectOf } from "../pixels/geometry";
import { grouped, spelledRect } from "../text/words";

/** A claim's figures by their labels. Those that it lacks are undefined. */
export function factsOfFigures(figures: FiguresJson = {}) {
  const figure = (value?: number | string) => (value === undefined ? undefined : grouped(value));
  const { firstStamp, lastStamp = firstStamp } = figures;
  return {
    Examined: grouped(figures.examined),
    "Pixels it wrote":
      firstStamp === lastStamp
        ? figure(firstStamp)
        : `${grouped(firstStamp)}, then ${grouped(lastStamp)}`,
    Box: figures.box && spelledRect(rectOf(figures.box)),
    "Changed pixels": figure(figures.changedPixels),
    "In the box": figure(figures.changedInBox),
    "Under the stamp": figure(figures.changedUnderStamp),
    "Wrong pixels": figure(figures.wrongPixels),
    "Most pixels a step": figure(figures.mostPixels),
    "Most rows a step": figure(figures.mostRows),
    Glyphs: figure(figures.glyphs),
    Texts: figure(figures.texts),
  };
}
