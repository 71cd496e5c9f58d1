import { AbsentPicture } from "../pixels/store";
import { Failure, Loading, Notice } from "../ui/Notice";
import { FolderButton, type Folder } from "./FolderButton";
import type { Item } from "./items";

/** Says why an item has no picture on the stage. */
export function Placeholder(props: {
  item: Item;
  loading: boolean;
  error: unknown;
  retry: () => void;
  folder: Folder | undefined;
}) {
  const { item, error } = props;
  if (props.loading) return <Loading>Loading the pictures…</Loading>;
  if (error instanceof AbsentPicture) {
    return item.status === "passed" ? (
      <Notice icon="check" tone="good" title="This frame passed">
        <p>Its picture is left out to keep the report small. Its golden file looks the same.</p>
      </Notice>
    ) : (
      <Notice icon="alert" title="The picture isn't here">
        <p>{error.message}</p>
        {props.folder && <FolderButton folder={props.folder} />}
      </Notice>
    );
  }
  if (error !== undefined) {
    return <Failure title="The pictures didn't load" error={error} retry={props.retry} />;
  }
  if (item.kind === "error") {
    return (
      <Notice icon="alert" tone="bad" title="Mend this, and run the check again">
        <pre>{item.error}</pre>
      </Notice>
    );
  }
  if (item.status === "passed") {
    return (
      <Notice icon="check" tone="good" title="This claim passed">
        <p>It has no picture to show. Its figures say what was examined.</p>
      </Notice>
    );
  }
  return item.status === "unreadable" ? (
    <Notice icon="alert" tone="bad" title="A file couldn't be read">
      <p>Restore or delete the file named above, and run the check again.</p>
    </Notice>
  ) : (
    <Notice icon="failed" tone="bad" title="This claim failed">
      <p>No one frame is at fault. Mend the claim or the case's frames, and run the check again.</p>
    </Notice>
  );
}
