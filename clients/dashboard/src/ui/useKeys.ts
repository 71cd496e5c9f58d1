import { useLayoutEffect, useRef } from "preact/hooks";

type Keys = Partial<Record<string, (event: KeyboardEvent) => void>>;

/** Names a key as "a", "A" (with Shift), "ArrowUp" or "Mod+z". Caps Lock makes no difference. */
function nameOf({ key, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent) {
  const name = /^[a-z]$/i.test(key) ? (shiftKey ? key.toUpperCase() : key.toLowerCase()) : key;
  // AltGr, which some layouts need for brackets, is reported as Ctrl and Alt.
  if (ctrlKey && altKey) return name;
  return `${ctrlKey || metaKey ? "Mod+" : ""}${altKey ? "Alt+" : ""}${name}`;
}

/** Runs the key's action, if it has one. */
export function handleKey(event: KeyboardEvent, keys: Keys) {
  const action = keys[nameOf(event)];
  if (!action) return;
  event.preventDefault();
  action(event);
}

/** Shortcuts for the whole page. They rest while the user types, or a dialog is open. */
export function useKeys(keys: Keys) {
  const latest = useRef(keys);
  latest.current = keys;
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent) => {
      const typing =
        event.target instanceof Element && event.target.closest("input, textarea, select, .editor");
      const busy = !!typing || document.querySelector("dialog[open]");
      if (!busy && !event.defaultPrevented) handleKey(event, latest.current);
    };
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}

/** Actions for the arrow keys, which move by 1, or by 10 with Shift. */
export function arrowKeys(move: (dx: number, dy: number) => void): Keys {
  const by = (dx: number, dy: number) => (event: KeyboardEvent) =>
    event.shiftKey ? move(10 * dx, 10 * dy) : move(dx, dy);
  return { ArrowLeft: by(-1, 0), ArrowRight: by(1, 0), ArrowUp: by(0, -1), ArrowDown: by(0, 1) };
}
