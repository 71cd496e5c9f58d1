import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";
import { decodePicture, rgba, type Picture } from "./picture";

export const isDigest = (name: string) => /^[0-9a-f]{64}$/.test(name);

/** The browser's own SHA-256 is faster, but is missing on plain HTTP. */
export async function hashOf(bytes: Uint8Array<ArrayBuffer>) {
  if (!isSecureContext) return bytesToHex(sha256(bytes));
  return bytesToHex(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)));
}

/** As the command line gives it: of the size, and then each pixel's A, R, G and B. */
function digestOf({ width, height, pixels }: Picture) {
  const words = new Uint32Array(2 + pixels.length);
  const size = new DataView(words.buffer);
  size.setUint32(0, width);
  size.setUint32(4, height);
  for (let i = 0; i < pixels.length; i++) {
    const color = pixels[i] ?? 0;
    words[2 + i] = (color << 8) | (color >>> 24);
  }
  return hashOf(new Uint8Array(words.buffer));
}

/** It reads kinds of PNG that ours can't, but is exact only where they are opaque. */
async function decodeInBrowser(png: Uint8Array<ArrayBuffer>): Promise<Picture> {
  const bitmap = await createImageBitmap(new Blob([png]), { colorSpaceConversion: "none" });
  const { width, height } = bitmap;
  const context = new OffscreenCanvas(width, height).getContext("2d");
  context?.drawImage(bitmap, 0, 0);
  const samples = context?.getImageData(0, 0, width, height).data ?? new Uint8ClampedArray();
  const pixels = Uint32Array.from({ length: width * height }, (_, i) =>
    rgba(samples[4 * i] ?? 0, samples[4 * i + 1] ?? 0, samples[4 * i + 2] ?? 0, samples[4 * i + 3]),
  );
  return { width, height, pixels };
}

/** The picture in a PNG, if it has this digest. */
export async function verifiedPicture(png: Uint8Array<ArrayBuffer>, digest: string) {
  for (const decode of [decodePicture, decodeInBrowser]) {
    try {
      const picture = await decode(png);
      if ((await digestOf(picture)) === digest) return picture;
    } catch {
      // What can't be decoded is not that picture either.
    }
  }
  return undefined;
}
