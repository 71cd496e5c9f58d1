import type { ComponentChildren } from "preact";
import { IconButton } from "../ui/controls";
import { download } from "../ui/download";
import { Callout } from "../ui/Notice";
import { baseName } from "./assets";
import { Editor } from "./Editor";
import { EXAMPLES } from "./examples";
import { settingsFor } from "./settings";
import type { Session } from "./useSession";

/** The line of the scene that an error names, as in "scene.txtpb:12: ...". */
function lineOf(message: string, file: string) {
  if (!message.startsWith(`${file}:`)) return undefined;
  return parseInt(message.slice(file.length + 1)) || undefined;
}

export function ScenePanel(props: {
  session: Session;
  error: string | undefined;
  warnings: string[];
  children: ComponentChildren;
}) {
  const { session, error } = props;
  const { example, file, source } = session.settings;
  const edited = source !== example.text;

  function choose(id: string) {
    const chosen = EXAMPLES.find((other) => other.id === id);
    if (chosen) session.open(settingsFor(chosen));
  }

  return (
    <section class="scene-panel" aria-label="Scene">
      <div class="toolbar">
        <select
          aria-label="Scene"
          value={edited ? "" : example.id}
          onChange={(event) => choose(event.currentTarget.value)}
        >
          {edited && <option value="">{file} (yours)</option>}
          {EXAMPLES.map(({ id, title }) => (
            <option key={id} value={id}>
              {title}
            </option>
          ))}
        </select>
        <IconButton
          icon="download"
          label={`Save ${file}`}
          onClick={() => download(baseName(file), source)}
        />
      </div>
      <Editor
        text={source}
        faultyLine={error ? lineOf(error, file) : undefined}
        onChange={session.edit}
      />
      <div class="assets">
        {error && <Callout tone="bad">{error}</Callout>}
        {props.warnings.map((warning) => (
          <Callout key={warning} tone="warn">
            {warning}
          </Callout>
        ))}
        {props.children}
      </div>
    </section>
  );
}
