#include "renderer/scene/renderer.h"

#include <algorithm>
#include <bit>

#include "renderer/base/stop.h"

namespace frameproof {
namespace {

constexpr int kNoLayer = -1;
constexpr absl::string_view kPhaseNames[] = {"ground", "backdrop", "backgrounds", "under",
                                             "edges",  "glyphs",   "over",        "invert"};
// Past this many parts, drawing the whole frame is quicker.
constexpr size_t kMostChanges = 64;
// A large frame is drawn a band at a time, so that each stays in the cache for all its operations.
constexpr Coord kBandBytes = 256 << 10;

}  // namespace

Renderer::Renderer(const Scene& scene, ValleySource valleys)
    : scene_(scene), valleys_(std::move(valleys)) {
  state_.texts.resize(scene.filled_text_count());
  state_.buffers.resize(scene.filled_buffer_count());
}

const Layer& Renderer::layer(int index) const {
  return index + 1 < layer_count() ? scene_.layers()[index] : state_.view.inputs->text;
}

absl::Status Renderer::SetView(const View& view) {
  state_.view = view;
  const std::optional<ValleyPlan>& plan = scene_.assets().valley_plan;
  if (plan && (!state_.valley || state_.valley->seed() != view.seed)) {
    state_.valley = valleys_ ? valleys_(view.seed) : std::make_shared<Valley>(*plan, view.seed);
  }
  scene_.variables().Evaluate(view.inputs->values, state_);

  std::vector<char32_t>& missing = state_.missing_characters;
  missing.clear();
  state_.text_bytes = 0;
  for (const Operation* op : scene_.ops_to_prepare()) RETURN_IF_ERROR(op->Prepare(state_));
  for (const OperationPtr& op : view.inputs->text.ops) RETURN_IF_ERROR(op->Prepare(state_));
  std::ranges::sort(missing);
  missing.erase(std::unique(missing.begin(), missing.end()), missing.end());
  return absl::OkStatus();
}

Canvas& Renderer::Begin(const Rect& area, std::optional<Color> ground, bool whole, Image& out) {
  const IndexedColors* indexed = state_.view.inputs->indexed.get();
  if (state_.view.target == Target::kOneBit) {
    Bitmap& bits = out.MakeOneBit(scene_.size());
    if (ground) bits.Paint(area, *ground == kBlack ? kClearBits : kSetBits);
    one_bit_canvas_.Attach(bits, *scene_.assets().shades, indexed ? &indexed->patterns : nullptr);
    one_bit_canvas_.set_clip(area);
    return one_bit_canvas_;
  }
  if (indexed != nullptr) {
    const Palette& palette = whole ? indexed->frame : indexed->partial;
    index_canvas_.Attach(out.MakeIndexed(scene_.size(), palette));
    index_canvas_.set_clip(area);
    if (ground) index_canvas_.Clear(palette.Find(*ground).value_or(0));
    return index_canvas_;
  }
  color_canvas_.Attach(out.MakeColor(scene_.size()));
  color_canvas_.set_clip(area);
  if (ground) color_canvas_.Clear(*ground);
  if (!ground || IsOpaque(*ground)) color_canvas_.AssumeOpaque();
  return color_canvas_;
}

template <typename Visit>
void Renderer::ForVisibleOps(int index, const Rect& area, Visit visit) {
  const Layer& drawn = layer(index);
  const Point origin = OriginOf(drawn);
  const Rect visible = area - origin;
  for (const OperationPtr& op : drawn.ops) {
    const Rect extent = op->Extent(state_);
    if (Overlap(extent, visible)) visit(PlacedOp{op.get(), origin, extent + origin});
  }
}

void Renderer::DrawOp(const PlacedOp& placed, Canvas& canvas) {
  if (!ShouldStop()) placed.op->Draw(state_, placed.origin, canvas);
}

void Renderer::DrawLayer(int index, Canvas& canvas) {
  ForVisibleOps(index, canvas.clip(), [&](const PlacedOp& placed) { DrawOp(placed, canvas); });
}

bool Renderer::FirstOpCovers(const Rect& area) const {
  const Layer& first = layer(0);
  return scene_.starts_opaque() ||
         (!first.ops.empty() && first.ops[0]->Cover().Contains(area - OriginOf(first)));
}

Canvas& Renderer::BeginLayers(const Rect& area, int left_out, Image& out) {
  const bool covered = left_out != 0 && FirstOpCovers(area);
  return Begin(area, covered ? std::nullopt : std::optional(kClear), left_out == kNoLayer, out);
}

void Renderer::DrawLayers(const Rect& area, int left_out, Image& out) {
  const bool wide = state_.view.target == Target::kColor && !state_.view.inputs->indexed;
  if (wide && 4 * area.size().area() > 8 * kBandBytes && scene_.is_cheap_to_clip())
    return DrawInBands(area, left_out, out);
  Canvas& canvas = BeginLayers(area, left_out, out);
  for (int index = 0; index < layer_count(); ++index) {
    if (index != left_out) DrawLayer(index, canvas);
  }
}

void Renderer::DrawInBands(const Rect& area, int left_out, Image& out) {
  const Size band{area.width, std::max<Coord>(kBandBytes / (4 * area.width) / 16 * 16, 16)};
  placed_.clear();
  for (int index = 0; index < layer_count(); ++index) {
    if (index == left_out) continue;
    ForVisibleOps(index, area, [&](const PlacedOp& placed) { placed_.push_back(placed); });
  }
  touching_.Reset({std::ssize(placed_), CeilDiv(area.height, band.height)});
  for (Coord op = 0; op < std::ssize(placed_); ++op) {
    const Rect bands = CellsUnder(Intersection(placed_[op].extent, area) - area.origin(), band);
    for (Coord y = bands.y; y < bands.bottom(); ++y) touching_.Set({op, y});
  }
  for (Coord y = 0; y < touching_.size().height; ++y) {
    const Rect rows = Rect::Of({area.x, area.y + y * band.height}, band);
    Canvas& canvas = BeginLayers(Intersection(area, rows), left_out, out);
    for (Coord strip = 0; strip < touching_.strip_count(); ++strip) {
      for (uint64_t ops = touching_.Strip(strip)[y]; ops != 0; ops &= ops - 1) {
        DrawOp(placed_[64 * strip + std::countr_zero(ops)], canvas);
      }
    }
  }
}

void Renderer::Draw(Image& out) { DrawLayers(Rect::Of(scene_.size()), kNoLayer, out); }

void Renderer::Draw(Image& out, const std::function<void(int, absl::string_view)>& on_phase) {
  Canvas& canvas = Begin(Rect::Of(scene_.size()),
                         scene_.starts_opaque() ? std::nullopt : std::optional(kClear), true, out);
  on_phase(kNoLayer, kPhaseNames[0]);
  for (int index = 0; index < layer_count(); ++index) {
    state_.on_phase = [&](Phase phase) {
      on_phase(index, phase == Phase::kGround ? "ops" : kPhaseNames[static_cast<int>(phase)]);
    };
    DrawLayer(index, canvas);
    if (!layer(index).ops.empty()) on_phase(index, "ops");
  }
  state_.on_phase = nullptr;
}

std::span<const Rect> Renderer::DrawChanged(const Renderer& earlier, const Image& earlier_frame,
                                            Image& out) {
  const View& before = earlier.state_.view;
  const View& after = state_.view;
  const bool same_text = before.inputs == after.inputs ||
                         (before.inputs->text.ops.empty() && after.inputs->text.ops.empty());
  const bool comparable = before.target == Target::kOneBit && after.target == Target::kOneBit &&
                          same_text && before.camera == after.camera && before.seed == after.seed;
  const Rect screen = Rect::Of(scene_.size());
  changes_.clear();
  for (int index = 0; comparable && index < layer_count(); ++index) {
    for (const OperationPtr& op : layer(index).ops) {
      op->AddChanges(earlier.state_, state_, OriginOf(layer(index)), screen.size(), changes_);
    }
  }
  for (Rect& area : changes_) area = Intersection(area, screen);
  std::erase(changes_, Rect{});
  if (!comparable || changes_.size() > kMostChanges || std::ranges::count(changes_, screen) > 0) {
    changes_ = {screen};
  } else {
    out.MakeOneBit(screen.size()).CopyFrom(earlier_frame.bits());
  }
  for (const Rect& area : changes_) DrawLayers(area, kNoLayer, out);
  return changes_;
}

void Renderer::DrawPart(const Rect& area, Image& out) { DrawLayers(area, kNoLayer, out); }

void Renderer::DrawWithout(int layer, Image& out) {
  DrawLayers(Rect::Of(scene_.size()), layer, out);
}

void Renderer::DrawAlone(int layer, const Rect& area, Color ground, Image& out) {
  DrawLayer(layer, Begin(area, ground, false, out));
}

void Renderer::DrawAlone(int layer, int op, const Rect& area, Color ground, Image& out) {
  const Layer& found = this->layer(layer);
  found.ops[op]->Draw(state_, OriginOf(found), Begin(area, ground, false, out));
}

Rect Renderer::Extent(int layer, int op) const {
  const Layer& found = this->layer(layer);
  return Intersection(found.ops[op]->Extent(state_) + OriginOf(found), Rect::Of(scene_.size()));
}

Rect Renderer::Extent(int layer) const {
  const Layer& found = this->layer(layer);
  const Rect screen = Rect::Of(scene_.size()) - OriginOf(found);
  Rect extent;
  for (const OperationPtr& op : found.ops)
    extent = Union(extent, Intersection(op->Extent(state_), screen));
  return extent.empty() ? Rect{} : extent + OriginOf(found);
}

Rect Renderer::Box(int layer) const {
  const Layer& found = this->layer(layer);
  Rect box = found.box.value_or(Rect{});
  if (!found.box) {
    for (const OperationPtr& op : found.ops) box = Union(box, op->Bounds(state_));
  }
  return Intersection(box + OriginOf(found), Rect::Of(scene_.size()));
}

void Renderer::ListGlyphs(int layer, int op, std::vector<ShownGlyph>& out) const {
  const Layer& found = this->layer(layer);
  found.ops[op]->ListGlyphs(state_, OriginOf(found), out);
}

void Renderer::MeasureTexts(int layer, std::vector<TextMeasure>& out) const {
  const Layer& found = this->layer(layer);
  for (int op = 0; op < std::ssize(found.ops); ++op) {
    const size_t first = out.size();
    found.ops[op]->MeasureTexts(state_, OriginOf(found), out);
    for (TextMeasure& text : std::span(out).subspan(first)) {
      text.op = op;
      text.room = found.box ? *found.box + OriginOf(found) : kEverywhere;
      if (found.parallax.x == 0 && found.parallax.y == 0)
        text.room = Intersection(text.room, Rect::Of(scene_.size()));
    }
  }
}

std::optional<Renderer::Writer> Renderer::WriterOf(Point pixel) {
  const Rect area = Intersection(Rect::Of(pixel, {1, 1}), Rect::Of(scene_.size()));
  Image probe;
  for (int index = layer_count() - 1; index >= 0; --index) {
    for (int op = static_cast<int>(layer(index).ops.size()) - 1; op >= 0; --op) {
      if (!Overlap(Extent(index, op), area)) continue;
      for (const Color ground : {kBlack, kWhite}) {
        DrawAlone(index, op, area, ground, probe);
        if (probe.At(pixel) != ground) return Writer{index, op};
      }
    }
  }
  return std::nullopt;
}

}  // namespace frameproof
