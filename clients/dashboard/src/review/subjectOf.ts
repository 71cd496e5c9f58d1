import type { DifferenceJson } from "../api/messages";
import { changesBetween, changesMarked } from "../pixels/changes";
import { pointOf, rectOf, sizeAround } from "../pixels/geometry";
import { isExact, rgba, type Drawable } from "../pixels/picture";
import type { Side, Subject } from "../viewer/subject";
import type { ClaimItem, FrameItem, Item } from "./items";
import { labelOfExample } from "./sentences";

/** The colour of the wrong pixels in a counterexample's `diff_image`. */
const WRONG = rgba(0xe6, 0x00, 0x28);

const LABELS = {
  before: "Golden",
  after: "Actual",
  new: "New frame, with no golden",
  obsolete: "Golden, with no frame",
};
const COMMITTED_LABELS = {
  before: "Merge base",
  after: "Committed",
  new: "Added golden",
  obsolete: "Removed golden",
};

/** Gives a picture that an item must have, or throws. */
type Load = (name: string | undefined) => Promise<Drawable>;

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

function reportedAreas({ causes, bounds, first }: DifferenceJson = {}) {
  const areas = (causes ?? [{ bounds }]).flatMap((cause) =>
    cause.bounds ? [rectOf(cause.bounds)] : [],
  );
  return areas.map((area) => ({ ...area, first: pointOf(areas.length === 1 ? first?.at : area) }));
}

async function subjectOfFrame({ frame, status, committed }: FrameItem, load: Load) {
  const { goldenImage, actualImage } = frame;
  const labels = committed ? COMMITTED_LABELS : LABELS;
  const only = async (label: string, digest?: string) =>
    alone({ label, picture: await load(digest) });
  if (status === "obsolete") return only(labels.obsolete, goldenImage);
  if (status === "new") return only(labels.new, actualImage);
  if (status === "unreadable") return actualImage ? only("Actual", actualImage) : undefined;
  if (status === "passed" && (!goldenImage || goldenImage === actualImage)) {
    return only("Frame, equal to its golden", actualImage);
  }
  const [golden, actual] = await Promise.all([load(goldenImage), load(actualImage)]);
  const found =
    isExact(golden) && isExact(actual)
      ? { changes: changesBetween(golden, actual) }
      : {
          reported: {
            areas: reportedAreas(frame.comparison?.difference),
            marks: await load(frame.diffImage).catch(() => undefined),
          },
        };
  return {
    before: { label: labels.before, picture: golden },
    after: { label: labels.after, picture: actual },
    size: sizeAround(golden, actual),
    ...found,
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
    after: { label: labelOfExample(claim.result), picture: frame },
    size,
    ...(marks && isExact(marks) && isExact(frame)
      ? { changes: changesMarked(marks, WRONG, size) }
      : { reported: { areas: [], marks } }),
    fault: "wrong",
  } satisfies Subject;
}
