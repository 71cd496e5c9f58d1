// The dashboard that the daemon serves.
import "./ui/base.css";
import { render } from "preact";
import { token } from "./api/token";
import { TokenDialog } from "./api/TokenDialog";
import { Playground } from "./playground/Playground";
import { workspace } from "./playground/workspace";
import { HistoryPage } from "./runs/HistoryPage";
import { RunPage } from "./runs/RunPage";
import { RunsPage } from "./runs/RunsPage";
import { Unsaved } from "./runs/Unsaved";
import { Icon } from "./ui/Icon";
import { Logo } from "./ui/Logo";
import { Notice } from "./ui/Notice";
import { useObserved } from "./ui/observable";
import { useRoute, type Route } from "./ui/route";
import { useLeaveGuard } from "./ui/useLeaveGuard";

function Page({ route }: { route: Route }) {
  const { path } = route;
  const run = /^\/runs\/(\d{1,9})$/.exec(path);
  if (run) return <RunPage id={Number(run[1])} route={route} />;
  if (path === "/" || path === "/runs") return <RunsPage route={route} />;
  if (path === "/history") return <HistoryPage route={route} />;
  if (path === "/playground") return <Playground route={route} />;
  return (
    <Notice icon="alert" title="There is no such page">
      <a class="button" href="#/runs">
        See all runs
      </a>
    </Notice>
  );
}

function forgetToken() {
  token.forget();
  location.reload();
}

function App() {
  const route = useRoute();
  useObserved(token);
  useLeaveGuard(workspace.hasUnsaved);
  const playing = route.path === "/playground";
  return (
    <>
      <nav class="masthead" aria-label="Pages">
        <span class="brand">
          <Logo />
        </span>
        <a href="#/runs" aria-current={playing ? undefined : "page"}>
          Runs
        </a>
        <a href="#/playground" aria-current={playing ? "page" : undefined}>
          Playground
        </a>
        <span class="spacer" />
        <Unsaved path={route.path} />
        {token.value && (
          <button type="button" class="quiet" aria-label="Forget token" onClick={forgetToken}>
            <Icon name="key" /> <span>Forget token</span>
          </button>
        )}
      </nav>
      <Page key={route.visit} route={route} />
      <TokenDialog />
    </>
  );
}

render(<App />, document.getElementById("root") ?? document.body);
