#include "renderer/scene/op_compiler.h"
#include "renderer/world/valley_painter.h"

namespace frameproof {
namespace {

class WorldOp final : public Operation {
 public:
  WorldOp(const ValleyArt& art, ValleyPart part) : art_(art), part_(part) {}

  absl::string_view kind() const override { return "world"; }
  Rect Extent(const FrameState& /*state*/) const override { return kEverywhere; }
  void Draw(FrameState& state, Point origin, Canvas& canvas) const override {
    ValleyPainter(art_, *state.valley, state.view.tick, origin, canvas, state.walkers).Draw(part_);
  }

 private:
  const ValleyArt& art_;
  ValleyPart part_;
};

}  // namespace

Compiled CompileWorldPart(pb::Op::WorldPart part, OpContext& context) {
  if (!context.assets.valley_art) return Invalid("the scene has no `world` to draw");
  if (part < pb::Op::SKY || part > pb::Op::CREATURES) {
    return Invalid("choose SKY, MOUNTAINS, TERRAIN, WATER or CREATURES");
  }
  context.paints.AddSheet(context.assets.valley_art->sheet, kWhite);
  return std::make_unique<WorldOp>(*context.assets.valley_art,
                                   static_cast<ValleyPart>(part - pb::Op::SKY));
}

}  // namespace frameproof
