import type { Drawable } from "./picture";

const MOST_PIXELS = 32_000_000;

/** The report names a picture that this page can't reach. The message says where it is. */
export class AbsentPicture extends Error {}

const areaOf = (picture?: Drawable) => (picture ? picture.width * picture.height : 0);

/** Pictures by the names that a report gives them. It keeps those last used. */
export class PictureStore {
  private readonly kept = new Map<string, Drawable>();
  private pixels = 0;

  constructor(private readonly read: (name: string, signal: AbortSignal) => Promise<Drawable>) {}

  async load(name: string, signal: AbortSignal): Promise<Drawable> {
    const picture = this.kept.get(name) ?? (await this.read(name, signal));
    this.drop(name);
    for (const oldest of this.kept.keys()) {
      if (this.pixels + areaOf(picture) <= MOST_PIXELS) break;
      this.drop(oldest);
    }
    this.kept.set(name, picture);
    this.pixels += areaOf(picture);
    return picture;
  }

  private drop(name: string) {
    this.pixels -= areaOf(this.kept.get(name));
    this.kept.delete(name);
  }
}
