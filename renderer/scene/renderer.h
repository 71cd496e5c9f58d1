#pragma once

#include <functional>
#include <optional>
#include <span>

#include "absl/status/status.h"
#include "renderer/onebit/one_bit_canvas.h"
#include "renderer/pixels/color_canvas.h"
#include "renderer/pixels/image.h"
#include "renderer/scene/scene.h"

namespace frameproof {

// Draws views of a scene, which it borrows. It keeps working memory, so that once it has drawn a
// few frames it allocates no more; each thread needs its own. Layers are numbered in drawing
// order, and the last is the view's text.
class Renderer {
 public:
  // Gives the scene's world for a seed. It lets threads share large worlds.
  using ValleySource = std::function<std::shared_ptr<const Valley>(uint32_t seed)>;

  explicit Renderer(const Scene& scene, ValleySource valleys = nullptr);

  // Must succeed before the methods below are used. The view's inputs must outlive their use.
  absl::Status SetView(const View& view);

  int layer_count() const { return static_cast<int>(scene_.layers().size()) + 1; }
  const Layer& layer(int index) const;

  void Draw(Image& out);
  // Draws the frame, calling on_phase(layer, phase) as each phase ends. Clearing the frame is layer
  // -1, and whatever a layer draws outside glyph buffers is its phase "ops".
  void Draw(Image& out, const std::function<void(int layer, absl::string_view phase)>& on_phase);
  // Gives the same frame as Draw. `earlier` is another renderer of this scene, still set to the
  // view that it drew as `earlier_frame`. In one bit, this copies that frame and redraws only the
  // areas that may differ. Returns the areas drawn, borrowed until the next call.
  std::span<const Rect> DrawChanged(const Renderer& earlier, const Image& earlier_frame,
                                    Image& out);
  // Sets only the frame's pixels within `area`.
  void DrawPart(const Rect& area, Image& out);
  // Draws the frame with one layer left out.
  void DrawWithout(int layer, Image& out);
  // Changes the view's target alone.
  void set_target(Target target) { state_.view.target = target; }
  // Draws one layer over `ground`, which is black, white or clear. `out` is the size of the frame,
  // but only its pixels within `area` are set.
  void DrawAlone(int layer, const Rect& area, Color ground, Image& out);
  // The same for one of its operations.
  void DrawAlone(int layer, int op, const Rect& area, Color ground, Image& out);

  // In screen coordinates, clipped to the screen. An Extent holds every pixel that the layer or the
  // operation may write. A Box is the one that the layer declares, or else its operations' bounds.
  Rect Extent(int layer) const;
  Rect Extent(int layer, int op) const;
  Rect Box(int layer) const;

  // Appends the glyphs that an operation draws, on screen or not.
  void ListGlyphs(int layer, int op, std::vector<ShownGlyph>& out) const;

  void MeasureTexts(int layer, std::vector<TextMeasure>& out) const;

  struct Writer {
    int layer;
    int op;
  };
  // The last operation to write a pixel, if any does.
  std::optional<Writer> WriterOf(Point pixel);

  // The view's characters that no font has, sorted and without repeats.
  std::span<const char32_t> missing_characters() const { return state_.missing_characters; }

 private:
  // An operation in one view, placed on the screen.
  struct PlacedOp {
    const Operation* op;
    Point origin;
    Rect extent;
  };

  // Makes `out` a frame, paints `area` with `ground` if there is one, and clips to it. Without
  // a ground, the first thing drawn must cover the area.
  Canvas& Begin(const Rect& area, std::optional<Color> ground, bool whole, Image& out);
  Canvas& BeginLayers(const Rect& area, int left_out, Image& out);
  void DrawLayers(const Rect& area, int left_out, Image& out);
  void DrawInBands(const Rect& area, int left_out, Image& out);
  void DrawLayer(int index, Canvas& canvas);
  void DrawOp(const PlacedOp& placed, Canvas& canvas);
  template <typename Visit>
  void ForVisibleOps(int index, const Rect& area, Visit visit);
  bool FirstOpCovers(const Rect& area) const;
  Point OriginOf(const Layer& layer) const { return -layer.parallax.Offset(state_.view.camera); }

  const Scene& scene_;
  ValleySource valleys_;
  FrameState state_;
  std::vector<Rect> changes_;
  std::vector<PlacedOp> placed_;
  // A column for each of placed_, and a row for each band.
  Bitmap touching_;
  ColorCanvas<Index> index_canvas_;
  ColorCanvas<Color> color_canvas_;
  OneBitCanvas one_bit_canvas_;
};

}  // namespace frameproof
