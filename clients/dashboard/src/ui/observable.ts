import { useLayoutEffect, useReducer } from "preact/hooks";

/** State that lives outside components. */
export class Observable {
  /** Grows with each change. */
  version = 0;
  private readonly listeners = new Set<() => void>();

  subscribe(listener: () => void) {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  protected notify() {
    this.version++;
    for (const listener of this.listeners) listener();
  }
}

/** Renders the component again whenever `state` changes. */
export function useObserved(state: Observable) {
  const [, see] = useReducer((_, version: number) => version, state.version);
  useLayoutEffect(() => {
    see(state.version);
    return state.subscribe(() => {
      see(state.version);
    });
  }, [state]);
}
