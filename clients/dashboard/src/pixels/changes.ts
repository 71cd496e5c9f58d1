import { sizeAround, union, type Point, type Rect, type Size } from "./geometry";
import type { Picture } from "./picture";

/** Changed pixels that lie near each other. */
export interface Area extends Rect {
  /** Its first changed pixel, in reading order. */
  first: Point;
}

export interface Changes extends Size {
  /** 1 for each changed pixel. */
  mask: Uint8Array;
  count: number;
  /** In reading order. Every changed pixel is in one. */
  areas: Area[];
}

/** Pixels in touching squares of this side belong to one area. */
const CELL = 8;

/** A pixel that only one of the pictures has is changed. */
export function changesBetween(before: Picture, after: Picture): Changes {
  const size = sizeAround(before, after);
  const mask = new Uint8Array(size.width * size.height);
  for (let y = 0; y < size.height; y++) {
    const a = before.pixels.subarray(y * before.width, (y + 1) * before.width);
    const b = after.pixels.subarray(y * after.width, (y + 1) * after.width);
    for (let x = 0; x < size.width; x++) if (a[x] !== b[x]) mask[y * size.width + x] = 1;
  }
  return changesOf(mask, size);
}

/** The pixels of `marks` that have `color`, in the corner of a frame of `size`. */
export function changesMarked(marks: Picture, color: number, size: Size = marks): Changes {
  const mask = new Uint8Array(size.width * size.height);
  for (let y = 0; y < marks.height; y++) {
    for (let x = 0; x < marks.width; x++) {
      if (marks.pixels[y * marks.width + x] === color) mask[y * size.width + x] = 1;
    }
  }
  return changesOf(mask, size);
}

function changesOf(mask: Uint8Array, { width, height }: Size): Changes {
  // A spare column keeps one row's last cell from touching the next row's first.
  const columns = Math.ceil(width / CELL) + 1;
  const cells = new Map<number, Area>();
  let count = 0;
  for (let i = mask.indexOf(1); i >= 0; i = mask.indexOf(1, i + 1)) {
    count++;
    const x = i % width;
    const y = (i - x) / width;
    const key = Math.floor(y / CELL) * columns + Math.floor(x / CELL);
    const cell = cells.get(key);
    if (cell) {
      const right = Math.max(cell.x + cell.width, x + 1);
      cell.x = Math.min(cell.x, x);
      cell.width = right - cell.x;
      cell.height = y + 1 - cell.y;
    } else {
      cells.set(key, { x, y, width: 1, height: 1, first: { x, y } });
    }
  }
  return { width, height, mask, count, areas: joinTouching(cells, columns) };
}

function joinTouching(cells: Map<number, Area>, columns: number): Area[] {
  const around = [-columns, 0, columns].flatMap((row) => [row - 1, row, row + 1]);
  const areas: Area[] = [];
  for (const [start, area] of cells) {
    let bounds: Rect = area;
    const reached = [start];
    for (const key of reached) {
      for (const step of around) {
        const cell = cells.get(key + step);
        if (!cell) continue;
        cells.delete(key + step);
        reached.push(key + step);
        bounds = union(bounds, cell);
      }
    }
    areas.push({ ...bounds, first: area.first });
  }
  return areas;
}
