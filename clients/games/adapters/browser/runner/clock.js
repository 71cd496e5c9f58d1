/**
 * Replaces time and chance. Its source runs in the page, ahead of the game's scripts.
 * @param {number} seed
 */
export function takeOverClock(seed) {
  const TICKS_PER_SECOND = 60;
  const EPOCH = Date.UTC(2000, 0, 1);
  const realSetTimeout = window.setTimeout.bind(window);
  let ticks = 0;
  let lastId = 0;
  const now = () => (ticks * 1000) / TICKS_PER_SECOND;
  const today = () => EPOCH + Math.floor(now());

  // A counter, scrambled by MurmurHash3's finalizer.
  let counter = seed;
  Math.random = () => {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };

  performance.now = now;
  Object.defineProperty(Event.prototype, "timeStamp", { get: now });
  Date.now = today;
  window.Date = new Proxy(Date, {
    apply: (Real) => new Real(today()).toString(),
    construct: (Real, given, subclass) =>
      /** @type {Date} */ (Reflect.construct(Real, given.length ? given : [today()], subclass)),
  });

  /** @type {Map<number, FrameRequestCallback>} */
  const frames = new Map();
  window.requestAnimationFrame = (callback) => {
    frames.set(++lastId, callback);
    return lastId;
  };
  window.cancelAnimationFrame = (id) => void frames.delete(id);

  /** @type {Map<number, { due: number, period?: number, run: () => void }>} */
  const timers = new Map();
  /**
   * @param {boolean} repeats
   * @returns {(callback: (...rest: unknown[]) => void, delay?: number, ...rest: unknown[]) => number}
   */
  const scheduler =
    (repeats) =>
    (callback, delay, ...rest) => {
      const wait = Math.max(Number(delay) || 0, repeats ? 1 : 0);
      const period = repeats ? wait : undefined;
      timers.set(++lastId, { due: now() + wait, period, run: () => callback(...rest) });
      return lastId;
    };
  /** @param {number} id */
  const cancel = (id) => void timers.delete(id);
  Object.assign(window, {
    setTimeout: scheduler(false),
    setInterval: scheduler(true),
    clearTimeout: cancel,
    clearInterval: cancel,
  });

  function runTimers() {
    // A timer that these set waits for the next round, or a chain of them would never end.
    const newest = lastId;
    // A sixtieth of a second isn't exact, and a timer of one mustn't miss its tick.
    const limit = now() + 1e-6;
    for (;;) {
      const [first] = [...timers]
        .filter(([id, timer]) => id <= newest && timer.due <= limit)
        .sort(([, a], [, b]) => a.due - b.due);
      if (!first) return;
      const [id, timer] = first;
      if (timer.period) timer.due += timer.period;
      else timers.delete(id);
      timer.run();
    }
  }

  globalThis.frameproofClock = {
    runTimers,
    tick() {
      ticks++;
      runTimers();
      for (const [id, callback] of [...frames]) if (frames.delete(id)) callback(now());
    },
    sleep: (milliseconds) => new Promise((resolve) => realSetTimeout(resolve, milliseconds)),
    aside(action) {
      const saved = counter;
      action();
      counter = saved;
    },
  };
}
