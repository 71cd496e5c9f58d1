export type NamedFile = [path: string, file: File];

const MOST_FILES = 1000;

/** The dropped files. Those within folders keep their paths, since scenes name them so. */
export async function droppedFiles(data: DataTransfer): Promise<NamedFile[]> {
  const found: NamedFile[] = [];
  // The items can't be read once the event is over.
  const items = [...data.items].map((item) => [item.webkitGetAsEntry(), item.getAsFile()] as const);
  for (const [entry, file] of items) {
    if (entry?.isDirectory) await walk(entry, found);
    else if (file) found.push([file.name, file]);
  }
  return found;
}

async function walk(entry: FileSystemEntry, found: NamedFile[]) {
  if (entry.name.startsWith(".")) return;
  if (entry.isFile) {
    if (found.length === MOST_FILES) throw new Error(`Drop at most ${MOST_FILES} files.`);
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    found.push([entry.fullPath.slice(1), file]);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const read = () =>
    new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
  for (let some = await read(); some.length > 0; some = await read()) {
    for (const child of some) await walk(child, found);
  }
}
