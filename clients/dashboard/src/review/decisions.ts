import type { Review_DecisionJson, ReviewJson } from "../api/messages";
import { Observable } from "../ui/observable";
import { isReviewable, type FrameItem, type Item } from "./items";

export type Decision = Review_DecisionJson;
export const UNDECIDED = "DECISION_UNSPECIFIED";
export const VERBS = { ACCEPTED: "Accepted", REJECTED: "Rejected", [UNDECIDED]: "Cleared" };

/** A decision that was stored. It is `own` if this page made it, and never heard the reply. */
export interface News {
  item: FrameItem;
  review: ReviewJson;
  own: boolean;
}

/** Where decisions are stored. */
export interface Keeper {
  readonly mayDecide: boolean;
  /** Stores all or none, and throws if refused. False means that only the news can tell more. */
  store(decisions: Map<FrameItem, Decision>): Promise<boolean>;
  /** Tells what was decided since it was last asked. If `insist`, it waits for the daemon. */
  news(tell: (news: News) => void, insist: boolean): Promise<void>;
}

interface Change {
  from: Decision;
  to: Decision;
  /** How many decisions of others on the frame had been heard of. */
  heard: number;
}
type Batch = Map<FrameItem, Change>;

/** `left` counts the frames of a group or a case that kept the opposite decision. */
interface Step {
  kind: "decided" | "undone";
  batch: Batch;
  left: number;
}
export interface Outcome extends Omit<Step, "batch"> {
  frames: FrameItem[];
  decision: Decision;
}
/** Frames that a step left alone: for an `error`, or else since others had decided on them. */
export interface Problem {
  kind: Step["kind"];
  frames: Map<FrameItem, ReviewJson>;
  error?: unknown;
}

/** A run's decisions. Each shows at once as unsaved, and is stored in its turn. */
export class Decisions extends Observable {
  outcome: Outcome | undefined;
  /** They stay until they are dismissed. */
  problems: Problem[] = [];
  /** Why others' decisions may be missing. */
  staleFor: unknown;
  readonly frames: FrameItem[];
  private readonly stored = new Map<FrameItem, ReviewJson>();
  /** The frames whose stored decision this page made. */
  private readonly own = new Set<FrameItem>();
  private readonly heard = new Map<FrameItem, number>();
  private readonly waiting: Batch[] = [];
  /** What reverses each decision. Until one is stored, that is only a forecast. */
  private undos: { batch: Batch }[] = [];
  private queue: Promise<unknown> = Promise.resolve();

  /** Without a keeper, decisions stay in the page. */
  constructor(
    items: Item[],
    private readonly keeper?: Keeper,
  ) {
    super();
    this.frames = items.filter(isReviewable);
    for (const item of this.frames) this.stored.set(item, item.frame.review ?? {});
  }

  of(item: Item): Decision {
    if (item.kind !== "frame") return UNDECIDED;
    return this.waiting.findLast((batch) => batch.has(item))?.get(item)?.to ?? this.storedOf(item);
  }

  /** What is stored. It is another object after each decision. */
  reviewOf = (item: FrameItem) => this.stored.get(item) ?? {};

  isUnsaved = (item: Item) =>
    item.kind === "frame" && this.waiting.some((batch) => batch.has(item));

  having = (decision: Decision, among = this.frames) =>
    among.filter((item) => this.of(item) === decision);

  /** The frames whose decisions `decision` would overrule. */
  against = (decision: Decision, among: FrameItem[]) =>
    this.having(decision === "ACCEPTED" ? "REJECTED" : "ACCEPTED", among);

  get unsaved() {
    return this.waiting.reduce((sum, batch) => sum + batch.size, 0);
  }

  get mayDecide() {
    return this.keeper?.mayDecide ?? true;
  }

  get canUndo() {
    return this.undos.length > 0;
  }

