import { fromBase64 } from "../api/base64";
import type { Output_FormatJson, ViewJson } from "../api/messages";
import { sameSize, type Size } from "../pixels/geometry";
import { capitalized, messageOf } from "../text/words";
import { Command } from "../ui/Command";
import { Icon } from "../ui/Icon";
import { Callout } from "../ui/Notice";
import { useScoped } from "../ui/useScoped";
import { needsSceneFile, renderCommand } from "./command";
import { download } from "./download";
import { renderFrame, type Compiled } from "./engine";
import type { Settings } from "./settings";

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
  const hasRaw = settings.oneBit && !!size && sameSize(size, PLAYDATE);

  function save(name: string, format: Output_FormatJson) {
    if (!compiled) return;
    renderFrame(compiled, view, { format }).then(
      ({ data = "" }) => download(name, fromBase64(data)),
      (error: unknown) => setProblem(capitalized(messageOf(error))),
    );
  }

  return (
    <div class="export">
      <Command label="Render command" text={renderCommand(settings)} />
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
      {needsSceneFile(settings) && (
        <p class="faint">
          The command reads {settings.file}. Save the scene first, with any assets beside it.
        </p>
      )}
      {problem && <Callout tone="bad">{problem}</Callout>}
    </div>
  );
}
