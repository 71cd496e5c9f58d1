#include "clients/games/commands.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"

namespace frameproof {
namespace {

std::string PercentEncoded(absl::string_view text) {
  std::string encoded;
  for (const char c : text) {
    if (absl::ascii_isalnum(c) || absl::StrContains("-._~", c)) {
      encoded += c;
    } else {
      absl::StrAppendFormat(&encoded, "%%%02X", static_cast<uint8_t>(c));
    }
  }
  return encoded;
}

}  // namespace

int64_t TicksOfInputs(const pb::Game& game) {
  int64_t ticks = 0;
  for (const pb::Game::Input& input : game.inputs()) ticks += input.ticks();
  return ticks;
}

CommandWriter::CommandWriter(const pb::Game& game) {
  int64_t end = 0;
  for (const pb::Game::Input& input : game.inputs()) {
    Held& held = inputs_.emplace_back(Held{end += input.ticks()});
    for (const std::string& button : input.buttons()) absl::StrAppend(&held.buttons, " ", button);
  }
  inputs_.push_back({INT64_MAX});
}

// Only a reset takes a game back in time, or gives a variable its own value again.
bool CommandWriter::MustReset(const PictureRequest& request) const {
  const auto is_dropped = [&](const auto& variable) {
    return !request.variables.contains(variable.first);
  };
  return request.afresh || seed_ != request.seed || request.tick < tick_ ||
         std::ranges::any_of(variables_, is_dropped);
}

void CommandWriter::SetVariables(const PictureRequest& request, std::string& out) {
  for (const auto& [name, value] : request.variables) {
    const auto [known, is_new] = variables_.try_emplace(name, value);
    if (!is_new && std::exchange(known->second, value) == value) continue;
    absl::StrAppend(&out, "set ", PercentEncoded(name), " ", PercentEncoded(value), "\n");
  }
}

void CommandWriter::StepTo(int64_t tick, std::string& out) {
  while (tick_ < tick) {
    const Held& held = *std::ranges::upper_bound(inputs_, tick_, {}, &Held::end);
    const int64_t count = std::min(held.end, tick) - tick_;
    absl::StrAppend(&out, "step ", count, held.buttons, "\n");
    tick_ += count;
  }
}

void CommandWriter::Append(const PictureRequest& request, std::string& out) {
  if (MustReset(request)) {
    absl::StrAppend(&out, "reset ", request.seed, "\n");
    seed_ = request.seed;
    tick_ = 0;
    variables_.clear();
    camera_.reset();
  }
  SetVariables(request, out);
  if (request.tick > tick_) {
    StepTo(request.tick, out);
    // The game may have changed them as it ran.
    variables_.clear();
    SetVariables(request, out);
  }
  if (std::exchange(camera_, request.camera) != request.camera) {
    absl::StrAppend(&out, "camera ",
                    camera_ ? Decimal(camera_->x) + " " + Decimal(camera_->y) : "own", "\n");
  }
  if (!request.layer) return absl::StrAppend(&out, "draw\n");
  absl::StrAppend(&out, "draw ", *request.layer,
                  request.ground == kBlack ? " black\n" : " white\n");
}

}  // namespace frameproof
