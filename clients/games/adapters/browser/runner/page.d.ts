// What the runner's scripts and frameproof.js share within the page.

/* eslint-disable no-var -- only var declares a property of globalThis */

/** One request for pixels. */
interface FrameproofPicture {
  /** The game's own, unless set. */
  camera?: { x: number; y: number };
  /** The whole frame, unless set. */
  layer?: string;
  /** Sets a property until the picture has been taken. */
  change(target: object, property: string, value: unknown): void;
  /** Fills the canvas with the colour that the layer is wanted over. */
  paintGround(): void;
  /** Takes the picture now, and not when the drawing ends. */
  capture(): void;
}

interface FrameproofGame {
  layers: Set<string>;
  ready?: () => boolean;
  set?: (name: string, value: string) => void;
  canvas(): HTMLCanvasElement;
  camera(): { x: number; y: number };
  draw(picture: FrameproofPicture): void;
}

interface FrameproofView {
  camera?: { x: number; y: number };
  layer?: string;
  ground?: string;
}

declare var frameproofDriver:
  | {
      attach(game: FrameproofGame): void;
      /** Runs the game to tick 0, and returns its layers. */
      start(): Promise<string[]>;
      step(count: number): Promise<void>;
      set(name: string, value: string): Promise<void>;
      draw(view: FrameproofView): { header: string; rgba: Uint8Array };
    }
  | undefined;

declare var frameproofClock: {
  /** Runs the timers that are due. */
  runTimers(): void;
  /** Advances a sixtieth of a second, and runs the timers and animation frames. */
  tick(): void;
  /** Waits in real time. */
  sleep(milliseconds: number): Promise<void>;
  /** Calls `action`, and takes back the random numbers that it drew. */
  aside(action: () => void): void;
};

/** Resolves once nothing is loading. */
declare var frameproofSettle: () => Promise<void>;
