import type { Review_DecisionJson } from "../api/messages";
import { Observable } from "../ui/observable";
import { isReviewable, type FrameItem, type Item } from "./items";

export type Decision = Review_DecisionJson;
export const UNDECIDED = "DECISION_UNSPECIFIED";
export const VERBS = { ACCEPTED: "Accepted", REJECTED: "Rejected", [UNDECIDED]: "Cleared" };
export type Batch = Map<FrameItem, Decision>;

/** What the keeper of the decisions says once it has stored a batch. */
export interface Receipt {
  /** The batch's frames, as they were. */
  before: Batch;
  accepted: number;
  rejected: number;
}

/** `left` counts the frames of a group or a case that kept the opposite decision. */
type Step = { kind: "decided"; batch: Batch; left: number } | { kind: "undone"; batch: Batch };
export type Outcome = Step | { kind: "lost"; batch: Batch; error: unknown };

/** A run's decisions. Each shows at once, is stored in its turn, and is taken back if that fails. */
export class Decisions extends Observable {
  outcome: Outcome | undefined;
  /** Whether someone else has decided on this run since it was loaded. */
  stale = false;
  readonly frames: FrameItem[];
  private readonly stored: Batch = new Map();
  private readonly saves = new Map<FrameItem, number>();
  private readonly waiting: Batch[] = [];
  private readonly undos: Batch[] = [];
  private queue: Promise<unknown> = Promise.resolve();

  /** Without `store`, decisions stay in the page. */
  constructor(
    items: Item[],
    private readonly store?: (batch: Batch, known: Batch) => Promise<Receipt>,
  ) {
    super();
    this.frames = items.filter(isReviewable);
    for (const item of this.frames) this.stored.set(item, item.frame.review?.decision ?? UNDECIDED);
  }

  of(item: Item): Decision {
    if (item.kind !== "frame") return UNDECIDED;
    const latest = this.waiting.findLast((batch) => batch.has(item)) ?? this.stored;
    return latest.get(item) ?? UNDECIDED;
  }

  /** How many times this page has stored a decision on it. */
  savesOf = (item: FrameItem) => this.saves.get(item) ?? 0;

  having = (decision: Decision, among = this.frames) =>
    among.filter((item) => this.of(item) === decision);

  /** The frames whose decisions `decision` would overrule. */
  against = (decision: Decision, among: FrameItem[]) =>
    this.having(decision === "ACCEPTED" ? "REJECTED" : "ACCEPTED", among);

  get saving() {
    return this.waiting.length > 0;
  }

  get canUndo() {
    return this.undos.length > 0 || this.saving;
  }

  decide(frames: FrameItem[], decision: Decision, left: number) {
    const batch: Batch = new Map();
    for (const item of frames) if (this.of(item) !== decision) batch.set(item, decision);
    if (batch.size === 0) return;
    this.waiting.push(batch);
    this.notify();
    this.queue = this.queue.then(async () => {
      const before = await this.commit({ kind: "decided", batch, left });
      if (before) this.undos.push(before);
      this.notify();
    });
  }

  /** Takes back the last decision, and gives the frame that it was made on. */
  undo(): Promise<FrameItem | undefined> {
    const undone = this.queue.then(async () => {
      const batch = this.undos.at(-1);
      if (!batch) return undefined;
      this.waiting.unshift(batch);
      this.notify();
      if (await this.commit({ kind: "undone", batch })) this.undos.pop();
      this.notify();
      return [...batch.keys()][0];
    });
    this.queue = undone;
    return undone;
  }

  dismiss() {
    this.outcome = undefined;
    this.notify();
  }

  /** Stores the first waiting batch. Gives the batch that reverses it, unless that fails. */
  private async commit(step: Step) {
    const { batch } = step;
    try {
      const receipt = await this.store?.(batch, this.stored);
      const before: Batch = new Map();
      for (const [item, decision] of batch) {
        const known = this.stored.get(item) ?? UNDECIDED;
        before.set(item, receipt?.before.get(item) ?? known);
        this.stale ||= before.get(item) !== known;
        this.stored.set(item, decision);
        this.saves.set(item, this.savesOf(item) + 1);
      }
      if (receipt) this.stale ||= !this.agreesWith(receipt);
      // A loss stays on show until it is dismissed.
      if (this.outcome?.kind !== "lost") this.outcome = step;
      return before;
    } catch (error) {
      this.outcome = { kind: "lost", batch, error };
      return undefined;
    } finally {
      this.waiting.shift();
    }
  }

  private agreesWith({ accepted, rejected }: Receipt) {
    const count = (decision: Decision) => [...this.stored.values()].filter((d) => d === decision);
    return count("ACCEPTED").length === accepted && count("REJECTED").length === rejected;
  }
}
