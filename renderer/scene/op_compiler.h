#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "frameproof/v1/scene.pb.h"
#include "renderer/scene/assets.h"
#include "renderer/scene/operation.h"
#include "renderer/scene/scene_palette.h"
#include "renderer/scene/variables.h"

// Turns the schema's operations into Operations, which borrow from the context's members. Errors
// carry the field at fault.
namespace frameproof {

struct OpContext {
  // The paint for a colour's name or hex digits. An error blames `field`.
  absl::StatusOr<Paint> Mix(absl::string_view field, const std::string& color, Use use) const {
    ASSIGN_OR_RETURN(const Color found, AtField(field, assets.FindColor(color)));
    return paints.Mix(found, use);
  }

  const Assets& assets;
  ScenePalette& paints;
  // Null for a view's text, which is no template and can't change the scene.
  Variables* variables = nullptr;
  // How many texts and glyph buffers depend on the view. Each takes the next slot in FrameState.
  size_t filled_texts = 0;
  size_t filled_buffers = 0;
  // Spent against limits::kGlyphCells. A step counts as one cell, and so do 64 pixels of a picture.
  int64_t cells = 0;
  // Animation frames, spent against limits::kPoses.
  int64_t poses = 0;
  std::map<const Font*, std::shared_ptr<const CellFont>> cell_fonts;
  int64_t text_bytes = 0;
};

using Compiled = absl::StatusOr<OperationPtr>;

// These two take no message, so the caller adds the field to their errors.
Compiled CompileFill(const std::string& color, OpContext& context);
Compiled CompileWorldPart(pb::Op::WorldPart part, OpContext& context);

Compiled Compile(const pb::Rectangle& rectangle, OpContext& context);
Compiled Compile(const pb::Line& line, OpContext& context);
Compiled Compile(const pb::Disc& disc, OpContext& context);
Compiled Compile(const pb::Blit& blit, OpContext& context);
Compiled Compile(const pb::Text& text, OpContext& context);
Compiled Compile(const pb::GlyphBuffer& buffer, OpContext& context);

// Expands a layer that names a map into a layer for each of the map's. With a `canvas`, parallax is
// reckoned from its centre, as in Tiled; without one, the map's bounds start at (0, 0).
absl::StatusOr<std::vector<Layer>> CompileMapLayers(const pb::Layer& message,
                                                    std::optional<Size> canvas, OpContext& context);

// Counts text against the limit for one frame.
absl::Status SpendText(int64_t bytes, int64_t& spent);

// An operation that is the same in every view: draw(origin, canvas) stays within `extent`.
template <typename DrawFunction>
OperationPtr FixedOp(absl::string_view kind, const Rect& extent, DrawFunction draw) {
  class Fixed final : public Operation {
   public:
    Fixed(absl::string_view kind, const Rect& extent, DrawFunction draw)
        : kind_(kind), extent_(extent), draw_(std::move(draw)) {}

    absl::string_view kind() const override { return kind_; }
    Rect Extent(const FrameState& /*state*/) const override { return extent_; }
    void Draw(FrameState& /*state*/, Point origin, Canvas& canvas) const override {
      draw_(origin, canvas);
    }
    void AddChanges(const FrameState& /*before*/, FrameState& /*after*/, Point /*origin*/,
                    Size /*screen*/, std::vector<Rect>& /*out*/) const override {}

   private:
    absl::string_view kind_;
    Rect extent_;
    DrawFunction draw_;
  };
  return std::make_unique<Fixed>(kind, extent, std::move(draw));
}

}  // namespace frameproof
