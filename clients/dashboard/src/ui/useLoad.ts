import { useLayoutEffect, useState } from "preact/hooks";

/** It is loading while it has neither a value nor an error. */
export interface Loaded<T> {
  value?: T;
  error?: unknown;
  retry: () => void;
}

/** Runs `load` whenever it changes. An earlier load's result is never given for a later one. */
export function useLoad<T>(load: (signal: AbortSignal) => Promise<T>): Loaded<T> {
  const [attempt, setAttempt] = useState(0);
  const [result, setResult] = useState<{ load: unknown; value?: T; error?: unknown }>();
  // Before painting, so that a cached result shows without a blank between.
  useLayoutEffect(() => {
    const abort = new AbortController();
    const settle = (outcome: { value?: T; error?: unknown }) => {
      if (!abort.signal.aborted) setResult({ load, ...outcome });
    };
    load(abort.signal).then(
      (value) => settle({ value }),
      (error: unknown) => settle({ error }),
    );
    return () => abort.abort();
  }, [load, attempt]);
  return {
    ...(result?.load === load && result),
    retry() {
      setResult(undefined);
      setAttempt(attempt + 1);
    },
  };
}
