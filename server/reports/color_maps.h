#pragma once

#include <map>
#include <set>
#include <span>
#include <string>

#include "frameproof/v1/checks.pb.h"
#include "renderer/scene/proto_geometry.h"

namespace frameproof {

// Changes of colour, each as its colours before and after.
using ColorMap = std::set<std::pair<std::string, std::string>>;

// Finds the changes of colour that run through a run's frames, as when a tile or a palette is
// recoloured. One frame can't show that: it may have only a corner of that tile in view.
class ColorMaps {
 public:
  explicit ColorMaps(std::span<const pb::Difference* const> differences);

  // Whether the cause is one of those changes.
  bool Covers(const pb::Cause& cause) const {
    return mapped_.contains({cause.before(), cause.after()});
  }
  // The map that a difference shows, or shows a part of. It is empty if there is none.
  const ColorMap& Of(const pb::Difference& difference) const {
    return wholes_.at(ShownBy(difference));
  }

 private:
  ColorMap ShownBy(const pb::Difference& difference) const;

  ColorMap mapped_;
  std::map<ColorMap, ColorMap> wholes_;
};

// The rectangle in a message that is known to be in range.
inline Rect RectIn(const pb::Rect& rect) {
  return {rect.x(), rect.y(), rect.width(), rect.height()};
}

// Whether `area` is too much of the difference's frame to be one place in it.
bool IsWide(const Rect& area, const pb::Difference& difference);

}  // namespace frameproof
