"""A small game that speaks the live protocol. Its arguments name the faults that it has."""

import itertools
import math
import os
import random
import socket
import subprocess
import sys
import time
from urllib.parse import unquote

from PIL import Image, ImageDraw

SIZE = (96, 48)
FAULTS = set(sys.argv[1:])
SPEED = 0.1 if "creeps" in FAULTS else 0.75
DRAWS = itertools.count()
ROUND = {"round": lambda x: math.floor(x + 0.5), "ceil": math.ceil}.get(
    next(iter(FAULTS & {"round", "ceil"}), ""), math.floor
)


class Game:
    def __init__(self, seed):
        self.seed, self.tick, self.hero, self.camera = seed, 0, 0.0, None
        self.variables = {"label": "ok"}

    def step(self, buttons):
        self.tick += 1
        self.hero += SPEED * ("right" in buttons)

    def view(self):
        x, y = self.camera or (self.hero, self.hero / 4 if "sinks" in FAULTS else 0)
        return (min(x, 5) if "clamps" in FAULTS else x), (0 if "level" in FAULTS else y)

    def world(self, draw):
        x, y = (0, 0) if "ignores-camera" in FAULTS else self.view()
        y = 0 if "ignores-y" in FAULTS else y
        left, top = ROUND(x) // 2 * 2 if "snaps" in FAULTS else ROUND(x), ROUND(y)
        draw.rectangle([0, 0, *SIZE], fill=(20, 20, 60))
        for tile in range(left // 16, left // 16 + 8):
            width = 14 if "seam" in FAULTS and x % 1 == 0.5 else 15
            box = [16 * tile - left, 28 - top, 16 * tile - left + width, 60 - top]
            draw.rectangle(box, fill=(40, 90 + (tile + self.seed) * 37 % 120, 40))
        if "bars" in FAULTS:
            for bar in range(-left % 8 - 8, SIZE[0], 8):
                draw.rectangle([bar, 28, bar + 3, SIZE[1]], fill="white")
        at = math.floor(50.25 - x) if "jitter" in FAULTS else 50 - left
        draw.rectangle([at, 14 - top, at + 9, 23 - top], fill="orange")
        draw.rectangle([at + 2, 16 - top, at + 4, 19 - top], fill="black")

    def hud(self, draw):
        if "vanishes" in FAULTS and len(self.variables["label"]) > 9:
            return
        if "vanishes" in FAULTS:
            draw.rectangle([2, 9, 2 + len(self.variables.get("title", "")), 10], fill="white")
        if "sprite" in FAULTS:
            x = self.view()[0]
            at = math.floor(70.25 - x) if "apart" in FAULTS else 70 - ROUND(x)
            draw.rectangle([at, 2, at + 5, 7], fill="white")
            return
        if "blinks" in FAULTS and self.tick == 7:
            return
        left = 2 - (int(self.view()[0]) // 4 if "drifts" in FAULTS else 0)
        length = 3 * len(self.variables["label"])
        starts = {"right-aligned": 40 - length, "far-right": 70, "clipped": 40 - length // 2}
        for start in (starts[place] for place in FAULTS & set(starts)):
            for at, letter in enumerate(self.variables["label"]):
                is_clipped = "clipped" in FAULTS and start + 3 * at >= 55
                if letter not in " \u200b" and not is_clipped:
                    top = 3 if letter == "0" and "clipped" in FAULTS else 2
                    draw.rectangle([start + 3 * at, top, start + 3 * at + 1, 4], fill="white")
            return
        draw.rectangle([left, 2, left + length, 4], fill="white")
        draw.rectangle([left, 6, left + 40 - self.tick % 40, 7], fill="red")
        if "counts-draws" in FAULTS and self.tick > 0:
            draw.point([90, 1], fill=(next(DRAWS) % 256, 0, 0))
        if "flaky" in FAULTS or ("flaky-once" in FAULTS and self.tick == 2):
            draw.point([90, 1], fill=(random.randrange(256), random.randrange(256), 1))

    def glass(self, draw, alone):
        draw.rectangle([60, 2, 80, 10], fill=(0, 0, 0, 128))
        if "smudged" in FAULTS and not alone and self.view()[0] == 9:
            draw.point([70, 6], fill=(90, 90, 90))

    def draw(self, layer, ground):
        image = Image.new("RGB", SIZE, ground)
        for number, paint in enumerate([self.world, self.hud]):
            if layer in (None, number):
                paint(ImageDraw.Draw(image))
        if "glass" in FAULTS and layer != 0:
            self.glass(ImageDraw.Draw(image, "RGBA"), alone=layer == 1)
        return image


def misbehave(out):
    print("the last words", flush=True)
    if "crashes" in FAULTS:
        os.abort()
    if "hangs" in FAULTS:
        child = subprocess.Popen(["sleep", "100"], start_new_session=True)
        with open("pids", "w") as pids:
            print(os.getpid(), child.pid, file=pids)
        time.sleep(100)
    out.write(b"error out of sprites\n" if "complains" in FAULTS else b"\x00\xffrubbish\n")


def serve():
    host, port = os.environ["FRAMEPROOF_GAME"].split(":")
    connection = socket.create_connection((host, int(port)))
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    out = connection.makefile("wb")
    key = os.environ["FRAMEPROOF_GAME_KEY"]
    out.write(f"frameproof 1 {key}\nlayer world\nlayer hud\nready\n".encode())
    out.flush()
    with open(f"log-{os.getpid()}" if "logs" in FAULTS else os.devnull, "w", 1) as log:
        for line in connection.makefile("r"):
            log.write(line)
            word, *rest = line.rstrip("\n").split(" ")
            if word == "reset":
                game = Game(int(rest[0]))
            elif word == "step":
                for _ in range(int(rest[0])):
                    game.step(rest[1:])
            elif word == "set" and "deaf" not in FAULTS:
                game.variables[unquote(rest[0])] = unquote(rest[1])
            elif word == "camera":
                game.camera = None if rest == ["own"] else tuple(map(float, rest))
            elif word == "draw":
                if FAULTS & {"crashes", "hangs", "complains", "babbles"} and game.tick == 1:
                    misbehave(out)
                image = game.draw(int(rest[0]), rest[1]) if rest else game.draw(None, "black")
                height = SIZE[1] - ("lies" in FAULTS)
                form = "bits" if "one-bit" in FAULTS else "rgb"
                if form == "bits":
                    image = image.convert("1", dither=Image.Dither.NONE)
                x, y = game.view()
                out.write(f"pixels {SIZE[0]} {height} {form} {x} {y}\n".encode())
                out.write(image.tobytes())
                out.flush()


serve()
