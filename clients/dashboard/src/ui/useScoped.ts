import { useState } from "preact/hooks";

/** State that is undefined again once `scope` changes. */
export function useScoped<T>(scope: unknown) {
  const [state, setState] = useState<{ scope: unknown; value: T | undefined }>();
  const value = state && state.scope === scope ? state.value : undefined;
  return [value, (next: T | undefined) => setState({ scope, value: next })] as const;
}
