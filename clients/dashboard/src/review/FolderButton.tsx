import { useRef, useState } from "preact/hooks";

/** The folder of an offline report. `choose` gives false for the files of any other. */
export interface Folder {
  choose(files: File[]): boolean;
}

/** Lets the page read the report's folder. */
export function FolderButton({ folder }: { folder: Folder }) {
  const picker = useRef<HTMLInputElement>(null);
  const [wrong, setWrong] = useState(false);
  return (
    <>
      <button
        type="button"
        title="Your browser may call this an upload, but nothing leaves this page"
        onClick={() => picker.current?.click()}
      >
        Choose the report's folder…
      </button>
      {wrong && <p role="alert">That folder has none of this report's pictures.</p>}
      <input
        ref={picker}
        type="file"
        hidden
        {...{ webkitdirectory: true }}
        onChange={({ currentTarget: input }) => setWrong(!folder.choose([...(input.files ?? [])]))}
      />
    </>
  );
}
