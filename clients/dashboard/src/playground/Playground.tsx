import { useCallback, useMemo } from "preact/hooks";
import { hasCode } from "../api/http";
import { counted, messageOf } from "../text/words";
import { Choices } from "../ui/controls";
import { Callout, Failure, Loading, Notice } from "../ui/Notice";
import type { Route } from "../ui/route";
import { useKeys } from "../ui/useKeys";
import { useLoad } from "../ui/useLoad";
import { useTitle } from "../ui/useTitle";
import { assetOfText } from "./assets";
import { Claims } from "./Claims";
import { compile, draw, MissingFiles } from "./engine";
import { Export } from "./Export";
import { FileList } from "./FileList";
import { Probe } from "./Probe";
import { ScenePanel } from "./ScenePanel";
import { Screen } from "./Screen";
import { viewOfSettings } from "./settings";
import { Splitter } from "./Splitter";
import { StampControls } from "./StampControls";
import { Timeline } from "./Timeline";
import { useFiles } from "./useFiles";
import { useLatest } from "./useLatest";
import { useSession } from "./useSession";
import { unsetVariable, variablesFor } from "./variables";
import { ViewControls } from "./ViewControls";
import { workspace } from "./workspace";
import "./playground.css";

const TARGETS = [
  { value: "color", label: "Colour" },
  { value: "one-bit", label: "One-bit", title: "One-bit (O)" },
];

export function Playground({ route }: { route: Route }) {
  useTitle("Playground");
  const { value: loaded } = useLoad(workspace.load);
  return loaded ? <Bench route={route} /> : <Loading>Loading your files…</Loading>;
}

function Bench({ route }: { route: Route }) {
  const session = useSession(route);
  const { settings, change } = session;
  const files = useFiles(session);
  const { file, source, size, overlay, seed, tick, camera, oneBit, text, textAt } = settings;

  const reading = useLatest(
    useCallback(
      (signal: AbortSignal) =>
        compile(
          workspace.holding(file, source) ?? assetOfText(file, source),
          files.all,
          size,
          signal,
        ),
      [file, source, files.all, size],
    ),
  );
  const variables = useMemo(
    () => variablesFor(reading.value, settings.variables),
    [reading.value, settings.variables],
  );
  const compiled = reading.error ? undefined : reading.value;
  const layer = compiled?.layers.includes(settings.layer)
    ? settings.layer
    : (compiled?.fixedLayers.at(-1) ?? compiled?.layers.at(-1));
  const view = useMemo(
    () => viewOfSettings({ seed, tick, camera, oneBit, variables, text, textAt }),
    [seed, tick, camera, oneBit, variables, text, textAt],
  );
  const drawing = useLatest(
    useMemo(
      () => compiled && ((signal: AbortSignal) => draw(compiled, view, { layer, overlay }, signal)),
      [compiled, view, layer, overlay],
    ),
  );
  const drawn = drawing.value;
  const missing = reading.error instanceof MissingFiles ? reading.error.names : [];
  const unset = compiled && unsetVariable(compiled, drawing.error);
  const sceneError = hasCode(reading.error, "invalid_argument")
    ? messageOf(reading.error)
    : unset?.error;
  const failed = reading.error ? reading : drawing;

  useKeys({ o: () => change({ oneBit: !oneBit }), s: () => change({ overlay: !overlay }) });

  function problem() {
    if (missing.length > 0) {
      return (
        <Notice icon="alert" title={`The scene needs ${counted(missing.length, "more file")}`}>
          <p>Each is listed under the editor. Drop it anywhere, or choose it there.</p>
        </Notice>
      );
    }
    if (sceneError) {
      return (
        <Notice icon="alert" title="The scene has an error">
          <p>It is shown under the editor.</p>
        </Notice>
      );
    }
    if (failed.error)
      return <Failure title="The frame wasn't drawn" error={failed.error} retry={failed.retry} />;
    return !drawn && <Loading>Drawing…</Loading>;
  }

  return (
    <main class="playground">
      <h1 class="unseen">Playground</h1>
      <ScenePanel session={session} error={sceneError} warnings={compiled?.warnings ?? []}>
        <FileList files={files} open={file} missing={missing} aliases={compiled?.aliases} />
      </ScenePanel>
      <Splitter />
      <Screen
        drawn={drawn}
        problem={problem()}
        busy={!reading.current || (!!compiled && !drawing.current)}
        camera={camera}
        onCamera={(moved) => change({ camera: moved })}
        tools={
          <>
            <Choices
              label="Target"
              choices={TARGETS}
              value={oneBit ? "one-bit" : "color"}
              onChange={(target) => change({ oneBit: target === "one-bit" })}
            />
            <button
              type="button"
              class="quiet"
              title="Show stamp (S)"
              aria-pressed={overlay}
              onClick={() => change({ overlay: !overlay })}
            >
              Show stamp
            </button>
          </>
        }
        probe={(picture, at) =>
          compiled && <Probe compiled={compiled} view={view} picture={picture} at={at} />
        }
        footer={
          <footer>
            <Timeline tick={tick} onChange={(moment) => change({ tick: moment })} />
            <Export
              settings={{ ...settings, variables }}
              view={view}
              compiled={compiled}
              size={drawn?.picture}
            />
          </footer>
        }
      />
      <aside class="inspector" aria-label="View and claims">
        <ViewControls
          settings={settings}
          canvas={reading.value?.canvas}
          variables={{
            ...(unset && { [unset.name]: "" }),
            ...reading.value?.scene.variables,
            ...variables,
          }}
          change={change}
        />
        {!!drawn?.missingCharacters.length && (
          <Callout tone="warn">No font has {drawn.missingCharacters.join(", ")}.</Callout>
        )}
        {compiled && layer !== undefined && (
          <>
            <Claims compiled={compiled} view={view} settings={settings} change={change} />
            <StampControls
              layers={compiled.layers}
              layer={layer}
              stamp={drawing.error ? undefined : drawn?.stamp}
              onLayer={(chosen) => change({ layer: chosen })}
            />
          </>
        )}
      </aside>
    </main>
  );
}
