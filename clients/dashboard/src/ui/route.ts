import { useEffect, useLayoutEffect, useState } from "preact/hooks";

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

/** Keeps a page's state in the URL, without adding to the history. */
export function useHref(href: string) {
  useEffect(() => {
    const from = location.hash;
    // Browsers ration these calls.
    const timer = setTimeout(() => {
      if (location.hash === from) history.replaceState(null, "", href);
    }, 150);
    return () => clearTimeout(timer);
  }, [href]);
}
