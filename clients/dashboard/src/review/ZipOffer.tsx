import { useState } from "preact/hooks";
import { AbsentPicture } from "../pixels/store";
import { capitalized, counted, grouped, messageOf } from "../text/words";
import { Command } from "../ui/Command";
import { download } from "../ui/download";
import { Icon } from "../ui/Icon";
import { Callout } from "../ui/Notice";
import { useScoped } from "../ui/useScoped";
import { FolderButton } from "./FolderButton";
import { goldensZip, planZip } from "./goldensZip";
import type { FrameItem } from "./items";
import type { Source } from "./Review";

/** The accepted frames as a zip, for a machine that the command line doesn't run on. */
export function ZipOffer({ accepted, source }: { accepted: FrameItem[]; source: Source }) {
  const { decisions, folder } = source;
  const plan = planZip(accepted, source);
  const { files, toDelete, leftOut } = plan;
  const [done, setDone] = useState<number>();
  const [error, setError] = useScoped<unknown>(source.pictures);

  async function save() {
    setError(undefined);
    setDone(0);
    try {
      const zip = await goldensZip(plan, source, setDone);
      await decisions.refresh();
      if (decisions.having("ACCEPTED", accepted).length < accepted.length)
        throw new Error("Someone has just changed a decision. Look at the tally, and try again.");
      download("goldens.zip", zip);
    } catch (failure) {
      setError(failure);
    }
    setDone(undefined);
  }

  return (
    <section aria-label="Zip">
      <h3>Without the command line</h3>
      {files.size > 0 && (
        <div class="offer">
          <button type="button" disabled={done !== undefined} onClick={() => void save()}>
            <Icon name="download" />
            {done === undefined
              ? `Download ${counted(files.size, "golden")}`
              : `Checking ${grouped(done)} of ${grouped(files.size)}…`}
          </button>
          <p>
            Unpack the zip{" "}
            {plan.folder ? (
              <>
                into <code>{plan.folder}</code>
              </>
            ) : (
              "at the top of the repository"
            )}
            , over the files that are there.
          </p>
        </div>
      )}
      {error !== undefined && (
        <Callout
          tone="bad"
          action={error instanceof AbsentPicture && folder && <FolderButton folder={folder} />}
        >
          {capitalized(messageOf(error))}
        </Callout>
      )}
      {toDelete.length > 0 && (
        <>
          <p>
            A zip removes nothing, so delete {counted(toDelete.length, "obsolete golden")} yourself:
          </p>
          <Command label="Goldens to delete" text={toDelete.join("\n")} />
        </>
      )}
      {leftOut.length > 0 && (
        <Callout tone="warn">
          Only the command can write {counted(leftOut.length, "golden")}, such as {leftOut[0]}.
        </Callout>
      )}
    </section>
  );
}
