import dialogue from "goldens/one-bit/dialogue.txtpb";
import map from "goldens/one-bit/map.txtpb";
import patterns from "goldens/one-bit/patterns.txtpb";
import drifting from "goldens/readout/drifting.txtpb";
import readout from "goldens/readout/scene.txtpb";
import bounce from "goldens/sprites/bounce.txtpb";

export interface Example {
  id: string;
  title: string;
  text: string;
  oneBit?: boolean;
  /** The layer that it claims the camera leaves alone, if it makes that claim. */
  fixed?: string;
}

export const VALLEY: Example = {
  id: "valley",
  title: "The seeded valley",
  text: `# The seeded valley. Edit this, or
# drop in a scene or a Tiled map,
# with its pictures and fonts.

world {
  # cells { width: 20 height: 9 }
  # walkers { x: 3 y: 4 }
}
`,
};

export const EXAMPLES: Example[] = [
  VALLEY,
  { id: "readout", title: "A fixed readout", text: readout, fixed: "readout" },
  { id: "drifting", title: "A readout with a bug", text: drifting, fixed: "readout" },
  { id: "bounce", title: "A hundred sprites", text: bounce },
  { id: "dialogue", title: "One bit: dialogue", text: dialogue, oneBit: true },
  { id: "map", title: "One bit: sea chart", text: map, oneBit: true },
  { id: "patterns", title: "One bit: patterns", text: patterns, oneBit: true },
];