  /** Agreeing with someone is stored too, so that their undoing doesn't erase it. */
  decide(frames: FrameItem[], to: Decision, left: number) {
    const batch: Batch = new Map();
    for (const item of frames) {
      const from = this.of(item);
      const repeats =
        from === to && (to === UNDECIDED || this.own.has(item) || this.isUnsaved(item));
      if (!repeats) batch.set(item, { from, to, heard: this.heardOf(item) });
    }
    if (batch.size === 0) return;
    const undo = {
      batch: new Map([...batch].map(([item, was]) => [item, { ...was, from: to, to: was.from }])),
    };
    this.undos.push(undo);
    this.waiting.push(batch);
    this.notify();
    void this.inTurn(async () => {
      undo.batch = await this.commit({ kind: "decided", batch, left });
      this.undos = this.undos.filter((each) => each.batch.size > 0);
      this.notify();
    });
  }

  /** Takes back this page's last decision, and gives the frame that it was made on. */
  undo() {
    const undo = this.undos.pop();
    if (!undo) return undefined;
    this.waiting.push(undo.batch);
    this.notify();
    void this.inTurn(async () => {
      await this.commit({ kind: "undone", batch: undo.batch, left: 0 });
      this.notify();
    });
    return [...undo.batch.keys()][0];
  }

  /** Learns what others have decided. It ends after the decisions that are being saved. */
  refresh() {
    return this.inTurn(async () => {
      const [could, wasStale] = [this.mayDecide, this.staleFor];
      const news: News[] = [];
      try {
        await this.keeper?.news((each) => news.push(each), false);
        this.staleFor = undefined;
      } catch (error) {
        this.staleFor = error;
      }
      for (const each of news) this.take(each);
      if (news.length > 0 || could !== this.mayDecide || wasStale !== this.staleFor) this.notify();
    });
  }

  dismiss(what: Outcome | Problem) {
    if (what === this.outcome) this.outcome = undefined;
    this.problems = this.problems.filter((other) => other !== what);
    this.notify();
  }

  private storedOf = (item: FrameItem) => this.reviewOf(item).decision ?? UNDECIDED;
  private heardOf = (item: FrameItem) => this.heard.get(item) ?? 0;

  private inTurn<T>(work: () => Promise<T>) {
    const done = this.queue.then(work);
    this.queue = done;
    return done;
  }

  private take({ item, review, own }: News) {
    this.stored.set(item, review);
    if (own) {
      this.own.add(item);
    } else {
      this.own.delete(item);
      this.heard.set(item, this.heardOf(item) + 1);
    }
  }

  /** Undoing yields to any later decision, and deciding to one that it would overrule unseen. */
  private conflicts(kind: Step["kind"], item: FrameItem, { from, to, heard }: Change) {
    if (heard === this.heardOf(item)) return false;
    return kind === "undone" || ![from, to].includes(this.storedOf(item));
  }

  /** Stores the first waiting batch, as far as it may be. Gives the batch that reverses that. */
  private async commit({ kind, batch, left }: Step) {
    const reverse: Batch = new Map();
    const take = (news: News) => {
      const { item, review, own } = news;
      const [from, to] = [review.decision ?? UNDECIDED, this.storedOf(item)];
      // If it only agreed with someone, undoing must leave their decision.
      if (own) reverse.set(item, { from, to, heard: from === to ? -1 : this.heardOf(item) });
      this.take(news);
    };
    const rest = () => [...batch].filter(([item]) => !reverse.has(item));
    let error: unknown;
    try {
      for (;;) {
        const free = rest().filter(([item, change]) => !this.conflicts(kind, item, change));
        const wanted = new Map(free.map(([item, { to }]) => [item, to]));
        if (wanted.size === 0) break;
        if (this.keeper && !(await this.keeper.store(wanted))) await this.keeper.news(take, true);
        else for (const [item, decision] of wanted) take({ item, review: { decision }, own: true });
      }
    } catch (refusal) {
      error = refusal;
    }
    this.waiting.shift();
    const skipped = new Map(rest().map(([item]) => [item, this.reviewOf(item)]));
    if (skipped.size > 0) this.problems = [...this.problems, { kind, frames: skipped, error }];
    const [first] = reverse.values();
    this.outcome = first && { kind, left, frames: [...reverse.keys()], decision: first.from };
    return reverse;
  }
}
