#include "server/engine/frames/rendered_frames.h"

#include "renderer/base/room.h"
#include "renderer/scene/renderer.h"
#include "server/engine/frames/frame_cache.h"

namespace frameproof {
namespace {

struct Source {
  std::shared_ptr<SharedScene> shared;
  const Sequence& sequence;
  // For each listed view.
  std::vector<Inputs> inputs;
  // The variable of each of a script's counters.
  std::vector<size_t> counters;
};

class RenderedFrame final : public SceneFrame, public FrameSlot {
 public:
  explicit RenderedFrame(const Source& source)
      : source_(source), renderer_(source.shared->scene(), [&source](uint32_t seed) {
          return source.shared->ValleyOf(seed);
        }) {}

  absl::StatusOr<Frame*> Load(FrameId id) override {
    const int64_t index = id.index;
    View view = source_.sequence.At(id);
    view.inputs = &source_.inputs[source_.sequence.ListedIndex(index)];
    overrides_.resize(source_.counters.size());
    for (size_t i = 0; i < overrides_.size(); ++i) {
      overrides_[i] = {source_.counters[i], absl::StrCat(source_.sequence.CounterAt(index, i))};
    }
    RETURN_IF_ERROR(Show(view));
    return this;
  }

  absl::StatusOr<SceneFrame*> Variant(std::span<const Override> values) override {
    if (!variant_) variant_ = std::make_unique<RenderedFrame>(source_);
    variant_->overrides_ = overrides_;
    variant_->overrides_.insert(variant_->overrides_.end(), values.begin(), values.end());
    RETURN_IF_ERROR(variant_->Show(view_));
    return variant_.get();
  }

  void DrawInPhases(const std::function<void(int, absl::string_view)>& on_phase) override {
    renderer_.Draw(image_, on_phase);
    drawn_ = true;
  }

  std::span<const Rect> DrawChanged(SceneFrame& earlier) override {
    drawn_ = true;
    return renderer_.DrawChanged(static_cast<RenderedFrame&>(earlier).renderer_, earlier.image(),
                                 image_);
  }

  void MeasureTexts(int layer, std::vector<TextMeasure>& out) override {
    renderer_.MeasureTexts(layer, out);
  }
  const View& view() const override { return view_; }
  Rect Extent(int layer) override { return renderer_.Extent(layer); }
  Rect Box(int layer) override { return renderer_.Box(layer); }
  std::span<const char32_t> missing_characters() const override {
    return renderer_.missing_characters();
  }
  void ListGlyphs(int layer, int op, std::vector<ShownGlyph>& out) override {
    renderer_.ListGlyphs(layer, op, out);
  }
  int OpCount(int layer) const override {
    return static_cast<int>(renderer_.layer(layer).ops.size());
  }
  Rect OpExtent(int layer, int op) const override { return renderer_.Extent(layer, op); }

  const LayerOutput& OpOutput(int layer, int op, const Rect& area) override {
    if (OpCount(layer) == 1) return Output(layer, area);
    DrawOutput(view_.target, area, op_output_, [&](Color ground, Image& out) {
      renderer_.DrawAlone(layer, op, area, ground, out);
    });
    return op_output_;
  }

  const Image& image() override {
    if (!std::exchange(drawn_, true)) renderer_.Draw(image_);
    return image_;
  }

  const LayerOutput& Output(int layer, const Rect& area) override {
    return OutputOn(view_.target, layer, area);
  }
  const LayerOutput& UnditheredOutput(int layer, const Rect& area) override {
    return OutputOn(Target::kColor, layer, area);
  }

  const Image& Part(const Rect& area) override {
    if (!drawn_ && std::exchange(part_, area) != area) renderer_.DrawPart(area, image_);
    return image_;
  }

  Size size() override { return source_.shared->scene().size(); }
  bool is_keyed() const override { return view_.inputs->indexed && view_.target == Target::kColor; }

  const Image& Without(int layer) override {
    renderer_.DrawWithout(layer, without_);
    return without_;
  }

  std::optional<pb::Writer> WriterOf(Point pixel) override {
    const std::optional<Renderer::Writer> found = renderer_.WriterOf(pixel);
    if (!found) return std::nullopt;
    const Layer& layer = renderer_.layer(found->layer);
    pb::Writer writer;
    writer.set_layer(layer.name);
    writer.set_op(found->op);
    writer.set_kind(std::string(layer.ops[found->op]->kind()));
    return writer;
  }

 private:
  // A frame is first the later of a pair and then the earlier, so its outputs are asked for twice.
  struct KeptOutput {
    int layer = -1;
    Target target = Target::kColor;
    LayerOutput output;
  };

  absl::Status Show(const View& view) {
    view_ = view;
    view_.overrides = overrides_;
    drawn_ = false;
    part_ = {};
    for (KeptOutput& kept : outputs_) kept.layer = -1;
    next_output_ = 0;
    return renderer_.SetView(view_);
  }

