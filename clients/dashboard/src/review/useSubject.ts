import { useCallback, useEffect } from "preact/hooks";
import type { PictureStore } from "../pixels/store";
import { useLoad } from "../ui/useLoad";
import type { Item } from "./items";
import { subjectOf } from "./subjectOf";

/** Decoding anything larger ahead of need would make the page stutter. */
const MOST_PIXELS_AHEAD = 500_000;

/** Loads an item's pictures, and then those of the frames that may be wanted next. */
export function useSubject(item: Item | undefined, next: Item | undefined, store: PictureStore) {
  const loaded = useLoad(
    useCallback(
      async (signal) => ({
        subject: item && (await subjectOf(item, (digest) => store.load(digest ?? "", signal))),
      }),
      [item, store],
    ),
  );
  const subject = loaded.value?.subject;

  useEffect(() => {
    if (!subject || next?.kind !== "frame") return;
    if (subject.size.width * subject.size.height > MOST_PIXELS_AHEAD) return;
    const { signal } = new AbortController();
    for (const digest of [next.frame.goldenImage, next.frame.actualImage]) {
      // A failure is shown if the frame is ever opened.
      if (digest) store.load(digest, signal).catch(() => undefined);
    }
  }, [subject, next, store]);

  return { ...loaded, subject, loading: !loaded.value && loaded.error === undefined };
}
