import { changesBetween, changesMarked } from "../pixels/changes";
import { sizeAround } from "../pixels/geometry";
import { rgba, type Picture } from "../pixels/picture";
import type { Side, Subject } from "../viewer/subject";
import type { ClaimItem, FrameItem, Item } from "./items";

/** The colour of the wrong pixels in a counterexample's `diff_image`. */
const WRONG = rgba(0xe6, 0x00, 0x28);

/** Gives a picture that an item must have, or throws. */
type Load = (digest: string | undefined) => Promise<Picture>;

/** Loads all that there is to see of an item. Some items have nothing. */
export async function subjectOf(item: Item, load: Load): Promise<Subject | undefined> {
  if (item.kind === "error") return undefined;
  return item.kind === "frame" ? subjectOfFrame(item, load) : subjectOfClaim(item, load);
}

const alone = (after: Side): Subject => ({
  after,
  size: { width: after.picture.width, height: after.picture.height },
  fault: "changed",
});

async function subjectOfFrame({ frame, status }: FrameItem, load: Load) {
  const { goldenImage, actualImage } = frame;
  const only = async (label: string, digest?: string) =>
    alone({ label, picture: await load(digest) });
  if (status === "obsolete") return only("Golden, with no frame", goldenImage);
  if (status === "new") return only("New frame, with no golden", actualImage);
  if (status === "unreadable") return actualImage ? only("Actual", actualImage) : undefined;
  if (status === "passed" && (!goldenImage || goldenImage === actualImage)) {
    return only("Frame, equal to its golden", actualImage);
  }
  const [golden, actual] = await Promise.all([load(goldenImage), load(actualImage)]);
  return {
    before: { label: "Golden", picture: golden },
    after: { label: "Actual", picture: actual },
    size: sizeAround(golden, actual),
    changes: changesBetween(golden, actual),
    fault: "changed",
  } satisfies Subject;
}

async function subjectOfClaim({ claim }: ClaimItem, load: Load) {
  if (!claim.frameImage) return undefined;
  const optional = async (digest?: string) => (digest ? load(digest) : undefined);
  const [frame, earlier, marks] = await Promise.all([
    load(claim.frameImage),
    optional(claim.earlierImage),
    optional(claim.diffImage),
  ]);
  const size = sizeAround(frame, earlier ?? frame);
  return {
    before: earlier && { label: "Earlier frame", picture: earlier },
    after: { label: "Counterexample", picture: frame },
    size,
    changes: marks && changesMarked(marks, WRONG, size),
    fault: "wrong",
  } satisfies Subject;
}
