#pragma once

#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "renderer/pixels/image.h"
#include "server/checks/camera.h"

namespace frameproof {

// Reads what a game sends, as docs/live-games.md defines it. It trusts none of it.
class AnswerReader {
 public:
  // Fills the start of a buffer with at least one byte, and returns how many.
  using Read = std::function<absl::StatusOr<size_t>(char* buffer, size_t size)>;

  explicit AnswerReader(Read read) : read_(std::move(read)) {}

  // Returns the game's layers.
  absl::StatusOr<std::vector<std::string>> ReadGreeting(absl::string_view key);
  // Returns the camera that the game used. With `opaque`, any alpha is taken for padding.
  absl::StatusOr<Camera> ReadPicture(bool opaque, Image& out);

 private:
  absl::StatusOr<std::string> ReadLine();
  absl::Status ReadBytes(void* out, size_t size);

  Read read_;
  // Bytes that have been read, and not yet used.
  std::string unread_;
  std::vector<uint8_t> packed_;
};

}  // namespace frameproof
