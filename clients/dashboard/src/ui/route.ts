import { useLayoutEffect, useRef, useState } from "preact/hooks";

export interface Route {
  path: string;
  query: URLSearchParams;
  /** Grows with each navigation, so that a page can start afresh from its URL. */
  visit: number;
}

type Query = Record<string, string | number | undefined>;

export function hrefOf(path: string, query: Query = {}) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  const search = new URLSearchParams(given.map(([key, value]) => [key, String(value)])).toString();
  return `#${path}${search && "?"}${search.replaceAll("%2C", ",").replaceAll("%2F", "/")}`;
}

function currentRoute(visit: number): Route {
  const [path = "", ...search] = location.hash.slice(1).split("?");
  return { path: path || "/", query: new URLSearchParams(search.join("?")), visit };
}

export function useRoute() {
  const [route, setRoute] = useState(() => currentRoute(0));
  useLayoutEffect(() => {
    const follow = () => setRoute(({ visit }) => currentRoute(visit + 1));
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return route;
}

/** Browsers ration changes to the URL. */
const MILLISECONDS_APART = 350;

/** Keeps a page's state in the URL, without adding to the history. What it gives does add to it. */
export function useHref(href: string) {
  const last = useRef({ hash: location.hash, time: -MILLISECONDS_APART });
  const note = () => (last.current = { hash: location.hash, time: performance.now() });
  useLayoutEffect(() => {
    const write = () => {
      // The user may have just left the page.
      if (location.hash !== last.current.hash || location.hash === href) return;
      history.replaceState(history.state, "", href);
      note();
    };
    const timer = setTimeout(write, last.current.time + MILLISECONDS_APART - performance.now());
    return () => clearTimeout(timer);
  }, [href]);
  return (next: string, state: unknown) => {
    history.pushState(state, "", next);
    note();
  };
}
