import { useCallback, useState } from "preact/hooks";
import { capitalized, messageOf } from "../text/words";
import { Callout } from "../ui/Notice";
import { useLoad } from "../ui/useLoad";
import { useScoped } from "../ui/useScoped";

/** Loads a list's first page, and gives the button that loads each later one. */
export function usePages<Page extends { nextPageToken?: string }>(
  load: (pageToken: string, signal?: AbortSignal) => Promise<Page>,
) {
  const { value, error, retry } = useLoad(useCallback((signal) => load("", signal), [load]));
  const [later = [], setLater] = useScoped<Page[]>(value);
  const [problem, setProblem] = useScoped<string>(value);
  const [busy, setBusy] = useState(false);
  const pages = value && [value, ...later];
  const pageToken = pages?.at(-1)?.nextPageToken;

  async function loadMore(from: string) {
    setBusy(true);
    setProblem(undefined);
    try {
      setLater([...later, await load(from)]);
    } catch (failure) {
      setProblem(capitalized(messageOf(failure)));
    }
    setBusy(false);
  }

  const more = pageToken && (
    <div class="more">
      {problem && <Callout tone="bad">{problem}</Callout>}
      <button type="button" aria-disabled={busy} onClick={() => busy || void loadMore(pageToken)}>
        Show older runs
      </button>
    </div>
  );
  return { pages, more, error, retry };
}
