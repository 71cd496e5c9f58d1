import { useCallback, useMemo, useState } from "preact/hooks";
import { hasCode } from "../api/http";
import { Choices } from "../ui/controls";
import { Callout, Failure, Loading, Notice } from "../ui/Notice";
import { useHref, type Route } from "../ui/route";
import { useKeys } from "../ui/useKeys";
import { useTitle } from "../ui/useTitle";
import { Claims } from "./Claims";
import { droppedFiles } from "./dropped";
import { compile, draw } from "./engine";
import type { Example } from "./examples";
import { Export } from "./Export";
import { Probe } from "./Probe";
import { ScenePanel } from "./ScenePanel";
import { Screen } from "./Screen";
import {
  hrefOfSettings,
  settingsFor,
  settingsOfQuery,
  viewOfSettings,
  type Settings,
} from "./settings";
import { StampControls } from "./StampControls";
import { Timeline } from "./Timeline";
import { useFiles } from "./useFiles";
import { useLatest } from "./useLatest";
import { ViewControls } from "./ViewControls";
import "./playground.css";

const TARGETS = [
  { value: "color", label: "Colour" },
  { value: "one-bit", label: "One-bit", title: "One-bit (O)" },
];

export function Playground({ route }: { route: Route }) {
  useTitle("Playground");
  const [settings, setSettings] = useState(() => settingsOfQuery(route.query));
  const change = (some: Partial<Settings>) => setSettings((before) => ({ ...before, ...some }));
  useHref(hrefOfSettings(settings));
  const files = useFiles((file, source) => change({ file, source, variables: {} }));
  const { assets } = files;
  const { file, source, overlay, seed, tick, camera, oneBit, variables, text, textAt } = settings;

  const reading = useLatest(
    useCallback(
      (signal: AbortSignal) =>
        compile(
          file,
          source,
          assets.filter(({ name }) => name !== file),
          signal,
        ),
      [file, source, assets],
    ),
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
  const sceneError = hasCode(reading.error, "invalid_argument") ? reading.error : undefined;
  const failed = reading.error ? reading : drawing;

  useKeys({ o: () => change({ oneBit: !oneBit }), s: () => change({ overlay: !overlay }) });

  function choose(example: Example) {
    // As a step in the history, so that Back brings an edited scene back.
    history.replaceState(null, "", hrefOfSettings(settings));
    history.pushState(null, "", hrefOfSettings(settingsFor(example)));
    setSettings(settingsFor(example));
  }

  function problem() {
    if (sceneError) {
      return (
        <Notice icon="alert" title="The scene has an error">
          <p>It is shown under the editor. Mend it, or add the file that it names.</p>
        </Notice>
      );
    }
    if (failed.error)
      return <Failure title="The frame wasn't drawn" error={failed.error} retry={failed.retry} />;
    return !drawn && <Loading>Drawing…</Loading>;
  }

  return (
    <main
      class="playground"
      onDragOver={(event) => event.dataTransfer?.types.includes("Files") && event.preventDefault()}
      onDrop={(event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        files.add(droppedFiles(event.dataTransfer));
      }}
    >
      <h1 class="unseen">Playground</h1>
      <ScenePanel
        settings={settings}
        files={files}
        error={sceneError}
        warnings={compiled?.warnings ?? []}
        onExample={choose}
        onEdit={(edited) => change({ source: edited })}
      />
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
            <Export settings={settings} view={view} compiled={compiled} size={drawn?.picture} />
          </footer>
        }
      />
      <aside class="inspector" aria-label="View and claims">
        <ViewControls
          settings={settings}
          variables={reading.value?.scene.variables ?? {}}
          change={change}
        />
        {!!drawn?.missingCharacters.length && (
          <Callout tone="warn">No font has {drawn.missingCharacters.join(", ")}.</Callout>
        )}
        {compiled && layer !== undefined && (
          <>
            <StampControls
              layers={compiled.layers}
              layer={layer}
              stamp={drawing.error ? undefined : drawn?.stamp}
              onLayer={(chosen) => change({ layer: chosen })}
            />
            {compiled.layers.length > 1 ? (
              <Claims
                compiled={compiled}
                view={view}
                layer={layer}
                mayChange={settings.mayChange}
                change={change}
              />
            ) : (
              <section>
                <h3>Claims</h3>
                <p class="faint">
                  They tell one layer from the rest. Add a second layer to check them.
                </p>
              </section>
            )}
          </>
        )}
      </aside>
    </main>
  );
}
