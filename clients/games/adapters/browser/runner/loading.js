/**
 * Counts what is loading, so that a file arrives on the same tick however long it takes.
 * Its source runs in the page, ahead of the game's scripts.
 */
export function watchLoading() {
  /** @type {Set<unknown>} */
  const pending = new Set();

  /**
   * @param {object} owner
   * @param {string} name
   * @param {"value" | "set"} part
   * @param {(self: EventTarget, call: () => unknown) => unknown} around
   */
  function wrap(owner, name, part, around) {
    const original = /** @type {Record<typeof part, (...given: unknown[]) => unknown>} */ (
      Object.getOwnPropertyDescriptor(owner, name)
    )[part];
    Object.defineProperty(owner, name, {
      /**
       * @this {EventTarget}
       * @param {unknown[]} given
       */
      [part](...given) {
        return around(this, () => original.apply(this, given));
      },
    });
  }

  /** @type {[object, ...string[]][]} */
  const promising = [
    [window, "fetch", "createImageBitmap"],
    [Response.prototype, "arrayBuffer", "blob", "json", "text"],
    [Blob.prototype, "arrayBuffer", "text"],
    [HTMLImageElement.prototype, "decode"],
    [BaseAudioContext.prototype, "decodeAudioData"],
    [FontFace.prototype, "load"],
    [WebAssembly, "compile", "compileStreaming", "instantiate", "instantiateStreaming"],
  ];
  for (const [owner, ...names] of promising) {
    for (const name of names) {
      wrap(owner, name, "value", (_, call) => {
        const promise = /** @type {Promise<unknown>} */ (call());
        const done = () => pending.delete(promise);
        pending.add(promise);
        promise.then(done, done);
        return promise;
      });
    }
  }

  /**
   * @param {string[]} endings
   * @returns {(self: EventTarget, call: () => unknown) => void}
   */
  const until =
    (...endings) =>
    (self, call) => {
      for (const ending of endings) {
        self.addEventListener(ending, () => pending.delete(self), { once: true, capture: true });
      }
      // A lazy image may never load.
      if (Reflect.get(self, "loading") !== "lazy") pending.add(self);
      call();
    };
  wrap(XMLHttpRequest.prototype, "send", "value", until("loadend"));
  wrap(HTMLImageElement.prototype, "src", "set", until("load", "error"));

  const channel = new MessageChannel();
  globalThis.frameproofSettle = async () => {
    // A new task begins only when every chain of promises has run as far as it can.
    await new Promise((resolve) => {
      channel.port1.onmessage = resolve;
      channel.port2.postMessage(null);
    });
    while (pending.size > 0 || document.fonts.status === "loading") await frameproofClock.sleep(1);
  };
}
