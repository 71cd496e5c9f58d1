import { clamp, type Point, type Rect, type Size } from "../pixels/geometry";
import { isExact, type Drawable, type Picture } from "../pixels/picture";
import { originOf, visibleRect, type Viewport } from "./viewport";

const MARKER = "#ff2d78";
/** In CSS pixels. */
const SMALLEST_MARKER = 20;
const SMALLEST_GRID = 6;

const canvases = new WeakMap<Picture, OffscreenCanvas>();

function canvasOf(picture: Drawable) {
  if (!isExact(picture)) return picture.bitmap;
  let canvas = canvases.get(picture);
  if (!canvas) {
    canvas = new OffscreenCanvas(picture.width, picture.height);
    const samples = new ImageData(new Uint8ClampedArray(picture.pixels.buffer), picture.width);
    canvas.getContext("2d")?.putImageData(samples, 0, 0);
    canvases.set(picture, canvas);
  }
  return canvas;
}

const CHECKS: Picture = {
  width: 2,
  height: 2,
  pixels: Uint32Array.of(0xffc8c8c8, 0xffa0a0a0, 0xffa0a0a0, 0xffc8c8c8),
};

/** Draws on a pane, in the frame's coordinates. */
export class Painter {
  private readonly origin: Point;
  private readonly scale: number;
  private readonly visible: Rect;
  private readonly hairline: number;

  constructor(
    private readonly context: CanvasRenderingContext2D,
    view: Viewport,
    private readonly density: number,
  ) {
    this.origin = originOf(view, context.canvas);
    this.scale = view.scale;
    this.visible = visibleRect(view, context.canvas);
    this.hairline = Math.max(1, Math.round(density));
    context.clearRect(0, 0, context.canvas.width, context.canvas.height);
  }

  /** A picture, over checks that show where it is clear. */
  picture(picture: Drawable) {
    const { context } = this;
    const checks = context.createPattern(canvasOf(CHECKS), "repeat");
    checks?.setTransform(new DOMMatrix().scale(5 * this.hairline));
    context.imageSmoothingEnabled = false;
    context.fillStyle = checks ?? "grey";
    context.fillRect(...this.onPane(this.shownOf(picture)));
    this.overlay(picture);
    this.stroke(this.onPane({ x: 0, y: 0, ...picture }), [["#80808066", 1]]);
  }

  overlay(picture: Drawable) {
    const shown = this.shownOf(picture);
    // Reducing averages pixels: dropping some would turn a dither into stripes.
    this.context.imageSmoothingEnabled = this.scale < 1;
    this.context.imageSmoothingQuality = "high";
    const source = [shown.x, shown.y, shown.width, shown.height] as const;
    this.context.drawImage(canvasOf(picture), ...source, ...this.onPane(shown));
  }

  /** Draws only between two fractions of the pane's width. */
  within(from: number, to: number, draw: () => void) {
    const { width, height } = this.context.canvas;
    const left = Math.round(from * width);
    this.context.save();
    this.context.beginPath();
    this.context.rect(left, 0, Math.round(to * width) - left, height);
    this.context.clip();
    draw();
    this.context.restore();
  }

  /** Lines between pixels, once those are large enough. */
  grid(frame: Size) {
    if (this.scale < SMALLEST_GRID * this.density) return;
    const [left, top, width, height] = this.onPane(this.shownOf(frame));
    this.context.fillStyle = "#8080803c";
    for (let x = 0; x < width; x += this.scale) this.context.fillRect(left + x, top, 1, height);
    for (let y = 0; y < height; y += this.scale) this.context.fillRect(left, top + y, width, 1);
  }

  /** A box around an area, large enough to be seen at any zoom. */
  marker(area: Rect, color = MARKER) {
    const [x, y, width, height] = this.onPane(area);
    const margin = (side: number) =>
      Math.round(
        Math.max(2 * this.hairline, this.scale / 2, (SMALLEST_MARKER * this.density - side) / 2),
      );
    const [dx, dy] = [margin(width), margin(height)];
    this.stroke(
      [x - dx, y - dy, width + 2 * dx, height + 2 * dy],
      [
        [color, 2],
        ["#ffffffd0", 1],
      ],
    );
  }

  /** An outline that hugs an area, and shows on any colour. */
  outline(area: Rect) {
    this.stroke(this.onPane(area), [
      ["#ffffff", 1],
      ["#000000c0", 1],
    ]);
  }

  cursor(at: Point) {
    this.outline({ ...at, width: 1, height: 1 });
  }

  /** Rings of colour, from the box's edge outwards, so that nothing inside is covered. */
  private stroke(box: Box, rings: [color: string, hairlines: number][]) {
    const [x, y] = [Math.floor(box[0]), Math.floor(box[1])];
    const [width, height] = [Math.ceil(box[0] + box[2]) - x, Math.ceil(box[1] + box[3]) - y];
    let offset = 0;
    for (const [color, hairlines] of rings) {
      const thickness = hairlines * this.hairline;
      const out = offset + thickness / 2;
      this.context.strokeStyle = color;
      this.context.lineWidth = thickness;
      this.context.strokeRect(x - out, y - out, width + 2 * out, height + 2 * out);
      offset += thickness;
    }
  }

  private shownOf(frame: Size): Rect {
    const { visible } = this;
    const x = clamp(Math.floor(visible.x), 0, frame.width);
    const y = clamp(Math.floor(visible.y), 0, frame.height);
    return {
      x,
      y,
      width: clamp(Math.ceil(visible.x + visible.width), 0, frame.width) - x,
      height: clamp(Math.ceil(visible.y + visible.height), 0, frame.height) - y,
    };
  }

  private onPane({ x, y, width, height }: Rect): Box {
    const { origin, scale } = this;
    return [origin.x + x * scale, origin.y + y * scale, width * scale, height * scale];
  }
}

type Box = [x: number, y: number, width: number, height: number];
