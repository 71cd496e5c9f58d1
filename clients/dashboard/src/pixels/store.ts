import { decodePicture, type Picture } from "./picture";

const MOST_PIXELS = 32_000_000;

/** The report names a picture that this page doesn't hold. The message says where it is. */
export class AbsentPicture extends Error {}

/** Pictures by digest. It keeps those last used. */
export class PictureStore {
  private readonly kept = new Map<string, Picture>();
  private pixels = 0;

  constructor(
    private readonly read: (digest: string, signal: AbortSignal) => Promise<Uint8Array>,
  ) {}

  async load(digest: string, signal: AbortSignal): Promise<Picture> {
    let picture = this.kept.get(digest);
    if (!picture) {
      const bytes = await this.read(digest, signal);
      signal.throwIfAborted();
      picture = decodePicture(bytes);
    }
    this.drop(digest);
    for (const oldest of this.kept.keys()) {
      if (this.pixels + picture.pixels.length <= MOST_PIXELS) break;
      this.drop(oldest);
    }
    this.kept.set(digest, picture);
    this.pixels += picture.pixels.length;
    return picture;
  }

  private drop(digest: string) {
    this.pixels -= this.kept.get(digest)?.pixels.length ?? 0;
    this.kept.delete(digest);
  }
}
