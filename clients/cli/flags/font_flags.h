#pragma once

#include <optional>
#include "clients/cli/flags/command.h"
#include "frameproof/v1/scene.pb.h"
#include "renderer/scene/proto_geometry.h"

namespace frameproof {

// A font's file, or a built-in one's name, and how to read it.
struct FontFlags {
  std::string font;
  std::string cell;
  std::optional<int32_t> first;
  std::string key;
  int32_t size = 0;
  std::string image;
  bool proportional = false;
  bool inked_space = false;
};

// Declares all but `font`.
void AddFontFlags(Command command, FontFlags& flags);

// Returns the name by which texts know the font. Unless it is built in, it is added to `fonts`.
absl::StatusOr<std::string> AddFont(const FontFlags& flags,
                                    google::protobuf::RepeatedPtrField<pb::Font>& fonts);

}  // namespace frameproof
