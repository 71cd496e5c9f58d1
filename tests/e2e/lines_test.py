"""An error in a scene or a suite names its own line."""

import json
import resource

import pytest
from support import write

FILL = 'ops { fill: "#000000" }'


@pytest.mark.parametrize(
    "text",
    [
        'layers { name: "a"\n space: world # HERE\n\n # A comment.\n }',
        'layers { name: "a"\n bogus # HERE\n\n : 1 }',
        'layers { name: "a"\n name # HERE\n\n : "b" }',
        'layers { name: "a"\n ops { blit { flip_x: maybe # HERE\n\n } } }',
        'layers { name: "a" ops { fill: "#000000"\n rect # HERE\n\n {} } }',
        'layers { name: "a"\n\n name2: # HERE\n 1 }',
        f'layers {{ name: "a"\n {FILL} # HERE\n\n\n',
        'layers { name: "a" ops { rect { x:\n\n "far" # HERE\n } } }',
        'layers [{ name: "a" "b" },\n < name: "c"; ops: [{ rect { x: -1, color: "#000000" } },\n { fill: "nope" } # HERE\n ] >]',
        f'layers {{ name: "a" {FILL}\n ops {{ text {{ text: "{{{{watr}}}} {{tick}}" }} }}\n ops {{ text {{\n text: "{{watr:>3}}" # HERE\n }} }} }}',
        'layers { name: "a" ops { glyphs { grid { width: 9 height: 2 } lines: ["a",\n "{watr}"] # HERE\n } } }',
    ],
)
def test_text_format(either, text):
    write("s.txtpb", "\ufeff" + text)
    write("suite.txtpb", 'cases { name: "c" scene: "s.txtpb" }')
    place = f"s.txtpb:{text[: text.index('HERE')].count(chr(10)) + 1}: "
    assert place in either("render", "s.txtpb", "-o", "f.png", code=2)
    assert place in either("check", code=2)


@pytest.mark.parametrize("name", ["suite.txtpb", "suite.json"])
def test_many_errors_each_get_their_line_in_linear_time(cli, name):
    def seconds(count):
        if name.endswith("json"):
            scene = {"layers": [{"name": "a", "ops": [{"fill": "nope"}]}]}
            cases = [json.dumps({"name": f"c{i:04}", "inlineScene": scene}) for i in range(count)]
            write(name, '{"cases": [' + ",\n".join(cases) + "]}")
        else:
            scene = 'inline_scene { layers { name: "a" ops { fill: "nope" } } }'
            write(name, "".join(f'cases {{ name: "c{i:04}" {scene} }}\n' for i in range(count)))
        before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
        report = cli.json("check", code=2)
        after = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
        places = [test["error"].split(": ")[0] for test in report["cases"]]
        assert places == [f"{name}:{i + 1}" for i in range(count)]
        return after - before

    # Linear is 20 times, and quadratic 400. The floor is above the clock's grain.
    assert 100 * max(seconds(150), 0.02) > seconds(3000)
