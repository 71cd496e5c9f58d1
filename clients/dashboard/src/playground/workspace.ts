import { createStore, delMany, update, values } from "idb-keyval";
import { Observable } from "../ui/observable";
import { textOf, type Asset } from "./assets";

const store = createStore("frameproof", "files");

/** The files that were dropped or typed. The browser keeps them until the user removes them. */
class Workspace extends Observable {
  /** It is another map after each change. */
  files: ReadonlyMap<string, Asset> = new Map();
  /** Those that the browser refused to keep. */
  readonly unkept = new Set<string>();
  private writing = 0;
  private loaded: Promise<true> | undefined;

  load = () =>
    (this.loaded ??= this.attempt(() => values<Asset>(store)).then((kept = []) => {
      this.files = new Map(kept.map((file) => [file.name, file]));
      return true;
    }));

  hasUnsaved = () => this.writing > 0 || this.unkept.size > 0;

  /** The file of this name, if this is its text. */
  holding(name: string, text: string) {
    const file = this.files.get(name);
    return file && textOf(file) === text ? file : undefined;
  }

  /** `name`, or else the like of "name-2.txtpb". */
  freeName(name: string) {
    let free = name;
    for (let n = 2; this.files.has(free); n++)
      free = name.replace(/(-\d+)?(\.[^./]*|)$/, `-${n}$2`);
    return free;
  }

  /** Typing replaces a file. Anything else moves a file that was typed to another name. */
  put(added: Asset[]) {
    const before = this.files;
    this.files = new Map([...before, ...added.map((file) => [file.name, file] as const)]);
    for (const file of added) {
      const old = before.get(file.name);
      if (!file.typed) this.spare(old, file);
      void this.keep(file, old);
    }
    this.notify();
  }

  remove(names: string[]) {
    const gone = new Set(names);
    this.files = new Map([...this.files].filter(([name]) => !gone.has(name)));
    for (const name of names) this.unkept.delete(name);
    void this.attempt(() => delMany(names, store));
    this.notify();
  }

  private spare(old: Asset | undefined, next: Asset) {
    if (old?.typed && old.sha256 !== next.sha256)
      this.put([{ ...old, name: this.freeName(old.name) }]);
  }

  private async keep(file: Asset, known: Asset | undefined) {
    let found: Asset | undefined;
    const replace = (old?: Asset) => {
      found = old;
      return file;
    };
    const kept = await this.attempt(() => update(file.name, replace, store).then(() => true));
    // Another tab may have written it since.
    if (kept && found?.sha256 !== known?.sha256) this.spare(found, file);
    if (kept ? this.unkept.delete(file.name) : this.unkept.add(file.name)) this.notify();
  }

  /** A browser may forbid storage, or have no room. */
  private async attempt<T>(action: () => Promise<T>) {
    this.writing++;
    try {
      return await action();
    } catch {
      return undefined;
    } finally {
      this.writing--;
    }
  }
}

export const workspace = new Workspace();
