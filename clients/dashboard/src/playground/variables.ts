import { messageOf } from "../text/words";
import type { Compiled } from "./engine";

/** Leaves out the values of variables that the scene no longer has, which it would refuse. */
export const variablesFor = (compiled: Compiled | undefined, values: Record<string, string>) =>
  Object.fromEntries(
    Object.entries(values).filter(
      ([name]) =>
        !compiled ||
        compiled.shown.has(name) ||
        Object.hasOwn(compiled.scene.variables ?? {}, name),
    ),
  );

/** The variable that drawing failed for want of, with an error that gives its line. */
export function unsetVariable({ shown }: Compiled, error: unknown) {
  const name = /\{([^{]*)\}, which has no value$/.exec(messageOf(error))?.[1] ?? "";
  const place = shown.get(name);
  if (!place) return undefined;
  return { name, error: `${place}: {${name}} has no value. Mend its name, or give it one.` };
}
