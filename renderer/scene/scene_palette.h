#pragma once

#include <bitset>
#include <map>
#include <optional>
#include <utility>

#include "renderer/onebit/shades.h"
#include "renderer/pixels/canvas.h"

namespace frameproof {

// Prepares colours and sheets for drawing, and gathers every colour that can reach the frame. If
// they are few and none is translucent, the scene can be drawn on indices with the same result.
class ScenePalette {
 public:
  // Leaves room for black, white and clear, which checks draw on, and for kSkip.
  static constexpr int kCapacity = Palette::kCapacity - 4;

  // `start` is the colours so far, or nothing if indices are already ruled out.
  ScenePalette(const Shades& shades, const std::optional<Palette>& start)
      : shades_(shades), palette_(start) {}

  const std::optional<Palette>& palette() const { return palette_; }

  // Adds the colour, and returns the paint that draws it on any canvas.
  Paint Mix(Color color, Use use);
  // The same, but in one bit it inverts if its shade says so.
  Paint MixForRectangle(Color color);
  // Notes that some of the frame may be left unpainted.
  void AddClear();
  // For drawing whose colours aren't known in advance.
  void RuleOutIndices() { palette_.reset(); }

  // Indexes `sheet` if that is new, and returns what `tint` does to its indices, or null if there
  // is no need. The table lives as long as this palette.
  const IndexTable* AddSheet(Sheet& sheet, Color tint);

 private:
  Index Add(Color color);

  const Shades& shades_;
  std::optional<Palette> palette_;
  std::map<const Sheet*, std::bitset<Palette::kCapacity>> sheet_indices_;
  std::map<std::pair<const Sheet*, Color>, IndexTable> tints_;
};

}  // namespace frameproof
