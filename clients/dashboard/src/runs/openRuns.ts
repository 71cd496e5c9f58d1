import { Observable } from "../ui/observable";
import { storedSource, type StoredSource } from "./storedSource";

const isUnsettled = ({ decisions }: StoredSource) =>
  decisions.unsaved > 0 || decisions.problems.length > 0;

/** Runs under review. One outlasts its page while decisions are being saved, or weren't. */
class OpenRuns extends Observable {
  private readonly sources = new Map<number, StoredSource>();

  async open(id: number, signal: AbortSignal, onProgress: (frames: number) => void) {
    for (const [other, source] of this.sources)
      if (!isUnsettled(source)) this.sources.delete(other);
    const kept = this.sources.get(id);
    if (kept) return kept;
    const source = await storedSource(id, signal, onProgress);
    signal.throwIfAborted();
    source.decisions.subscribe(() => this.notify());
    this.sources.set(id, source);
    return source;
  }

  get unsettled() {
    return [...this.sources].filter(([, source]) => isUnsettled(source));
  }

  isSaving = () => this.unsettled.some(([, { decisions }]) => decisions.unsaved > 0);
}

export const openRuns = new OpenRuns();
