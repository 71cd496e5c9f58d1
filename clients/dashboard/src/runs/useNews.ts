import { useEffect } from "preact/hooks";
import { token } from "../api/token";
import type { Decisions } from "../review/decisions";

const MILLISECONDS = 2000;

/** Keeps up with other reviewers while the page is in sight, and with the token. */
export function useNews(decisions: Decisions) {
  useEffect(() => {
    let asking = false;
    const ask = () => {
      if (asking || document.hidden) return;
      asking = true;
      void decisions.refresh().then(() => (asking = false));
    };
    const timer = setInterval(ask, MILLISECONDS);
    const unsubscribe = token.subscribe(ask);
    document.addEventListener("visibilitychange", ask);
    return () => {
      clearInterval(timer);
      unsubscribe();
      document.removeEventListener("visibilitychange", ask);
    };
  }, [decisions]);
}
