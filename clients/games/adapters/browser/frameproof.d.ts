export interface Point {
  x: number;
  y: number;
}

export interface Options {
  /** Whether the game has loaded. Ticks pass until it has, and tick 0 is the next. */
  ready?: () => boolean;
  /** Takes one of a suite's variables. No tick comes before the next picture. */
  set?: (name: string, value: string) => void;
}

export interface CanvasOptions extends Options {
  canvas: HTMLCanvasElement;
  /** Draws the whole frame, and changes no state. Without it, only ticks draw. */
  draw?: () => void;
  /** The top left of the view, as `draw` reads it. It is moved for a picture, and moved back. */
  camera?: Point;
}

export interface PhaserOptions extends Options {
  /** The key of the scene to wait for, whose main camera moves. By default, the first active one. */
  scene?: string;
}

/** Hands a canvas or WebGL game to Frameproof. Call it as the page loads. */
export function attach(options: CanvasOptions): void;

/** Calls `draw`, unless another layer is wanted alone. It must have run once by tick 0. */
export function layer(name: string, draw: () => void): void;

/** Hands a `Phaser.Game` to Frameproof. Call it as the page loads. */
export function attachPhaser(game: object, options?: PhaserOptions): void;

/** Marks Phaser game objects, containers or whole scenes. Name layers in drawing order. */
export function phaserLayer(name: string, ...parts: object[]): void;
