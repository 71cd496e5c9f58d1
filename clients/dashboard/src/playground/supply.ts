import { assetOfText, baseName, type Asset } from "./assets";

type Files = ReadonlyMap<string, Asset>;

export const folderOf = (path: string) => path.slice(0, path.lastIndexOf("/") + 1);

const only = <T>(some: T[]) => (some.length === 1 ? some[0] : undefined);

/** Whether one path is the end of the other, as when a file is dropped without its folder. */
function endsAlike(wanted: string, name: string) {
  const tail = `/${wanted.replace(/^(\.\.\/|\/)+/, "")}`;
  return tail.endsWith(`/${name}`) || name.endsWith(tail);
}

/** A pattern is answered by the name of its match. */
function matchOf(pattern: string, files: Files, fits: (wanted: string, name: string) => boolean) {
  const [start = "", end = ""] = baseName(pattern).split("*");
  const match = only(
    [...files.keys()].flatMap((name) => {
      const base = baseName(name);
      const wanted = folderOf(pattern) + base;
      return base.startsWith(start) && base.toLowerCase().endsWith(end) && fits(wanted, name)
        ? [wanted]
        : [];
    }),
  );
  return match === undefined ? undefined : assetOfText(pattern, match);
}

/** The files that go with a scene, by the names that it asks for. */
export class Supply {
  readonly assets = new Map<string, Asset>();
  /** The name that each file goes by, if that isn't its own. */
  readonly aliases = new Map<string, string>();

  constructor(private readonly files: Files) {}

  /** Each gives whether it found any. */
  addExact = (names: string[]) =>
    this.add(
      names,
      (name) =>
        this.files.get(name) ??
        (name.includes("*") ? matchOf(name, this.files, (a, b) => a === b) : undefined),
    );

  /** No file stands for two. */
  addAlike = (names: string[]) =>
    this.add(names, (name) => {
      if (name.includes("*")) return matchOf(name, this.files, endsAlike);
      const isFree = (own: string) => !this.assets.has(own) && !this.aliases.has(own);
      const file = only(
        [...this.files.values()].filter((each) => isFree(each.name) && endsAlike(name, each.name)),
      );
      if (file) this.aliases.set(file.name, name);
      return file && { ...file, name };
    });

  private add(names: string[], find: (name: string) => Asset | undefined) {
    const before = this.assets.size;
    for (const name of names) {
      const asset = this.assets.has(name) ? undefined : find(name);
      if (asset) this.assets.set(name, asset);
    }
    return this.assets.size > before;
  }
}
