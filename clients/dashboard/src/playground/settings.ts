import type { ViewJson } from "../api/messages";
import { clamp, type Point } from "../pixels/geometry";
import { hrefOf } from "../ui/route";
import { EXAMPLES, VALLEY, type Example } from "./examples";

export const MOST_SEED = 2 ** 32 - 1;
export const MOST_TICK = 2 ** 31 - 1;
export const MOST_COORDINATE = 2 ** 30;
/** A longer scene stays out of the URL, which browsers limit. */
export const LONGEST_LINKED_SCENE = 50_000;

/** All that the playground shows, dropped assets aside. The URL holds it. */
export interface Settings {
  example: Example;
  /** The scene's file name, and its text. */
  file: string;
  source: string;
  seed: number;
  tick: number;
  camera: Point;
  oneBit: boolean;
  variables: Record<string, string>;
  text: string;
  textAt: Point;
  /** The layer whose stamp is measured, and that the claims are about. */
  layer: string;
  overlay: boolean;
  mayChange: string[];
}

export const settingsFor = (example: Example): Settings => ({
  example,
  file: `${example.id}.txtpb`,
  source: example.text,
  seed: 0,
  tick: 0,
  camera: { x: 0, y: 0 },
  oneBit: example.oneBit ?? false,
  variables: {},
  text: "",
  textAt: { x: 8, y: 120 },
  layer: example.layer ?? "",
  overlay: false,
  mayChange: example.mayChange ?? [],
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
  const { camera, textAt, source } = settings;
  const variables = Object.entries(settings.variables);
  return {
    seed: String(settings.seed),
    tick: String(settings.tick),
    camera: `${camera.x},${camera.y}`,
    target: settings.oneBit ? "one-bit" : "color",
    text: settings.text,
    at: `${textAt.x},${textAt.y}`,
    layer: settings.layer,
    overlay: settings.overlay ? "on" : "off",
    may: settings.mayChange.join("\n"),
    ...Object.fromEntries(variables.map(([name, value]) => [VARIABLE + name, value])),
    file: settings.file,
    // A link that lost its scene must not draw the example in its place.
    source: source.length <= LONGEST_LINKED_SCENE ? source : "# The scene was too long for a link.",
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
  const point = (key: string) => {
    const [x = 0, y = 0] = field(key).split(",").map(Number).map(coordinate);
    return { x, y };
  };
  const variables = [...query].filter(([key]) => key.startsWith(VARIABLE));
  return {
    example,
    file: field("file"),
    source: field("source"),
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
    mayChange: field("may").split("\n").filter(Boolean),
  };
}
