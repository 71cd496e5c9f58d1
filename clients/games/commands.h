#pragma once

#include <string>
#include <vector>

#include "frameproof/v1/suite.pb.h"
#include "server/engine/frames/game.h"

namespace frameproof {

// The ticks that a game's inputs last.
int64_t TicksOfInputs(const pb::Game& game);

// Writes the lines that bring a game to a view and draw it. It keeps track of where the game is,
// and so says only what has changed.
class CommandWriter {
 public:
  explicit CommandWriter(const pb::Game& game);

  void Append(const PictureRequest& request, std::string& out);

 private:
  // The buttons that are held until tick `end`, each after a space.
  struct Held {
    int64_t end;
    std::string buttons;
  };

  bool MustReset(const PictureRequest& request) const;
  void SetVariables(const PictureRequest& request, std::string& out);
  void StepTo(int64_t tick, std::string& out);

  std::vector<Held> inputs_;
  // Unset before the first reset.
  std::optional<uint32_t> seed_;
  int64_t tick_ = 0;
  std::map<std::string, std::string> variables_;
  std::optional<Camera> camera_;
};

}  // namespace frameproof
