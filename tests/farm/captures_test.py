"""Large captures pass through a daemon in memory that doesn't grow with their frames."""

import json
import random
from pathlib import Path

import support
from PIL import Image
from support import chunk, memory_mib, write

HD = (1920, 1080)
STILL = 'capture: "manifest.json" claims { pan_invariance { layers: "hud0" } }'


def capture(layers_at, frames, distinct=2):
    """layers_at(camera) gives the layers' pictures. Frames take `distinct` cameras in turn."""
    entries = []
    for camera in range(distinct):
        full = Image.new("RGBA", HD)
        entries.append({"file": f"{camera}.png", "camera": {"x": camera}, "layers": []})
        for number, layer in enumerate(layers_at(camera)):
            file = f"{camera}-{number}.png"
            layer.save(file, compress_level=1)
            full.alpha_composite(layer)
            entries[-1]["layers"].append({"name": f"hud{number - 1}", "image": file})
        full.save(f"{camera}.png", compress_level=1)
    listed = [entries[i % distinct] | {"name": str(i)} for i in range(frames)]
    write("manifest.json", json.dumps({"frames": listed}))
    return listed


def patch(box, color):
    image = Image.new("RGBA", HD)
    image.paste(color, box)
    return image


def world(camera):
    return Image.alpha_composite(
        Image.new("RGBA", HD, "navy"), patch((camera, 900, 99, 999), "red")
    )


def test_600_hd_frames_of_eight_layers_pass_in_1_gib():
    huds = [patch((9, 20 * row, 300, 20 * row + 12), "white") for row in range(7)]
    capture(lambda camera: [world(camera), *huds], frames=600)
    with support.daemon("--threads", 8, "--memory-mib", 1024) as daemon:
        assert support.Cli(daemon.address).claim(STILL, code=0)["figures"]["examined"] == "599"
        assert memory_mib(daemon, "VmHWM") < 1024


def test_layers_that_grow_to_the_whole_frame_take_fewer_workers():
    def layers_at(camera):
        far = (HD[0] - 1, HD[1] - 1, *HD)
        dots = [patch((row, 50, row + 1, 51), "white") for row in range(4)]
        wide = [Image.alpha_composite(dot, patch(far, "red")) for dot in dots]
        return [world(camera), patch((0, 0, 9, 9), "white"), *(wide if camera > 0 else dots)]

    listed = capture(layers_at, frames=3, distinct=3)
    frames = [listed[0], *(listed[1 + i % 2] | {"name": f"later{i}"} for i in range(24))]
    write("manifest.json", json.dumps({"frames": frames}))
    with support.daemon("--threads", 8, "--memory-mib", 512) as daemon:
        assert support.Cli(daemon.address).claim(STILL, code=0)["figures"]["examined"] == "24"


def test_files_many_times_the_daemons_memory_are_streamed():
    chance = random.Random(1)
    frames = []
    for camera in range(160):
        Image.new("RGB", (8, 8), (camera, 0, 0)).save("plain.png")
        plain = Path("plain.png").read_bytes()
        padding = chunk(b"paDd", chance.randbytes(16) + bytes(4 << 20))
        write(f"{camera}.png", plain[:-12] + padding + plain[-12:])
        frames.append({"file": f"{camera}.png", "camera": {"x": camera}})
    write("manifest.json", json.dumps({"frames": frames}))
    case = 'capture: "manifest.json" claims { regions { must_change { width: 8 height: 8 } } }'
    with support.daemon("--threads", 8, "--memory-mib", 256) as daemon:
        assert support.Cli(daemon.address).claim(case, code=0)["figures"]["examined"] == "159"
        assert memory_mib(daemon, "VmHWM") < 256
    for frame in frames:
        Path(frame["file"]).unlink()
