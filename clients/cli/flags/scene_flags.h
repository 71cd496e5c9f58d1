#pragma once

#include <string>
#include <vector>
#include "clients/cli/flags/common_flags.h"

namespace frameproof {

// What `render` and `pan` share. Each declares `stamps` and `output` itself, with its own help.
struct SceneFlags : CommonFlags {
  std::string scene;
  // If it is given, `scene` is a suite, and this is the name of a case with a game.
  std::string game_case;
  uint32_t seed = 0;
  int32_t tick = 0;
  std::vector<std::string> variables;
  std::vector<std::string> texts;
  std::string target;
  std::string size;
  std::string cells;
  std::vector<std::string> shrubs;
  std::vector<std::string> walkers;
  std::vector<std::string> stamps;
  std::string output;
  int32_t scale = 1;
  bool watch = false;
};

void AddSceneFlags(Command command, SceneFlags& flags);

}  // namespace frameproof
