import { useCallback, useState } from "preact/hooks";
import { getCaseHistory, listRuns } from "../api/services";
import { Icon } from "../ui/Icon";
import { Loading, Notice } from "../ui/Notice";
import { hrefOf, useHref, type Route } from "../ui/route";
import { Badge, Totals } from "../ui/Status";
import { Time } from "../ui/Time";
import { useLoad } from "../ui/useLoad";
import { useTitle } from "../ui/useTitle";
import { HistoryFailure } from "./HistoryFailure";
import { NameSelect } from "./NameSelect";
import { Origin } from "./Origin";
import { Thumbnail } from "./Thumbnail";
import { usePages } from "./usePages";
import { useRowKeys } from "./useRowKeys";
import "./runs.css";

/** One case, from run to run. */
export function HistoryPage({ route: { query } }: { route: Route }) {
  const project = query.get("project") ?? undefined;
  const suite = query.get("suite") ?? "";
  const name = query.get("case") ?? "";
  const lastRun = Number(query.get("run")) || undefined;
  const [branch, setBranch] = useState(query.get("branch") ?? "");
  const here = { project, suite, case: name, branch: branch || undefined };
  useHref(hrefOf("/history", { ...here, run: lastRun }));
  useTitle(`History of ${name}`);
  useRowKeys();
  const branches = useLoad(
    useCallback((signal) => listRuns({ project, pageSize: 1 }, signal), [project]),
  ).value?.branches;
  const { pages, more, error, retry } = usePages(
    useCallback(
      (pageToken, signal) =>
        getCaseHistory({ project, suite, name, branch, lastRun, pageToken }, signal),
      [project, suite, name, branch, lastRun],
    ),
  );
  const entries = pages?.flatMap((page) => page.entries ?? []) ?? [];
  const began = pages?.[0]?.firstChanged;
  const hrefOfRun = (id = 0) => hrefOf(`/runs/${id}`, { suite, case: name });

  function body() {
    if (error) return <HistoryFailure what="This history" error={error} retry={retry} />;
    if (!pages) return <Loading>Loading the history…</Loading>;
    if (entries.length === 0) {
      return (
        <Notice icon="history" title="No run has this case">
          <p>Choose another branch, or open the case from one of the runs.</p>
        </Notice>
      );
    }
    return (
      <table>
        <thead>
          <tr>
            {["Run", "Frame", "Result", "Source", "Found", "Since the run before", "When"].map(
              (title) => (
                <th key={title} scope="col">
                  {title}
                </th>
              ),
            )}
          </tr>
        </thead>
        <tbody>
          {entries.map(({ run = {}, passed, totals, differs, image }, i) => (
            <tr key={run.id} class={run.id === began?.id ? "began" : ""}>
              <th scope="row">
                <a class="row-link" href={hrefOfRun(run.id)}>
                  Run {run.id}
                </a>
              </th>
              <td>
                <Thumbnail digest={image} />
              </td>
              <td>
                <Badge status={passed ? "passed" : "failed"} />
              </td>
              <td>
                <Origin run={run} />
              </td>
              <td>
                <Totals totals={totals} />
              </td>
              <td>
                {differs ? (
                  <b>Different</b>
                ) : (
                  <span class="faint">
                    {i + 1 === entries.length && !more ? "First run" : "Alike"}
                  </span>
                )}
              </td>
              <td class="faint">
                <Time seconds={run.created} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    );
  }

  return (
    <main class="sheet">
      <header>
        <div>
          <h1>
            <span class="faint">History of</span> {name}
          </h1>
          <p class="path">{[project, suite].filter(Boolean).join(" · ")}</p>
        </div>
        <span class="spacer" />
        {lastRun && (
          <span class="faint">
            Up to run {lastRun}. <a href={hrefOf("/history", here)}>Include later runs</a>
          </span>
        )}
        <NameSelect
          label="Branch"
          unset={lastRun ? `The branch of run ${lastRun}` : "Every branch"}
          names={branches}
          value={branch}
          onChange={setBranch}
        />
      </header>
      {entries.length > 0 && (
        <p class="finding">
          <Icon name="history" />
          {began ? (
            <>
              <span>
                {entries[0]?.passed ? "It has been as it is now since" : "It has failed since"}{" "}
                <a href={hrefOfRun(began.id)}>run {began.id}</a>
              </span>
              <Origin run={began} />
            </>
          ) : (
            "It has passed, unchanged, in every run."
          )}
        </p>
      )}
      <div class="card">{body()}</div>
      {more}
    </main>
  );
}