  template <typename DrawOver>
  void DrawOutput(Target target, const Rect& area, LayerOutput& out, DrawOver draw_over) const {
    out.area = area;
    out.is_keyed = view_.inputs->indexed && target == Target::kColor;
    if (out.is_keyed) return draw_over(kClear, out.keyed);
    draw_over(kBlack, out.over_black);
    draw_over(kWhite, out.over_white);
  }

  const LayerOutput& OutputOn(Target target, int layer, const Rect& area) {
    for (const KeptOutput& kept : outputs_) {
      if (kept.layer == layer && kept.target == target && kept.output.area.Contains(area))
        return kept.output;
    }
    KeptOutput& kept = outputs_[next_output_++ % outputs_.size()];
    kept.layer = layer;
    kept.target = target;
    renderer_.set_target(target);
    DrawOutput(target, area, kept.output,
               [&](Color ground, Image& out) { renderer_.DrawAlone(layer, area, ground, out); });
    renderer_.set_target(view_.target);
    return kept.output;
  }

  const Source& source_;
  Renderer renderer_;
  std::vector<Override> overrides_;
  std::unique_ptr<RenderedFrame> variant_;
  View view_;
  bool drawn_ = false;
  // What is drawn of image_, until all of it is.
  Rect part_;
  Image image_;
  Image without_;
  LayerOutput op_output_;
  std::array<KeptOutput, 3> outputs_;
  size_t next_output_ = 0;
};

class SceneProvider final : public FrameProvider {
 public:
  explicit SceneProvider(Source source) : source_(std::move(source)) {
    for (const Layer& layer : compiled().layers()) {
      const bool moves = layer.parallax.x != 0 || layer.parallax.y != 0;
      layers_.push_back(
          {.name = layer.name, .parallax = moves ? std::optional(layer.parallax) : std::nullopt});
    }
    layers_.push_back({.name = std::string(kViewTextLayer)});
  }

  std::span<const LayerInfo> layers() const override { return layers_; }
  std::optional<SceneInfo> scene() const override {
    return SceneInfo{compiled().size(), &compiled().variables()};
  }
  Origin origin() const override { return Origin::kScene; }
  Pace pace() const override { return {.frame_pixels = compiled().size().area()}; }
  std::unique_ptr<FrameSource> MakeSource(int /*lowest_layer*/) const override {
    return std::make_unique<FrameCache>(
        [this] { return std::make_unique<RenderedFrame>(source_); });
  }

 private:
  const Scene& compiled() const { return source_.shared->scene(); }

  Source source_;
  std::vector<LayerInfo> layers_;
};

}  // namespace

int64_t SharedScene::bytes() const {
  const std::optional<ValleyPlan>& plan = scene_->assets().valley_plan;
  return scene_->bytes() + (plan ? 2 * plan->cells.area() * int64_t{kValleysKept} : 0);
}

std::shared_ptr<const Valley> SharedScene::ValleyOf(uint32_t seed) {
  const ValleyPlan& plan = scene_->assets().valley_plan.value();
  std::unique_lock lock(mutex_);
  const auto found = std::ranges::find(valleys_, seed, &Valley::seed);
  if (found != valleys_.end()) return *found;
  // Threads that want one large world wait for it. A small one is made sooner than they would wake.
  if (plan.cells.area() <= 1024) lock.unlock();
  const Refusable refusable;
  auto made = std::make_shared<Valley>(plan, seed);
  if (!lock) lock.lock();
  if (valleys_.size() == kValleysKept) valleys_.erase(valleys_.begin());
  return valleys_.emplace_back(std::move(made));
}

absl::StatusOr<std::unique_ptr<FrameProvider>> RenderedFrames(
    const std::shared_ptr<SharedScene>& scene, const Sequence& sequence) {
  const std::optional<ValleyPlan>& plan = scene->scene().assets().valley_plan;
  if (plan && plan->cells.area() * sequence.SeedChanges() > limits::kWorldWork) {
    return InvalidField("frames", sequence.SeedChanges(), " worlds of ", plan->cells.area(),
                        " cells are past the limit of ", limits::kWorldWork, " cells in all");
  }
  Source source{scene, sequence};
  for (const pb::View& view : sequence.listed()) {
    absl::StatusOr<Inputs> bound = scene->scene().Bind(view);
    if (!bound.ok()) return In(sequence.PathOfListed(source.inputs.size()), bound.status());
    source.inputs.push_back(*std::move(bound));
  }
  for (const std::string& name : sequence.counter_names()) {
    ASSIGN_OR_RETURN(source.counters.emplace_back(),
                     AtField("frames.script", scene->scene().variables().Find(name)));
  }
  return std::make_unique<SceneProvider>(std::move(source));
}

}  // namespace frameproof
