#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "renderer/pixels/canvas.h"
#include "renderer/scene/view.h"
#include "renderer/text/text_painter.h"
#include "renderer/world/valley.h"

namespace frameproof {

// The view being drawn, and the working memory of the thread that draws it.
struct FrameState {
  // A text whose words depend on the view.
  struct FilledText {
    std::string words;
    TextLayout layout;
    bool laid_out = false;
  };

  View view;
  std::shared_ptr<const Valley> valley;
  // The text of each of the scene's variables.
  std::vector<std::string> values;
  std::vector<FilledText> texts;
  int64_t text_bytes = 0;
  std::vector<char32_t> missing_characters;

  std::string filling;
  TextPainter text_painter;
  std::vector<Valley::Stride> walkers;
};

// One compiled drawing operation. It is immutable, so any number of threads may draw it.
class Operation {
 public:
  virtual ~Operation() = default;

  // Its field's name in the schema.
  virtual absl::string_view kind() const = 0;

  // Called once for each view, before the methods below, if needs_preparing().
  virtual bool needs_preparing() const { return false; }
  virtual absl::Status Prepare(FrameState& /*state*/) const { return absl::OkStatus(); }

  // In the layer's coordinates: around every pixel that it may write, and the room that it takes.
  virtual Rect Extent(const FrameState& state) const = 0;
  virtual Rect Bounds(const FrameState& state) const { return Extent(state); }

  // The layer's point (0, 0) is at `origin` on the canvas.
  virtual void Draw(FrameState& state, Point origin, Canvas& canvas) const = 0;
  // Appends the glyphs that it draws.
  virtual void ListGlyphs(const FrameState& /*state*/, Point /*origin*/,
                          std::vector<ShownGlyph>& /*out*/) const {}
};

using OperationPtr = std::unique_ptr<const Operation>;

struct Layer {
  std::string name;
  // Zero in screen space.
  Parallax parallax;
  std::optional<Rect> box;
  std::vector<OperationPtr> ops;
};

}  // namespace frameproof
