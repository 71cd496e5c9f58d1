import { useCallback, useRef, useState } from "preact/hooks";
import type { ListRunsRequest_StateJson, ListRunsResponseJson, RunJson } from "../api/messages";
import { listRuns } from "../api/services";
import { Progress } from "../review/Progress";
import { grouped } from "../text/words";
import { Command } from "../ui/Command";
import { Choices, IconButton, type Choice } from "../ui/controls";
import { Loading, Notice } from "../ui/Notice";
import { hrefOf, useHref, type Route } from "../ui/route";
import { Badge, Totals } from "../ui/Status";
import { Time } from "../ui/Time";
import { useTitle } from "../ui/useTitle";
import { Gate } from "./Gate";
import { HistoryFailure } from "./HistoryFailure";
import { NameSelect } from "./NameSelect";
import { Origin } from "./Origin";
import { usePages } from "./usePages";
import { useRowKeys } from "./useRowKeys";
import "./runs.css";

const ANY = "STATE_UNSPECIFIED";
const STATES: Choice<ListRunsRequest_StateJson>[] = [
  { value: ANY, label: "All" },
  { value: "TO_REVIEW", label: "To review" },
  { value: "FAILED", label: "Failed" },
  { value: "PASSED", label: "Passed" },
];

function RunRow({ run }: { run: RunJson }) {
  const { accepted = 0, rejected = 0, undecided = 0, carried } = run;
  const total = accepted + rejected + undecided;
  return (
    <tr>
      <th scope="row">
        <a class="row-link" href={`#/runs/${run.id ?? 0}`}>
          Run {run.id}
        </a>
      </th>
      <td>
        <Badge status={run.passed ? "passed" : "failed"} />
        {run.filtered && <span class="faint"> filtered</span>}
        {!!run.shardCount && (
          <span class="faint">
            {" "}
            shard {run.shard} of {run.shardCount}
          </span>
        )}
      </td>
      <td>
        <Origin run={run} />
        {run.project && <small title={run.project}>{run.project}</small>}
      </td>
      <td>
        <Totals totals={run.totals} committed={run.baseChanges} />
      </td>
      <td>
        {total > 0 && <Progress accepted={accepted} rejected={rejected} total={total} />}
        {carried && <small>{grouped(carried)} carried over</small>}
      </td>
      <td>
        <Gate run={run} />
      </td>
      <td class="faint">
        <Time seconds={run.created} />
      </td>
    </tr>
  );
}

export function RunsPage({ route: { query } }: { route: Route }) {
  useTitle("Runs");
  useRowKeys();
  const [project, setProject] = useState(query.get("project") ?? "");
  const [branch, setBranch] = useState(query.get("branch") ?? "");
  const [commit, setCommit] = useState(query.get("commit") ?? "");
  const [state, setState] = useState(
    STATES.find(({ value }) => value === query.get("state"))?.value ?? ANY,
  );
  const filters = {
    project: project || undefined,
    branch: branch || undefined,
    commit: commit || undefined,
    state: state === ANY ? undefined : state,
  };
  useHref(hrefOf("/runs", filters));
  const { pages, more, error, retry } = usePages(
    useCallback(
      (pageToken, signal) =>
        listRuns({ project, branch, commit: commit.trim(), state, pageToken }, signal),
      [project, branch, commit, state],
    ),
  );
  // The menus keep their names while another list loads.
  const menus = useRef<ListRunsResponseJson>({});
  menus.current = pages?.[0] ?? menus.current;
  const { projects, branches } = menus.current;

  function body() {
    if (error) return <HistoryFailure what="The list of runs" error={error} retry={retry} />;
    if (!pages) return <Loading>Loading the runs…</Loading>;
    const runs = pages.flatMap((page) => page.runs ?? []);
    if (runs.length === 0 && Object.values(filters).some(Boolean)) {
      return (
        <Notice icon="history" title="No run matches">
          <a class="button" href="#/runs">
            Clear the filters
          </a>
        </Notice>
      );
    }
    if (runs.length === 0) {
      return (
        <Notice icon="history" title="No runs yet">
          <p>Publish one from your project. ADDR is the address that the daemon listens on.</p>
          <Command label="Publish command" text="frameproof check --server ADDR --publish" />
          <p>
            Or try a scene in the <a href="#/playground">playground</a>.
          </p>
        </Notice>
      );
    }
    return (
      <table>
        <thead>
          <tr>
            {["Run", "Result", "Source", "Found", "Review", "Gate", "When"].map((title) => (
              <th key={title} scope="col">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {runs.map((run) => (
            <RunRow key={run.id} run={run} />
          ))}
        </tbody>
      </table>
    );
  }

  return (
    <main class="sheet">
      <header>
        <h1>Runs</h1>
        <span class="spacer" />
        <Choices label="State" choices={STATES} value={state} onChange={setState} />
        {projects && (
          <NameSelect
            label="Project"
            unset="Every project"
            names={projects}
            value={project}
            onChange={setProject}
          />
        )}
        <NameSelect
          label="Branch"
          unset="Every branch"
          names={branches}
          value={branch}
          onChange={setBranch}
        />
        <input
          type="search"
          aria-label="Commit"
          placeholder="Commit"
          size={12}
          value={commit}
          onInput={(event) => setCommit(event.currentTarget.value)}
        />
        <IconButton icon="refresh" label="Refresh" onClick={retry} />
      </header>
      <div class="card">{body()}</div>
      {more}
    </main>
  );
}
