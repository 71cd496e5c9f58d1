import type { ViewJson } from "../api/messages";
import { clamp, type Point, type Size } from "../pixels/geometry";
import { hrefOf } from "../ui/route";
import { claimNamed, type ClaimName } from "./claimKinds";
import { EXAMPLES, VALLEY, type Example } from "./examples";

export const MOST_SEED = 2 ** 32 - 1;
export const MOST_TICK = 2 ** 31 - 1;
export const MOST_COORDINATE = 2 ** 30;
export const MOST_SIDE = 16384;
/** Of a claim, in pixels or in ticks. */
export const MOST_STEPS = 10_000;
/** A longer scene stays out of the URL, which browsers limit. */
const LONGEST_LINKED_SCENE = 50_000;
/** A link that lost its scene must not draw the example in its place. */
export const TOO_LONG = "# The scene was too long for a link.";

/** All that the playground shows, dropped assets aside. The URL holds it. */
export interface Settings {
  example: Example;
  /** The scene's file name, and its text. */
  file: string;
  source: string;
  /** In place of the scene's own. */
  size: Size | undefined;
  seed: number;
  tick: number;
  camera: Point;
  oneBit: boolean;
  variables: Record<string, string>;
  text: string;
  textAt: Point;
  /** The layer whose stamp is measured. */
  layer: string;
  overlay: boolean;
  claim: ClaimName | undefined;
  /** The layers that the claim is about, and those that it makes an exception for. */
  claimed: string[];
  excused: string[];
  /** How far the claim looks from the view. */
  pan: Point;
  ticks: number;
}

export const settingsFor = (example: Example): Settings => ({
  example,
  file: `${example.id}.txtpb`,
  source: example.text,
  size: undefined,
  seed: 0,
  tick: 0,
  camera: { x: 0, y: 0 },
  oneBit: example.oneBit ?? false,
  variables: {},
  text: "",
  textAt: { x: 8, y: 120 },
  layer: example.fixed ?? "",
  overlay: false,
  claim: example.fixed ? "pan-invariance" : undefined,
  claimed: example.fixed ? [example.fixed] : [],
  excused: [],
  pan: { x: 40, y: 24 },
  ticks: 8,
});

type ViewSettings = Pick<
  Settings,
  "seed" | "tick" | "camera" | "oneBit" | "variables" | "text" | "textAt"
>;

export const viewOfSettings = (settings: ViewSettings): ViewJson => ({
  seed: settings.seed,
  tick: settings.tick,
  camera: settings.camera,
  target: settings.oneBit ? "ONE_BIT" : "COLOR",
  variables: settings.variables,
  text: settings.text ? [{ text: settings.text, ...settings.textAt }] : [],
});

export const coordinate = (value: number) =>
  clamp(Math.round(value) || 0, -MOST_COORDINATE, MOST_COORDINATE);

const VARIABLE = "var.";

function fieldsOf(settings: Settings): Record<string, string> {
  const { camera, textAt, source, size, pan } = settings;
  const variables = Object.entries(settings.variables);
  return {
    size: size ? `${size.width}x${size.height}` : "",
    seed: String(settings.seed),
    tick: String(settings.tick),
    camera: `${camera.x},${camera.y}`,
    target: settings.oneBit ? "one-bit" : "color",
    text: settings.text,
    at: `${textAt.x},${textAt.y}`,
    layer: settings.layer,
    overlay: settings.overlay ? "on" : "off",
    claim: settings.claim ?? "",
    of: settings.claimed.join("\n"),
    may: settings.excused.join("\n"),
    pan: `${pan.x},${pan.y}`,
    ticks: String(settings.ticks),
    ...Object.fromEntries(variables.map(([name, value]) => [VARIABLE + name, value])),
    file: settings.file,
    source: source.length <= LONGEST_LINKED_SCENE ? source : TOO_LONG,
  };
}

/** Holds only what differs from the example. */
export function hrefOfSettings(settings: Settings) {
  const defaults = fieldsOf(settingsFor(settings.example));
  const changed = Object.entries(fieldsOf(settings)).filter(
    ([key, value]) => value !== defaults[key],
  );
  return hrefOf("/playground", { scene: settings.example.id, ...Object.fromEntries(changed) });
}

export function settingsOfQuery(query: URLSearchParams): Settings {
  const example = EXAMPLES.find(({ id }) => id === query.get("scene")) ?? VALLEY;
  const fields = { ...fieldsOf(settingsFor(example)), ...Object.fromEntries(query) };
  const field = (key: string) => fields[key] ?? "";
  const count = (key: string, most: number) => clamp(Math.round(Number(field(key))) || 0, 0, most);
  const point = (key: string, most = MOST_COORDINATE) => {
    const [x = 0, y = 0] = field(key).split(/[,x]/).map(Number).map(coordinate);
    return { x: clamp(x, -most, most), y: clamp(y, -most, most) };
  };
  const names = (key: string) => field(key).split("\n").filter(Boolean);
  const { x: width, y: height } = point("size", MOST_SIDE);
  const variables = [...query].filter(([key]) => key.startsWith(VARIABLE));
  return {
    example,
    file: field("file"),
    source: field("source"),
    size: width > 0 && height > 0 ? { width, height } : undefined,
    seed: count("seed", MOST_SEED),
    tick: count("tick", MOST_TICK),
    camera: point("camera"),
    oneBit: field("target") === "one-bit",
    variables: Object.fromEntries(
      variables.map(([key, value]) => [key.slice(VARIABLE.length), value]),
    ),
    text: field("text"),
    textAt: point("at"),
    layer: field("layer"),
    overlay: field("overlay") === "on",
    claim: claimNamed(field("claim")),
    claimed: names("of"),
    excused: names("may"),
    pan: point("pan", MOST_STEPS),
    ticks: count("ticks", MOST_STEPS),
  };
}
