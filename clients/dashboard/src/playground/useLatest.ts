import { useEffect, useRef, useState } from "preact/hooks";

/** Work that is out of date may run this long before it is cancelled. */
const PATIENCE_MILLISECONDS = 400;

type Work<T> = (signal: AbortSignal) => Promise<T>;

export interface Latest<T> {
  /** The last result there was, perhaps of earlier work. */
  value?: T;
  /** Set if the last work to end failed. */
  error?: unknown;
  /** Whether those came from the work that is wanted now. */
  current: boolean;
  retry: () => void;
}

/**
 * Does one piece of work at a time, and always the newest next. Cancelling each for its successor
 * would show nothing at all while the user drags.
 */
export function useLatest<T>(work: Work<T> | undefined): Latest<T> {
  const [state, setState] = useState<{ work?: Work<T>; value?: T; error?: unknown }>({});
  const running = useRef<{ work: Work<T>; abort: AbortController; cancelling?: number }>();

  useEffect(() => {
    const run = running.current;
    if (run && run.work !== work) {
      run.cancelling ??= setTimeout(() => run.abort.abort(), PATIENCE_MILLISECONDS);
    }
    if (run || !work || state.work === work) return;

    const abort = new AbortController();
    running.current = { work, abort };
    const settle = (outcome: { value: T } | { error: unknown }) => {
      clearTimeout(running.current?.cancelling);
      running.current = undefined;
      setState((last) =>
        abort.signal.aborted ? { ...last } : { value: last.value, work, ...outcome },
      );
    };
    work(abort.signal).then(
      (value) => settle({ value }),
      (error: unknown) => settle({ error }),
    );
  }, [work, state]);
  useEffect(() => () => running.current?.abort.abort(), []);

  return {
    value: state.value,
    error: state.error,
    current: !!work && state.work === work,
    retry: () => setState({ value: state.value }),
  };
}
