#pragma once

#include <functional>
#include <string>
#include "clients/cli/flags/scene_flags.h"

namespace frameproof {

// Runs a command; and with --watch, again whenever its scene, an asset or `other_file` is saved.
Outcome RunWatching(const SceneFlags& flags, const std::string& other_file,
                    const std::function<Outcome()>& run);

}  // namespace frameproof
