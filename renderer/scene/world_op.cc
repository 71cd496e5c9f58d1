#include "renderer/scene/op_compiler.h"
#include "renderer/scene/scene.h"
#include "renderer/world/valley_painter.h"

namespace frameproof {
namespace {

class WorldOp final : public Operation {
 public:
  WorldOp(const ValleyArt& art, ValleyPart part) : art_(art), part_(part) {}

  absl::string_view kind() const override { return "world"; }
  Rect Extent(const FrameState& state) const override {
    return ValleyPainter::ExtentOf(part_, art_, *state.valley);
  }
  Rect Bounds(const FrameState& /*state*/) const override { return kEverywhere; }

  void Draw(FrameState& state, Point origin, Canvas& canvas) const override {
    const auto paint = [&](Point at, Canvas& on) {
      ValleyPainter(art_, *state.valley, state.view.tick, at, on, state.walkers).Draw(part_);
    };
    if (!IsStill(part_)) return paint(origin, canvas);
    state.still_parts[static_cast<size_t>(part_)].Draw(state.view.seed, paint, Extent(state),
                                                       state.view.inputs->indexed != nullptr,
                                                       origin, canvas);
  }

  void AddChanges(const FrameState& before, FrameState& after, Point origin, Size screen,
                  std::vector<Rect>& out) const override {
    if (!IsStill(part_)) Operation::AddChanges(before, after, origin, screen, out);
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
