import { useState } from "preact/hooks";
import { counted, grouped } from "../text/words";
import { Confirm } from "../ui/Confirm";
import { IconButton } from "../ui/controls";
import { Icon } from "../ui/Icon";
import { Callout } from "../ui/Notice";
import type { Asset } from "./assets";
import { FilePicker } from "./FilePicker";
import { folderOf } from "./supply";
import { mayBeScene, type Files } from "./useFiles";
import { workspace } from "./workspace";

const sizeOf = ({ bytes }: Asset) =>
  bytes.length > 0 ? `${grouped(Math.ceil(bytes.length / 1000))} kB` : "empty";

/** The files that the scene lacks, and those that the user has given. */
export function FileList(props: {
  files: Files;
  open: string;
  missing: string[];
  aliases: Map<string, string> | undefined;
}) {
  const { files, missing } = props;
  const all = [...files.all.values()];
  const [removing, setRemoving] = useState<Asset[]>();
  const remove = (some: Asset[]) => workspace.remove(some.map(({ name }) => name));
  /** The file takes the name that was asked for. A pattern's match needs its own. */
  const supply = (name: string, picked: File[]) =>
    files.add(
      picked.map((file) => [name.includes("*") ? folderOf(name) + file.name : name, file]),
      false,
    );

  return (
    <>
      {files.problems.map((problem) => (
        <Callout key={problem} tone="bad">
          {problem}
        </Callout>
      ))}
      {workspace.unkept.size > 0 && (
        <Callout tone="warn">
          The browser wouldn't keep {counted(workspace.unkept.size, "file")}. Save your scene before
          you close or reload this page.
        </Callout>
      )}
      <ul aria-label="Missing files">
        {missing.map((name) => (
          <li key={name} class="bad">
            <Icon name="alert" />
            <span class="name" title={name}>
              {name}
            </span>
            <FilePicker label={`Choose ${name}`} onPick={(picked) => supply(name, picked)}>
              Choose…
            </FilePicker>
          </li>
        ))}
      </ul>
      <ul aria-label="Your files">
        {all.map((asset) => {
          const alias = props.aliases?.get(asset.name);
          return (
            <li key={asset.name}>
              <span class="name" title={asset.name}>
                {asset.name}
                {alias && <span class="faint"> as {alias}</span>}
              </span>
              {mayBeScene(asset) && asset.name !== props.open && (
                <button
                  type="button"
                  class="quiet"
                  aria-label={`Open ${asset.name}`}
                  onClick={() => files.open(asset)}
                >
                  Open
                </button>
              )}
              <span class="faint">{sizeOf(asset)}</span>
              <IconButton
                icon="cross"
                label={`Remove ${asset.name}`}
                onClick={() => (asset.typed ? setRemoving : remove)([asset])}
              />
            </li>
          );
        })}
      </ul>
      <div class="adding">
        <FilePicker
          class="drop"
          multiple
          onPick={(picked) => files.add(picked.map((file) => [file.name, file]))}
        >
          <Icon name="plus" /> Add or drop files
        </FilePicker>
        {all.length > 1 && (
          <button type="button" class="quiet" onClick={() => setRemoving(all)}>
            Remove all…
          </button>
        )}
      </div>
      {all.length > 0 && (
        <p class="faint">
          This browser keeps your files. A link holds only the scene, unless that is very long.
        </p>
      )}
      {removing && (
        <Confirm
          title={`Remove ${removing.length > 1 ? counted(removing.length, "file") : (removing[0]?.name ?? "")}?`}
          action="Remove"
          onConfirm={() => remove(removing)}
          onClose={() => setRemoving(undefined)}
        >
          What you typed here is nowhere else, unless you have saved it.
        </Confirm>
      )}
    </>
  );
}
