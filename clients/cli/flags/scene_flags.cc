#include "clients/cli/flags/scene_flags.h"

namespace frameproof {

void AddSceneFlags(Command command, SceneFlags& flags) {
  AddCommonFlags(command, flags);
  command.Option("scene", flags.scene, "FILE",
                 "A .txtpb or .json scene, or a Tiled map. Without one, the seeded valley");
  command
      .Option("--case", flags.game_case, "NAME", "Take FILE for a suite, and run this case's game")
      .Needs("scene");
  command.Option("--seed", flags.seed, "N", "The world's seed");
  command.Option("--tick", flags.tick, "N", "The moment to draw");
  command.Option("--var", flags.variables, "NAME=VALUE", "Set a variable of the scene's text")
      .Utf8();
  command.Option("--text", flags.texts, "X,Y:STRING", "Draw text on top").Utf8();
  command.Option("--target", flags.target, "", "Colour by default, or one-bit for a .bin file")
      .OneOf({"color", "one-bit"});
  command.Option("--size", flags.size, "WxH", "Use this canvas");
  command.Option("--cells", flags.cells, "WxH", "The size of the seeded world");
  command.Option("--shrub", flags.shrubs, "X,Y", "Spawn a shrub at this cell");
  command.Option("--walker", flags.walkers, "X,Y", "Spawn a walker at this cell");
  command.Option("--scale", flags.scale, "N", "Enlarge pictures for viewing").RangeInHelp(1, 64);
  command.Switch("--watch", flags.watch, "Run again whenever the scene or an asset is saved");
}

}  // namespace frameproof
