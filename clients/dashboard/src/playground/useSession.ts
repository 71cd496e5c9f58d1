import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useHref, type Route } from "../ui/route";
import { withStorage } from "../ui/storage";
import { assetOfText, textOf } from "./assets";
import { hrefOfSettings, settingsOfQuery, TOO_LONG, type Settings } from "./settings";
import { workspace } from "./workspace";

const LAST = "frameproof-playground";

let hasRestored = false;

/** Names a step of the tab's history. Its link is kept under that name too, since the URL lags. */
const newStep = () => `${LAST}-${Math.random()}`;

function currentStep() {
  if (typeof history.state !== "string") history.replaceState(newStep(), "");
  return history.state as string;
}

/** A reload that races with a change of the URL keeps the older URL, and loses the step's name. */
function wasReloadedHere() {
  const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return load?.type === "reload" && load.name === location.href;
}

/** A link with no settings goes on from the last visit. */
function restore(step: string, query: URLSearchParams): Settings {
  const isFirst = !hasRestored;
  hasRestored = true;
  const href = withStorage(
    () =>
      sessionStorage.getItem(step) ??
      (isFirst && wasReloadedHere() ? sessionStorage.getItem(LAST) : null) ??
      (query.size > 0 ? null : (sessionStorage.getItem(LAST) ?? localStorage.getItem(LAST))),
  );
  const settings = settingsOfQuery(
    href ? new URLSearchParams(href.slice(href.indexOf("?"))) : query,
  );
  const file = workspace.files.get(settings.file);
  return settings.source === TOO_LONG && file ? { ...settings, source: textOf(file) } : settings;
}

/** The playground's settings, which outlast the page. The workspace must have loaded. */
export function useSession(route: Route) {
  const [state, setState] = useState(() => {
    const step = currentStep();
    return { step, settings: restore(step, route.query) };
  });
  const latest = useRef(state);
  const set = (step: string, settings: Settings) => setState((latest.current = { step, settings }));
  const change = (some: Partial<Settings>) =>
    set(latest.current.step, { ...latest.current.settings, ...some });

  const { step, settings } = state;
  const href = hrefOfSettings(settings);
  const push = useHref(href);
  useLayoutEffect(() => {
    withStorage(() => {
      // If there is no room, an older link mustn't stay.
      sessionStorage.removeItem(step);
      sessionStorage.setItem(step, href);
      for (const storage of [sessionStorage, localStorage]) storage.setItem(LAST, href);
    });
  }, [step, href]);

  return {
    settings,
    change,
    /** Goes to another scene. Back returns to this one. */
    open: (next: Settings) => {
      set(newStep(), next);
      push(hrefOfSettings(next), latest.current.step);
    },
    /** An example or a link never takes the place of one of the user's files. */
    edit: (text: string) => {
      const { file, source } = latest.current.settings;
      const typed = assetOfText(
        workspace.holding(file, source) ? file : workspace.freeName(file),
        text,
      );
      workspace.put([typed]);
      change({ file: typed.name, source: text });
    },
  };
}

export type Session = ReturnType<typeof useSession>;
