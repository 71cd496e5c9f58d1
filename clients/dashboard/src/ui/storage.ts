/** A browser may forbid storage, or have no room. Then what it would hold lasts as long as the page. */
export function withStorage<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
