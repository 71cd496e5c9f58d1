import { decode, type DecodedPng } from "fast-png";
import { holds, type Point, type Size } from "./geometry";

/** Exact samples. A canvas can't hold them: it premultiplies alpha. */
export interface Picture extends Size {
  /** In reading order, as `rgba` packs them. */
  pixels: Uint32Array<ArrayBuffer>;
}

/** A picture that the browser lets this page draw, but not read. */
export interface Sealed extends Size {
  bitmap: ImageBitmap;
}
export type Drawable = Picture | Sealed;

export const isExact = (picture: Drawable): picture is Picture => "pixels" in picture;

/** Packs a colour as ImageData does. Every invisible colour is 0. */
export const rgba = (r: number, g: number, b: number, a = 255) =>
  a === 0 ? 0 : (r | (g << 8) | (b << 16) | (a << 24)) >>> 0;

export const colorAt = (picture: Picture, at: Point) =>
  holds(picture, at) ? picture.pixels[at.y * picture.width + at.x] : undefined;

/** "#RRGGBB", or "#RRGGBBAA" unless it is opaque. */
export function hexOf(color: number) {
  const shifts = color >>> 24 === 255 ? [0, 8, 16] : [0, 8, 16, 24];
  const digits = shifts.map((shift) => ((color >>> shift) & 255).toString(16).padStart(2, "0"));
  return `#${digits.join("").toUpperCase()}`;
}

export function decodePicture(bytes: Uint8Array): Picture {
  const png = narrowed(decode(bytes, { checkCrc: true }));
  const pixels = new Uint32Array(png.width * png.height);
  (png.channels === 1 ? expandIndices : packSamples)(png, pixels);
  return { width: png.width, height: png.height, pixels };
}

/** A frame's 16-bit samples have two equal bytes. */
function narrowed(png: DecodedPng): DecodedPng {
  if (png.depth <= 8) return png;
  const high = (sample: number) => sample >> 8;
  return { ...png, depth: 8, data: png.data.map(high), transparency: png.transparency?.map(high) };
}

function expandIndices(png: DecodedPng, pixels: Uint32Array) {
  const { width, height, depth, data } = png;
  const last = (1 << depth) - 1;
  const colors = Uint32Array.from({ length: last + 1 }, (_, index) => {
    const grey = (index * 255) / last;
    const [r = grey, g = grey, b = grey, a = 255] = png.palette?.[index] ?? [];
    return png.transparency?.[0] === index ? 0 : rgba(r, g, b, a);
  });
  const stride = Math.ceil((width * depth) / 8);
  for (let y = 0, i = 0; y < height; y++) {
    for (let bit = 0; bit < width * depth; bit += depth) {
      const byte = data[y * stride + (bit >> 3)] ?? 0;
      pixels[i++] = colors[(byte >> (8 - depth - (bit & 7))) & last] ?? 0;
    }
  }
}

function packSamples({ data, channels, transparency }: DecodedPng, pixels: Uint32Array) {
  const step = channels === 2 ? 0 : 1;
  const [r = 0, g = 0, b = 0] = transparency ?? [];
  const key = transparency ? rgba(r, g, b) : 0;
  for (let i = 0, at = 0; i < pixels.length; i++, at += channels) {
    const alpha = channels === 3 ? 255 : data[at + channels - 1];
    const color = rgba(data[at] ?? 0, data[at + step] ?? 0, data[at + 2 * step] ?? 0, alpha);
    pixels[i] = color === key ? 0 : color;
  }
}
