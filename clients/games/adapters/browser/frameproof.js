// The part that a game imports. It does nothing unless Frameproof's runner loaded the page.
// frameproof.d.ts documents it.

/** @import * as Api from "./frameproof.d.ts" */

const driver = globalThis.frameproofDriver;

/** @type {Set<string>} */
const layers = new Set();
/** @type {((name: string, draw: () => void) => void) | undefined} */
let drawIfWanted;
/** @type {WeakMap<object, string>} */
const layerOf = new WeakMap();

/** @type {typeof Api.layer} */
export function layer(name, draw) {
  if (driver) layers.add(name);
  if (drawIfWanted) drawIfWanted(name, draw);
  else draw();
}

/** @type {typeof Api.attach} */
export function attach({ canvas, draw, camera, ready, set }) {
  driver?.attach({
    layers,
    ready,
    set,
    canvas: () => canvas,
    camera: () => camera ?? { x: 0, y: 0 },
    draw(picture) {
      if (picture.camera && !(camera && draw)) {
        throw new Error("to move the camera, give attach() a camera and a draw function");
      }
      if (camera && picture.camera) {
        picture.change(camera, "x", picture.camera.x);
        picture.change(camera, "y", picture.camera.y);
      }
      if (picture.layer === undefined) draw?.();
      else if (draw) drawAlone(draw, picture);
      else throw new Error("to draw a layer alone, give attach() a draw function");
    },
  });
}

/**
 * Whatever the game draws before the layer's first part, or after its last, is left out.
 * @param {() => void} drawFrame
 * @param {FrameproofPicture} picture
 */
function drawAlone(drawFrame, picture) {
  let parts = 0;
  drawIfWanted = (name, draw) => {
    if (name !== picture.layer) return;
    if (parts++ === 0) picture.paintGround();
    draw();
    picture.capture();
  };
  drawFrame();
  drawIfWanted = undefined;
  if (parts > 0) return;
  picture.paintGround();
  picture.capture();
}

/** @type {typeof Api.phaserLayer} */
export function phaserLayer(name, ...parts) {
  if (!driver) return;
  layers.add(name);
  for (const part of parts) layerOf.set(part, name);
}

/** @type {typeof Api.attachPhaser} */
export function attachPhaser(phaserGame, { scene: key, ready, set } = {}) {
  const game = /** @type {Phaser.Game} */ (phaserGame);
  const findScene = () =>
    game.scene.getScenes().find((scene) => key === undefined || scene.scene.key === key);
  // A scene that has started another stays active until the queue is next read.
  const isChangingScene = () =>
    /** @type {unknown[]} */ (Reflect.get(game.scene, "_queue")).length > 0 ||
    game.scene.getScenes(false).some((scene) => scene.load.isLoading());
  const mainCamera = () => (findScene() ?? game.scene.getScenes()[0])?.cameras.main;
  const ownCamera = () => {
    const main = mainCamera();
    return main ? { x: main.scrollX * main.zoomX, y: main.scrollY * main.zoomY } : { x: 0, y: 0 };
  };

  driver?.attach({
    layers,
    set,
    ready: () => game.isRunning && !!findScene() && !isChangingScene() && (ready?.() ?? true),
    canvas: () => game.canvas,
    camera: ownCamera,
    draw(picture) {
      const [main, own, asked] = [mainCamera(), ownCamera(), picture.camera];
      const scenes = game.scene.getScenes(false);
      for (const camera of scenes.flatMap((scene) => scene.cameras.cameras)) {
        holdStill(camera, picture);
      }
      if (main && asked) {
        picture.change(main, "useBounds", false);
        // Dividing by the zoom needn't give the same scroll back.
        if (asked.x !== own.x) main.scrollX = asked.x / main.zoomX;
        if (asked.y !== own.y) main.scrollY = asked.y / main.zoomY;
      }
      game.renderer.preRender();
      if (picture.layer !== undefined) {
        picture.paintGround();
        for (const scene of scenes) hideOtherLayers(scene, picture);
      }
      game.scene.render(game.renderer);
      game.renderer.postRender();
    },
  });
}

/**
 * Rendering moves a camera toward its target, and updates what the game reads of its view.
 * @param {Phaser.Cameras.Scene2D.Camera} camera
 * @param {FrameproofPicture} picture
 */
function holdStill(camera, picture) {
  picture.change(camera, "_follow", null);
  picture.change(camera, "scrollX", camera.scrollX);
  picture.change(camera, "scrollY", camera.scrollY);
  picture.change(camera, "midPoint", camera.midPoint.clone());
  picture.change(camera, "worldView", Object.create(camera.worldView));
}

/**
 * @param {Phaser.Scene} scene
 * @param {FrameproofPicture} picture
 */
function hideOtherLayers(scene, picture) {
  /**
   * @param {{ list: Phaser.GameObjects.GameObject[] }} parent
   * @param {string | undefined} inherited
   */
  function hideWithin(parent, inherited) {
    for (const part of parent.list) {
      const name = layerOf.get(part) ?? inherited;
      if (part.type === "Container" || part.type === "Layer") {
        hideWithin(/** @type {Phaser.GameObjects.Container} */ (part), name);
      } else if (name !== picture.layer) {
        picture.change(part, "visible", false);
      }
    }
  }
  hideWithin(scene.children, layerOf.get(scene));
  for (const camera of scene.cameras.cameras) {
    picture.change(camera, "backgroundColor", camera.backgroundColor.clone().transparent());
    picture.change(camera, "transparent", true);
  }
}
