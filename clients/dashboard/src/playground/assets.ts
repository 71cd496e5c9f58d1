import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";
import { toBase64 } from "../api/base64";
import { hasCode } from "../api/http";
import type { FileJson } from "../api/messages";
import { hashOf } from "../pixels/digest";

const MOST_BYTES = 64 * 2 ** 20;

export interface Asset {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
  sha256: string;
  /** Whether it was typed here, and so may be nowhere else. */
  typed?: boolean;
}

export async function assetOf(name: string, file: Blob): Promise<Asset> {
  if (file.size > MOST_BYTES) throw new Error(`${name} is larger than an asset may be: 64 MiB.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  return { name, bytes, sha256: await hashOf(bytes) };
}

export function assetOfText(name: string, text: string): Asset {
  const bytes = new TextEncoder().encode(text);
  return { name, bytes, sha256: bytesToHex(sha256(bytes)), typed: true };
}

export const textOf = ({ bytes }: Asset) => new TextDecoder().decode(bytes);

export const baseName = (path: string) => path.slice(path.lastIndexOf("/") + 1);

const sent = new Set<string>();

/** A request can't tell no bytes from bytes that were left out. */
const fileOf = ({ name, bytes, sha256 }: Asset, withData: boolean): FileJson =>
  bytes.length === 0
    ? { name, error: `${name} is empty` }
    : { name, sha256, data: withData ? toBase64(bytes) : undefined };

/** Makes a call that needs files. Their bytes go once, and again only if the daemon lacks them. */
export async function withFiles<T>(assets: Asset[], call: (files: FileJson[]) => Promise<T>) {
  async function attempt(all: boolean) {
    const result = await call(assets.map((asset) => fileOf(asset, all || !sent.has(asset.sha256))));
    for (const asset of assets) sent.add(asset.sha256);
    return result;
  }
  try {
    return await attempt(false);
  } catch (error) {
    if (!hasCode(error, "failed_precondition")) throw error;
    return attempt(true);
  }
}
