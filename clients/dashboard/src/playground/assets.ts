import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";
import { toBase64 } from "../api/base64";
import { hasCode } from "../api/http";
import type { FileJson } from "../api/messages";

const MOST_BYTES = 64 * 2 ** 20;

export interface Asset {
  name: string;
  bytes: Uint8Array;
  sha256: string;
}

export async function assetOf(name: string, file: Blob): Promise<Asset> {
  if (file.size > MOST_BYTES) throw new Error(`${name} is larger than an asset may be: 64 MiB.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  // The browser's own SHA-256 is missing on plain HTTP.
  return { name, bytes, sha256: bytesToHex(sha256(bytes)) };
}

const sent = new WeakSet<Asset>();

/** Makes a call that needs files. Their bytes go once, and again only if the daemon lacks them. */
export async function withFiles<T>(assets: Asset[], call: (files: FileJson[]) => Promise<T>) {
  async function attempt(withData: Asset[]) {
    const result = await call(
      assets.map((asset) => ({
        name: asset.name,
        sha256: asset.sha256,
        data: withData.includes(asset) ? toBase64(asset.bytes) : undefined,
      })),
    );
    for (const asset of assets) sent.add(asset);
    return result;
  }
  try {
    return await attempt(assets.filter((asset) => !sent.has(asset)));
  } catch (error) {
    if (!hasCode(error, "failed_precondition")) throw error;
    return attempt(assets);
  }
}
