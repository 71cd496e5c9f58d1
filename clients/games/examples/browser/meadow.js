// A walk through a meadow. The arrow keys move.
//
// The page's query chooses: phaser=3.70 (else 3.60), renderer=canvas (else WebGL), hud=off, and
// fault=drifting-hud, blinking-hud, seam or jitter.

import { attachPhaser, phaserLayer } from "../../adapters/browser/frameproof.js";

const query = new URLSearchParams(location.search);
const fault = query.get("fault");
const phaser = query.get("phaser") === "3.70" ? "phaser-3.70" : "phaser";
await new Promise((onload, onerror) => {
  const src = `../../node_modules/${phaser}/dist/phaser.min.js`;
  document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
});

const TILE = 16;
const SPEED = 0.045;
const [SKY, GRASS, SOIL, WATER] = [0, 1, 2, 3];

class Meadow extends Phaser.Scene {
  create() {
    const tiles = this.layTiles();
    const crate = this.add.image(100.25, 48, this.paint("crate", [0xc9803a])).setOrigin(0);
    const walker = this.add.image(40, 48, this.paint("walker", [0xd63c4a])).setOrigin(0);
    const panel = this.add.rectangle(0, 0, 160, 12, 0x1a1a33).setOrigin(0).setScrollFactor(0);
    const stamina = this.add.rectangle(4, 4, 60, 4, 0xffcc33).setOrigin(0).setScrollFactor(0);
    phaserLayer("world", ...tiles, crate, walker);
    phaserLayer("hud", panel, stamina);
    if (query.get("hud") === "off") for (const part of [panel, stamina]) part.setAlpha(0);

    const camera = this.cameras.main;
    const keys = this.input.keyboard?.createCursorKeys();
    let [tick, walked] = [0, 0];
    this.events.on("update", (/** @type {number} */ _time, /** @type {number} */ delta) => {
      tick++;
      walked += (Number(keys?.right.isDown) - Number(keys?.left.isDown)) * SPEED * delta;
      walker.x = 40 + Math.floor(walked);
      camera.scrollX = walked;
      stamina.setSize(Math.max(0, 60 - Math.floor(tick / 4)), 4);
      stamina.visible = !(fault === "blinking-hud" && tick % 16 === 10);
    });

    if (fault === "drifting-hud") stamina.setScrollFactor(0.5);
    // These two round the camera in their own way, where the rest of the world takes its floor.
    const ahead = () => Math.round(camera.scrollX) - Math.floor(camera.scrollX);
    this.events.on("prerender", () => {
      if (fault === "jitter") crate.x = 100.25 - ahead();
      if (fault === "seam") tiles[0]?.setX(-8 * TILE - ahead());
    });
  }

  /** Returns the map in two chunks, of which the first ends on screen. */
  layTiles() {
    const atlas = this.paint("tiles", [0x6dbec7, 0x4c9a3f, 0x7a5230, 0x2b4fa8]);
    const surface = () => (Math.random() < 0.2 ? WATER : GRASS);
    const rows = [SKY, SKY, SKY, SKY, SKY, SKY, GRASS, SOIL, SOIL, SOIL];
    return [
      { left: -8, width: 9 },
      { left: 1, width: 40 },
    ].flatMap(({ left, width }) => {
      const data = rows.map((tile) =>
        Array.from({ length: width }, () => (tile === GRASS ? surface() : tile)),
      );
      const map = this.make.tilemap({ data, tileWidth: TILE, tileHeight: TILE });
      return map.createLayer(0, map.addTilesetImage(atlas) ?? [], left * TILE, -2 * TILE) ?? [];
    });
  }

  /**
   * Makes a texture of speckled tiles in a row, and returns its key.
   * @param {string} key
   * @param {number[]} colors
   */
  paint(key, colors) {
    const texture = this.textures.createCanvas(key, TILE * colors.length, TILE);
    for (const [index, color] of colors.entries()) {
      const { red, green, blue } = Phaser.Display.Color.IntegerToColor(color);
      for (let x = index * TILE; x < (index + 1) * TILE; x++) {
        for (let y = 0; y < TILE; y++) {
          const shade = (x * x + y * y * 7 + x * y) % 23 === 3 ? 0.8 : 1;
          texture?.setPixel(x, y, red * shade, green * shade, blue * shade);
        }
      }
    }
    texture?.refresh();
    return key;
  }
}

const game = new Phaser.Game({
  type: query.get("renderer") === "canvas" ? Phaser.CANVAS : Phaser.WEBGL,
  width: 160,
  height: 96,
  pixelArt: true,
  roundPixels: true,
  scene: Meadow,
});
attachPhaser(game);
