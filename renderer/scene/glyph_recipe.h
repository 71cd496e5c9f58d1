#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "renderer/onebit/glyph_buffer/glyph_buffer.h"
#include "renderer/scene/op_compiler.h"
#include "renderer/text/text_template.h"

namespace frameproof {

// How to fill a glyph buffer for any view.
class GlyphRecipe {
 public:
  // Adds the sprites' pictures to `images`. Errors carry the field at fault.
  static absl::StatusOr<GlyphRecipe> Read(const pb::GlyphBuffer& message, const CellFont& font,
                                          Images& images, OpContext& context);

  bool depends_on_view() const { return depends_on_view_; }

  // Allocates nothing if `out` has held this recipe's buffer before.
  absl::Status Fill(FrameState& state, FrameState::FilledBuffer& out) const;

 private:
  struct Print {
    TextTemplate words;
    std::vector<size_t> variables;
    Point at;
    Cell style;
  };
  struct FillCells {
    Rect cells;
    Cell cell;
  };
  struct CopyCells {
    Rect cells;
    Point to;
  };
  // Lets the backdrop through the blank cells of its window.
  struct OpenWindow {
    Rect cells;
  };
  using Step = std::variant<Print, FillCells, CopyCells, OpenWindow, GlyphItem>;

  friend class GlyphRecipeReader;

  const CellFont* font_ = nullptr;
  GlyphBuffer blank_;
  std::vector<Step> steps_;
  Rect backdrop_cut_off_;
  bool follows_camera_ = false;
  bool depends_on_view_ = false;
};

}  // namespace frameproof
