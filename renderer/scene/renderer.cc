#include "renderer/scene/renderer.h"

#include <algorithm>

namespace frameproof {
namespace {

constexpr int kNoLayer = -1;

}  // namespace

Renderer::Renderer(const Scene& scene, ValleySource valleys)
    : scene_(scene), valleys_(std::move(valleys)) {
  state_.texts.resize(scene.filled_text_count());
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
  return color_canvas_;
}

void Renderer::DrawLayer(int index, Canvas& canvas) {
  const Layer& drawn = layer(index);
  const Point origin = OriginOf(drawn);
  const Rect visible = canvas.clip() - origin;
  for (const OperationPtr& op : drawn.ops) {
    if (Overlap(op->Extent(state_), visible)) op->Draw(state_, origin, canvas);
  }
}

void Renderer::DrawLayers(int left_out, Image& out) {
  const bool covered = scene_.starts_opaque() && left_out != 0;
  Canvas& canvas = Begin(Rect::Of(scene_.size()), covered ? std::nullopt : std::optional(kClear),
                         left_out == kNoLayer, out);
  for (int index = 0; index < layer_count(); ++index) {
    if (index != left_out) DrawLayer(index, canvas);
  }
}

void Renderer::Draw(Image& out) { DrawLayers(kNoLayer, out); }

void Renderer::DrawWithout(int layer, Image& out) { DrawLayers(layer, out); }

void Renderer::DrawAlone(int layer, const Rect& area, Color ground, Image& out) {
  DrawLayer(layer, Begin(area, ground, false, out));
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

void Renderer::ListGlyphs(int layer, std::vector<ShownGlyph>& out) const {
  const Layer& found = this->layer(layer);
  for (const OperationPtr& op : found.ops) op->ListGlyphs(state_, OriginOf(found), out);
}

std::optional<Renderer::Writer> Renderer::WriterOf(Point pixel) {
  const Rect area = Intersection(Rect::Of(pixel, {1, 1}), Rect::Of(scene_.size()));
  Image probe;
  for (int index = layer_count() - 1; index >= 0; --index) {
    const Layer& tried = layer(index);
    const Point origin = OriginOf(tried);
    for (int op = static_cast<int>(tried.ops.size()) - 1; op >= 0; --op) {
      if (!Overlap(tried.ops[op]->Extent(state_) + origin, area)) continue;
      for (const Color ground : {kBlack, kWhite}) {
        tried.ops[op]->Draw(state_, origin, Begin(area, ground, false, probe));
        if (probe.At(pixel) != ground) return Writer{index, op};
      }
    }
  }
  return std::nullopt;
}

}  // namespace frameproof
