import { useState } from "preact/hooks";
import type { Output_FormatJson, ViewJson } from "../api/messages";
import { sameSize, type Size } from "../pixels/geometry";
import { capitalized, messageOf } from "../text/words";
import { Command } from "../ui/Command";
import { Dialog } from "../ui/Dialog";
import { download } from "../ui/download";
import { Icon } from "../ui/Icon";
import { Callout } from "../ui/Notice";
import { useScoped } from "../ui/useScoped";
import { needsSceneFile, renderCommand } from "./command";
import { renderFrame, type Compiled } from "./engine";
import type { Settings } from "./settings";
import { suiteCase } from "./suiteCase";

const PLAYDATE = { width: 400, height: 240 };

/** Ways to take the frame away. */
export function Export(props: {
  settings: Settings;
  view: ViewJson;
  /** Unset while the scene has an error. */
  compiled: Compiled | undefined;
  size: Size | undefined;
}) {
  const { settings, view, compiled, size } = props;
  const [problem, setProblem] = useScoped<string>(view);
  const [showsCase, setShowsCase] = useState(false);
  const hasRaw = settings.oneBit && !!size && sameSize(size, PLAYDATE);

  function save(name: string, format: Output_FormatJson) {
    if (!compiled) return;
    renderFrame(compiled, view, { format }).then(
      ({ data }) => download(name, data),
      (error: unknown) => setProblem(capitalized(messageOf(error))),
    );
  }

  return (
    <div class="export">
      <Command label="Render command" text={renderCommand(settings)} />
      <div class="ways">
        <button type="button" disabled={!compiled} onClick={() => save("frame.png", "PNG")}>
          <Icon name="download" /> PNG
        </button>
        <button
          type="button"
          title="A raw Playdate frame, which is one-bit and 400 × 240"
          disabled={!compiled || !hasRaw}
          onClick={() => save("frame.bin", "PLAYDATE")}
        >
          <Icon name="download" /> Raw
        </button>
        <button type="button" disabled={!compiled} onClick={() => setShowsCase(true)}>
          Suite case…
        </button>
      </div>
      {showsCase && compiled && (
        <Dialog title="The matching suite case" onClose={() => setShowsCase(false)}>
          <p>
            Paste it into <code>suite.txtpb</code>
            {needsSceneFile(settings) && `, and save ${settings.file} beside that`}. It checks the
            claim that you made, or with none holds this frame to a golden.
          </p>
          <Command label="Suite case" text={suiteCase(settings, view, compiled)} />
        </Dialog>
      )}
      {needsSceneFile(settings) && (
        <p class="faint">
          The command reads {settings.file}. Save the scene first, with its files where it names
          them.
        </p>
      )}
      {problem && <Callout tone="bad">{problem}</Callout>}
    </div>
  );
}
