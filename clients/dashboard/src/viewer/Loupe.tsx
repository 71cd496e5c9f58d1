import type { Point } from "../pixels/geometry";
import { colorAt, isExact } from "../pixels/picture";
import { spelledPoint } from "../text/words";
import { Pane } from "./Pane";
import { isSealed, sidesOf, type Subject } from "./subject";
import { Swatch } from "./Swatch";

/** In CSS pixels. */
const SIDE = 124;
const PIXELS_ACROSS = 11;

/** One pixel and its neighbours, enlarged, with its exact colour in each picture. */
export function Loupe({ subject, at, density }: { subject: Subject; at: Point; density: number }) {
  const sides = sidesOf(subject);
  const colors = sides.map(({ picture }) => (isExact(picture) ? colorAt(picture, at) : undefined));
  const marked = subject.changes?.mask[at.y * subject.size.width + at.x] === 1;
  const side = Math.round(SIDE * density);
  const view = {
    scale: Math.ceil(side / PIXELS_ACROSS),
    center: { x: at.x + 0.5, y: at.y + 0.5 },
  };
  return (
    <section class="loupe" aria-label="Pixel">
      <h3>
        Pixel <output>{spelledPoint(at)}</output>
        {marked && <span class="fault">{subject.fault}</span>}
        {!marked && subject.before && !isSealed(subject) && (
          <span class="verdict">{colors[0] === colors[1] ? "same" : "differs"}</span>
        )}
      </h3>
      <div>
        {sides.map(({ label, picture }, i) => (
          <figure key={label}>
            <Pane
              label={`${label}, enlarged`}
              size={{ width: sides.length > 1 ? side : 2 * side, height: side }}
              density={density}
              view={view}
              paint={(painter) => {
                painter.picture(picture);
                painter.grid(picture);
                painter.cursor(at);
              }}
            />
            <figcaption>
              <span class="faint">{label}</span> {isExact(picture) && <Swatch color={colors[i]} />}
            </figcaption>
          </figure>
        ))}
      </div>
    </section>
  );
}
