/** Steps the game and takes its pictures. Its source runs in the page, ahead of the game's scripts. */
export function installDriver() {
  const MOST_TICKS_TO_LOAD = 600;
  const MOST_POLLS_TO_ATTACH = 500;
  /** @type {FrameproofGame | undefined} */
  let attached;

  // WebGL would clear the canvas each time that the browser shows it.
  const getContext = Reflect.get(HTMLCanvasElement.prototype, "getContext");
  Object.assign(HTMLCanvasElement.prototype, {
    /**
     * @this {HTMLCanvasElement}
     * @param {string} kind
     * @param {object} [options]
     */
    getContext(kind, options) {
      return getContext.call(this, kind, { ...options, preserveDrawingBuffer: true });
    },
  });

  function game() {
    if (attached) return attached;
    throw new Error("the page didn't call attach() or attachPhaser() as it loaded");
  }

  /** @param {number} count */
  async function step(count) {
    for (let i = 0; i < count; i++) {
      frameproofClock.tick();
      await frameproofSettle();
    }
  }

  async function start() {
    for (let polls = 0; !attached && polls < MOST_POLLS_TO_ATTACH; polls++) {
      await frameproofSettle();
      frameproofClock.runTimers();
      await frameproofClock.sleep(10);
    }
    await frameproofSettle();
    for (let ticks = 0; game().ready?.() === false; ticks++) {
      if (ticks === MOST_TICKS_TO_LOAD)
        throw new Error(`the game isn't ready after ${ticks} ticks`);
      await step(1);
    }
    await step(1);
    return [...game().layers];
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {boolean} white
   */
  function paintGround(canvas, white) {
    const flat = canvas.getContext("2d");
    if (flat) {
      const pixels = flat.createImageData(canvas.width, canvas.height);
      pixels.data.fill(white ? 255 : 0);
      for (let alpha = 3; alpha < pixels.data.length; alpha += 4) pixels.data[alpha] = 255;
      flat.putImageData(pixels, 0, 0);
    }
    const gl = canvas.getContext("webgl2") ?? canvas.getContext("webgl");
    if (gl) {
      const level = white ? 1 : 0;
      const own = /** @type {[number, number, number, number]} */ (
        gl.getParameter(gl.COLOR_CLEAR_VALUE)
      );
      const scissored = gl.isEnabled(gl.SCISSOR_TEST);
      gl.disable(gl.SCISSOR_TEST);
      gl.clearColor(level, level, level, 1);
      gl.clear(gl.COLOR_BUFFER_BIT);
      gl.clearColor(...own);
      if (scissored) gl.enable(gl.SCISSOR_TEST);
    }
  }

  const copy = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })
  );

  /** @param {HTMLCanvasElement} canvas */
  function readPixels(canvas) {
    // Sizing it clears it too.
    Object.assign(copy.canvas, { width: canvas.width, height: canvas.height });
    copy.drawImage(canvas, 0, 0);
    return copy.getImageData(0, 0, canvas.width, canvas.height);
  }

  /** @param {FrameproofView} view */
  function draw({ camera, layer, ground }) {
    const canvas = game().canvas();
    const { x, y } = camera ?? game().camera();
    /** @type {(() => void)[]} */
    const undoes = [];
    /** @type {ImageData | undefined} */
    let pixels;
    frameproofClock.aside(() =>
      game().draw({
        camera,
        layer,
        change(target, property, value) {
          const old = /** @type {unknown} */ (Reflect.get(target, property));
          undoes.push(() => Reflect.set(target, property, old));
          Reflect.set(target, property, value);
        },
        paintGround: () => paintGround(canvas, ground === "white"),
        capture: () => void (pixels = readPixels(canvas)),
      }),
    );
    pixels ??= readPixels(canvas);
    for (const undo of undoes.reverse()) undo();
    return {
      header: `pixels ${pixels.width} ${pixels.height} rgba ${x} ${y}\n`,
      rgba: new Uint8Array(pixels.data.buffer),
    };
  }

  globalThis.frameproofDriver = {
    attach: (given) => void (attached = given),
    start,
    step,
    draw,
    async set(name, value) {
      const { set } = game();
      if (!set) throw new Error(`the suite sets "${name}", but the game attached no set function`);
      set(name, value);
      await frameproofSettle();
    },
  };
}
