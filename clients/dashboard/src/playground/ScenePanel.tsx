import { useRef } from "preact/hooks";
import { grouped, messageOf } from "../text/words";
import { IconButton } from "../ui/controls";
import { Icon } from "../ui/Icon";
import { Callout } from "../ui/Notice";
import { download } from "./download";
import { Editor } from "./Editor";
import { EXAMPLES, type Example } from "./examples";
import { LONGEST_LINKED_SCENE, type Settings } from "./settings";
import { mayBeScene, type Files } from "./useFiles";

/** The line of the scene that an error names, as in "scene.txtpb:12: ...". */
function lineOf(message: string, file: string) {
  if (!message.startsWith(`${file}:`)) return undefined;
  return parseInt(message.slice(file.length + 1)) || undefined;
}

export function ScenePanel(props: {
  settings: Settings;
  files: Files;
  error: unknown;
  warnings: string[];
  onExample: (example: Example) => void;
  onEdit: (source: string) => void;
}) {
  const { example, file, source } = props.settings;
  const { files } = props;
  const picker = useRef<HTMLInputElement>(null);
  const error = props.error ? messageOf(props.error) : undefined;
  const edited = source !== example.text;

  function choose(id: string) {
    const chosen = EXAMPLES.find((other) => other.id === id);
    if (chosen) props.onExample(chosen);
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
          onClick={() => download(file.split("/").at(-1) ?? file, source)}
        />
      </div>
      <Editor
        text={source}
        faultyLine={error ? lineOf(error, file) : undefined}
        onChange={props.onEdit}
      />
      <div class="assets">
        {error && <Callout tone="bad">{error}</Callout>}
        {files.problem && <Callout tone="bad">{files.problem}</Callout>}
        {props.warnings.map((warning) => (
          <Callout key={warning} tone="warn">
            {warning}
          </Callout>
        ))}
        <ul aria-label="Assets">
          {files.assets.map((asset) => (
            <li key={asset.name}>
              <span class="name" title={asset.name}>
                {asset.name}
              </span>
              <span class="faint">{grouped(Math.ceil(asset.bytes.length / 1000))} kB</span>
              {mayBeScene(asset) && (
                <button type="button" class="quiet" onClick={() => files.open(asset)}>
                  Open
                </button>
              )}
              <IconButton
                icon="cross"
                label={`Remove ${asset.name}`}
                onClick={() => files.remove(asset)}
              />
            </li>
          ))}
        </ul>
        {(files.assets.length > 0 || source.length > LONGEST_LINKED_SCENE) && (
          <p class="faint">A link to this page leaves out assets, and a very long scene.</p>
        )}
        <button type="button" class="drop" onClick={() => picker.current?.click()}>
          <Icon name="plus" /> Add or drop scenes and assets
        </button>
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ currentTarget: input }) => {
            files.add([...(input.files ?? [])].map((picked) => [picked.name, picked]));
            input.value = "";
          }}
        />
      </div>
    </section>
  );
}
