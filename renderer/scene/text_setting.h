#pragma once

#include <vector>

#include "renderer/scene/op_compiler.h"

namespace frameproof {

// Everything about a text but its words.
struct TextSetting {
  Point at;
  Size box;
  std::vector<const Font*> fonts;
  LayoutOptions options;
  TextStyle style;
};

// Errors carry the field at fault.
absl::StatusOr<TextSetting> ReadTextSetting(const pb::Text& text, OpContext& context);

}  // namespace frameproof
