import { Zip, ZipPassThrough } from "fflate";
import { verifiedPicture } from "../pixels/digest";
import { AbsentPicture } from "../pixels/store";
import { grouped } from "../text/words";
import type { FrameItem } from "./items";
import type { Source } from "./Review";

/** What a zip holds without its 64-bit extension. */
const MOST_FILES = 65_535;
const MOST_BYTES = 2 ** 32 - 2 ** 26;

/** How the accepted frames go into a zip. */
export interface ZipPlan {
  /** Where to unpack it. Unset for the top of the repository. */
  folder: string | undefined;
  files: Map<string, FrameItem>;
  /** Accepted obsolete goldens. */
  toDelete: string[];
  /** Those that only the command can write. */
  leftOut: string[];
}

function normalized(path: string) {
  const parts: string[] = [];
  for (const [i, part] of path.split("/").entries()) {
    if (part === ".." && !["..", "", undefined].includes(parts.at(-1))) parts.pop();
    else if (part !== "." && (part || i === 0)) parts.push(part);
  }
  return parts;
}

/** A report may come from anyone, so each file is a PNG within the folder, and not one of git's. */
const isSafe = (parts: string[]) =>
  /\.png$/i.test(parts.at(-1) ?? "") &&
  parts.every((part) => !/^(\.git[. ]*|git~\d|[. ]*)$|[\\:\p{Cc}]/iu.test(part));

/** A variant that was held to the shared golden gets one of its own. */
function goldenOf({ frame, status }: FrameItem, { report, place }: Source) {
  const { golden = "" } = frame;
  const parts = normalized(place && !golden.startsWith("/") ? `${place}/${golden}` : golden);
  const { variant, goldenFolder } = report;
  if (!variant || goldenFolder || status !== "changed") return parts;
  // The command line escapes these, and shortens a long name.
  if (!/^(?![. ]|(con|prn|aux|nul|com\d|lpt\d)(\.|$))[\w .+@-]{1,160}(?<![. ])$/i.test(variant))
    return [];
  return parts.at(-2) === `@${variant}` ? parts : parts.toSpliced(-1, 0, `@${variant}`);
}

/** How many folders all these paths start with. */
function sharedDepth([first = [], ...others]: string[][]) {
  const differs = (part: string, i: number) =>
    i === first.length - 1 || others.some((other) => other[i] !== part || i === other.length - 1);
  return Math.max(0, first.findIndex(differs));
}

export function planZip(accepted: FrameItem[], source: Source): ZipPlan {
  const paths = accepted.map((item) => goldenOf(item, source));
  const outside = paths.some(([first]) => first === "" || first === "..");
  const depth = outside ? sharedDepth(paths) : 0;
  const folder = depth > 0 ? `${paths[0]?.slice(0, depth).join("/") ?? ""}/` : undefined;
  const plan: ZipPlan = { folder, files: new Map(), toDelete: [], leftOut: [] };
  for (const [i, item] of accepted.entries()) {
    const parts = paths[i]?.slice(depth) ?? [];
    const path = parts.join("/");
    if (item.status === "obsolete") plan.toDelete.push(path);
    else if (isSafe(parts) && !plan.files.has(path)) plan.files.set(path, item);
    else plan.leftOut.push(item.frame.golden ?? item.name);
  }
  return plan;
}

/** Each file is held to the digest that the decision was about. */
export async function goldensZip(
  { files }: ZipPlan,
  source: Source,
  onProgress: (done: number) => void,
) {
  if (files.size > MOST_FILES) throw new Error(`A zip holds at most ${grouped(MOST_FILES)} files.`);
  const parts: Blob[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    parts.push(new Blob([bytes]));
  });
  let [done, bytes] = [0, 0];
  for (const [path, { frame }] of files) {
    const png = await source.png(frame.actualImage ?? "");
    if (!png)
      throw new AbsentPicture("This page can't read the pictures until you choose their folder.");
    if (!(await verifiedPicture(png, frame.comparison?.afterDigest ?? "")))
      throw new Error(
        `The picture for ${path} is not the one that was judged. Run the check again.`,
      );
    bytes += png.length;
    if (bytes > MOST_BYTES) throw new Error("A zip holds at most 4 GB.");
    const file = new ZipPassThrough(path);
    zip.add(file);
    file.push(png, true);
    onProgress(++done);
  }
  zip.end();
  return new Blob(parts);
}
