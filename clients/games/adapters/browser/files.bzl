"""The files of the npm package."""

PACKAGE_FILES = [
    "frameproof.d.ts",
    "frameproof.js",
    "package.json",
    "runner/chromium.js",
    "runner/clock.js",
    "runner/driver.js",
    "runner/files.js",
    "runner/game.js",
    "runner/loading.js",
    "runner/main.js",
    "runner/page.d.ts",
]
