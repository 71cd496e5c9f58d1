import { hasCode, isUnanswered, pause } from "../api/http";
import type { ListReviewsResponseJson, RunJson } from "../api/messages";
import { listReviews, reviewFrames } from "../api/services";
import { UNDECIDED, type Decision, type Keeper, type News } from "../review/decisions";
import { isReviewable, type FrameItem, type Item } from "../review/items";

/** In milliseconds. */
const PATIENCE = 30_000;
const PAUSE = 1000;

/**
 * Keeps a run's decisions in the daemon. Each is sent with the version that this page last saw, so
 * sending one twice, or late, changes nothing. It takes one call at a time.
 */
export class DaemonKeeper implements Keeper {
  /** As the daemon last gave it. */
  run: RunJson = {};
  mayDecide = false;
  private caller = "";
  private version = 0;
  /** Of the frames that this page has stored, which may be ahead of `version`. */
  private readonly versions = new Map<FrameItem, number>();
  /** Sent, with no reply. */
  private readonly inDoubt = new Map<FrameItem, Decision>();
  private readonly byId: Map<number | undefined, FrameItem>;

  /** `start` must be from before the items were read. */
  constructor(items: Item[], start: ListReviewsResponseJson) {
    this.byId = new Map(items.filter(isReviewable).map((item) => [item.frame.id, item]));
    this.note(start);
  }

  async store(wanted: Map<FrameItem, Decision>) {
    const decisions = [...wanted].map(([item, decision]) => ({
      frame: item.frame.id,
      decision,
      seen: String(Math.max(this.version, this.versions.get(item) ?? 0)),
    }));
    try {
      const reply = await reviewFrames(
        { run: this.run.id, decisions },
        AbortSignal.timeout(PATIENCE),
      );
      this.run = reply.run ?? this.run;
      for (const item of wanted.keys()) this.versions.set(item, Number(reply.version));
      this.inDoubt.clear();
      return true;
    } catch (error) {
      if (hasCode(error, "aborted")) return false;
      if (!isUnanswered(error)) throw error;
      for (const [item, decision] of wanted) this.inDoubt.set(item, decision);
      await pause(PAUSE);
      return false;
    }
  }

  async news(tell: (news: News) => void, insist: boolean) {
    for (let more = true; more;) {
      try {
        const request = { run: this.run.id, since: String(this.version) };
        const reply = await listReviews(request, AbortSignal.timeout(PATIENCE));
        this.note(reply);
        for (const { frame, review = {}, version } of reply.reviews ?? []) {
          const item = this.byId.get(frame);
          if (!item || Number(version) <= (this.versions.get(item) ?? 0)) continue;
          const { decision = UNDECIDED, author = "", carriedFrom } = review;
          const own = this.inDoubt.get(item) === decision && author === this.caller && !carriedFrom;
          this.inDoubt.delete(item);
          tell({ item, review, own });
        }
        more = !!reply.more;
      } catch (error) {
        if (!insist || !isUnanswered(error)) throw error;
        await pause(PAUSE);
      }
    }
  }

  private note(reply: ListReviewsResponseJson) {
    this.run = reply.run ?? this.run;
    this.version = Number(reply.version ?? 0);
    this.caller = reply.caller ?? "";
    this.mayDecide = !!reply.mayDecide;
  }
}
