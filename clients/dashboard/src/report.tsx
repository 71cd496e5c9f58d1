// The offline report.
import "./ui/base.css";
import { render } from "preact";
import { useCallback } from "preact/hooks";
import { embeddedSource, type EmbeddedSource } from "./offline/embeddedSource";
import { UNDECIDED } from "./review/decisions";
import { Review } from "./review/Review";
import { messageOf } from "./text/words";
import { Logo } from "./ui/Logo";
import { Notice } from "./ui/Notice";
import { useObserved } from "./ui/observable";
import { useRoute } from "./ui/route";
import { useLeaveGuard } from "./ui/useLeaveGuard";
import { useTitle } from "./ui/useTitle";

function Report({ source }: { source: EmbeddedSource }) {
  const { decisions } = source;
  const route = useRoute();
  useTitle(source.report.passed ? "Passed" : "Failed");
  useObserved(source.folder);
  useLeaveGuard(
    useCallback(() => decisions.having(UNDECIDED).length < decisions.frames.length, [decisions]),
  );
  const heading = (
    <h1 class="brand">
      <Logo /> <span class="faint">report</span>
    </h1>
  );
  return <Review key={route.visit} source={source} route={route} heading={heading} />;
}

async function page() {
  try {
    return <Report source={await embeddedSource()} />;
  } catch (error) {
    return (
      <Notice icon="alert" tone="bad" title="This report is damaged">
        <pre>{messageOf(error)}</pre>
        <p>Download it again, or read summary.md beside it.</p>
      </Notice>
    );
  }
}

void page().then((content) => {
  const root = document.getElementById("root") ?? document.body;
  root.replaceChildren();
  render(content, root);
});
