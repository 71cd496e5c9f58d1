import { fromBase64 } from "../api/base64";
import { isDigest, verifiedPicture } from "../pixels/digest";
import { decodePicture, type Drawable } from "../pixels/picture";
import { AbsentPicture, PictureStore } from "../pixels/store";
import { Observable } from "../ui/observable";

const urlOf = (path: string) => path.split("/").map(encodeURIComponent).join("/");

async function imageAt(url: string) {
  const image = new Image();
  await new Promise((resolve, reject) => {
    image.onload = resolve;
    image.onerror = reject;
    image.src = url;
  });
  return image;
}

/**
 * The offline report's pictures: those within the page, and those in the folder around it. A page
 * that was opened from a disk may draw the latter, but can't read them until the user chooses them.
 */
export class ReportFolder extends Observable {
  pictures = this.newStore();
  private chosen = new Map<string, File>();

  /** Both are by a picture's name: its base64, and its path in the folder. */
  constructor(
    private readonly embedded: Map<string, string>,
    private readonly paths: Map<string, string>,
  ) {
    super();
  }

  /** Where the folder is, if the page is in it and a POSIX shell could name it. */
  async locate() {
    const { protocol, host, pathname } = location;
    const folder = /^(?!\/\w:)(.*\/)report\.html$/.exec(pathname)?.[1];
    const [path] = this.paths.values();
    if (protocol !== "file:" || host || !folder || !path) return undefined;
    try {
      await imageAt(urlOf(path));
      return decodeURIComponent(folder).replace(/(.)\/$/, "$1");
    } catch {
      return undefined;
    }
  }

  /** Takes the files of this folder, or of its images/. Gives false if it is some other folder. */
  choose(files: File[]) {
    const wanted = new Set(this.paths.values());
    const chosen = new Map<string, File>();
    for (const file of files) {
      const whole = file.webkitRelativePath.normalize();
      chosen.set(whole, file).set(whole.slice(whole.indexOf("/") + 1), file);
    }
    if (![...wanted].some((path) => chosen.has(path.normalize()))) return false;
    this.chosen = chosen;
    this.pictures = this.newStore();
    this.notify();
    return true;
  }

  /** A picture's file, if the page may read it. */
  async png(name: string): Promise<Uint8Array<ArrayBuffer> | undefined> {
    const base64 = this.embedded.get(name);
    if (base64) return fromBase64(base64);
    const path = this.paths.get(name);
    if (!path) return undefined;
    const file = this.chosen.get(path.normalize());
    if (file) return new Uint8Array(await file.arrayBuffer());
    if (location.protocol === "file:") return undefined;
    const response = await fetch(urlOf(path), { cache: "no-cache" }).catch(() => undefined);
    return response?.ok ? new Uint8Array(await response.arrayBuffer()) : undefined;
  }

  private newStore() {
    return new PictureStore((name) => this.load(name));
  }

  private async load(name: string): Promise<Drawable> {
    const png = await this.png(name);
    if (!png) return this.loadSealed(name);
    const picture = isDigest(name) ? await verifiedPicture(png, name) : decodePicture(png);
    if (picture) return picture;
    throw new Error(
      `${this.paths.get(name) ?? name} is not the picture that was judged. If the check ran again, reload this page.`,
    );
  }

  private async loadSealed(name: string): Promise<Drawable> {
    const path = this.paths.get(name);
    // The query keeps the browser from showing an earlier run's file of the same path.
    const image =
      path && (await imageAt(`${urlOf(path)}?${performance.timeOrigin}`).catch(() => undefined));
    if (!image) {
      throw new AbsentPicture(
        `It is ${path ?? "a file"} in the report's folder, and this page is no longer beside that. A frame can't be accepted unseen.`,
      );
    }
    const bitmap = await createImageBitmap(image, { colorSpaceConversion: "none" });
    return { width: bitmap.width, height: bitmap.height, bitmap };
  }
}
