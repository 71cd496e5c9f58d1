// The offline report.
import "./ui/base.css";
import { render } from "preact";
import { embeddedSource } from "./review/embeddedSource";
import { Review, type Source } from "./review/Review";
import { messageOf } from "./text/words";
import { Logo } from "./ui/Logo";
import { Notice } from "./ui/Notice";
import { useRoute } from "./ui/route";
import { useTitle } from "./ui/useTitle";

function Report({ source }: { source: Source }) {
  const route = useRoute();
  useTitle(source.report.passed ? "Passed" : "Failed");
  const heading = (
    <h1 class="brand">
      <Logo /> <span class="faint">report</span>
    </h1>
  );
  return <Review key={route.visit} source={source} route={route} heading={heading} />;
}

function page() {
  try {
    return <Report source={embeddedSource()} />;
  } catch (error) {
    return (
      <Notice icon="alert" tone="bad" title="This report is damaged">
        <pre>{messageOf(error)}</pre>
        <p>Download it again, or read summary.md beside it.</p>
      </Notice>
    );
  }
}

const root = document.getElementById("root") ?? document.body;
root.replaceChildren();
render(page(), root);
