#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "renderer/onebit/glyph_buffer/dirty_tiles.h"
#include "renderer/onebit/glyph_buffer/glyph_buffer_painter.h"
#include "renderer/pixels/canvas.h"
#include "renderer/pixels/drawing_cache.h"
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

  // A glyph buffer filled for the view, with the pixels that each step of its recipe wrote.
  struct FilledBuffer {
    struct Written {
      Rect area;
      bool is_text = false;
      bool has_fields = false;
    };

    std::optional<GlyphBuffer> buffer;
    std::vector<Written> written;
    // Around the texts that don't fit its grid, and the window of a backdrop that has any.
    Rect cut_off;
  };

  View view;
  std::shared_ptr<const Valley> valley;
  // The text of each of the scene's variables.
  std::vector<std::string> values;
  std::vector<FilledText> texts;
  std::vector<FilledBuffer> buffers;
  int64_t text_bytes = 0;
  std::vector<char32_t> missing_characters;

  std::string filling;
  TextPainter text_painter;
  std::vector<Valley::Stride> walkers;
  // For the parts of the valley that are still, in their order.
  std::array<DrawingCache, 3> still_parts;
  // Large, so made only for scenes with glyph buffers.
  std::unique_ptr<GlyphBufferPainter> glyph_painter;
  DirtyTiles dirty_tiles;
  // If set, hears when each phase of a glyph buffer ends.
  std::function<void(Phase)> on_phase;
};

// The room that one text takes, on screen.
struct TextMeasure {
  int op = 0;
  // `bounds` is the widest line by the number of lines. `glyphs` also holds ink that sticks out of
  // that, and `extent` also holds the effects.
  Rect bounds;
  Rect glyphs;
  Rect extent;
  // Where its glyphs go at any tick.
  Rect reach;
  // The box that it is aligned in. A side that the text leaves unset is endless.
  Rect box;
  // Its layer's declared box, and for a layer in screen space, the screen.
  Rect room;
  Coord lines = 0;
  bool wraps = false;
  // In a glyph buffer, where a later step writes over a text that depends on the view.
  Rect overwritten;
  // In a glyph buffer, around the texts that lose characters beyond a grid.
  Rect cut_off;
  std::vector<char32_t> missing;
};

// One compiled drawing operation. It is immutable, so any number of threads may draw it.
class Operation {
 public:
  virtual ~Operation() = default;

  // The name of its field in the schema's Op, such as "blit".
  virtual absl::string_view kind() const = 0;

  // Called once for each view, before the methods below, if needs_preparing().
  virtual bool needs_preparing() const { return false; }
  virtual absl::Status Prepare(FrameState& /*state*/) const { return absl::OkStatus(); }

  // In the layer's coordinates. Extent holds every pixel that it may write. Bounds is the room that
  // it takes, which counts towards its layer's box.
  virtual Rect Extent(const FrameState& state) const = 0;
  virtual Rect Bounds(const FrameState& state) const { return Extent(state); }
  // An area that it paints opaque in every view, so that nothing need be drawn beneath. A smaller
  // area is always safe.
  virtual Rect Cover() const { return {}; }

  // The layer's point (0, 0) is at `origin` on the canvas.
  virtual void Draw(FrameState& state, Point origin, Canvas& canvas) const = 0;
  // Appends the glyphs that it draws.
  virtual void ListGlyphs(const FrameState& /*state*/, Point /*origin*/,
                          std::vector<ShownGlyph>& /*out*/) const {}
  virtual void MeasureTexts(const FrameState& /*state*/, Point /*origin*/,
                            std::vector<TextMeasure>& /*out*/) const {}

  // Appends the parts of a screen that it may draw differently in two views with one camera and
  // seed. By default, wherever it is in either, if the tick differs.
  virtual void AddChanges(const FrameState& before, FrameState& after, Point origin,
                          Size /*screen*/, std::vector<Rect>& out) const {
    if (before.view.tick != after.view.tick)
      out.push_back(Union(Extent(before), Extent(after)) + origin);
  }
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
