import type { ClaimJson } from "../api/messages";

interface ClaimKind {
  title: string;
  /** What its frames vary. */
  over: "pan" | "ticks";
  statement: string;
  /** What other layers may be allowed to do. */
  others?: string;
  claim: (layers: string[], others: string[]) => ClaimJson;
}

const KINDS = {
  "pan-invariance": {
    title: "Pan-invariance",
    over: "pan",
    statement: "These layers stay put, and nothing covers them, as the camera moves.",
    others: "May cover them",
    claim: (layers, mayCover) => ({ panInvariance: { layers, mayCover } }),
  },
  scroll: {
    title: "Scroll",
    over: "pan",
    statement: "These layers shift as one piece as the camera moves.",
    claim: (layers) => ({ scroll: { layers } }),
  },
  "tick-delta": {
    title: "Tick-delta",
    over: "ticks",
    statement: "These layers change on every tick, and no others do.",
    others: "May change too",
    claim: (mustChange, mayChange) => ({ tickDelta: { mustChange, mayChange } }),
  },
  steady: {
    title: "Steady",
    over: "ticks",
    statement: "These layers never change and then come straight back.",
    claim: (layers) => ({ steady: { layers } }),
  },
  legible: {
    title: "Legible",
    over: "pan",
    statement: "Every glyph of these layers shows, and stands out, as the camera moves.",
    claim: (layers) => ({ legible: { layers } }),
  },
  "text-fits": {
    title: "Text fits",
    over: "ticks",
    statement: "Every text of these layers stays in its box.",
    claim: (layers) => ({ textFits: { layers } }),
  },
} satisfies Record<string, ClaimKind>;

export type ClaimName = keyof typeof KINDS;
export const CLAIM_KINDS: Record<ClaimName, ClaimKind> = KINDS;

export const claimNamed = (name: string) =>
  Object.hasOwn(KINDS, name) ? (name as ClaimName) : undefined;
