#include "renderer/scene/scene.h"

#include <cmath>
#include <set>

#include "renderer/scene/op_compiler.h"
#include "renderer/scene/valley_layers.h"

namespace frameproof {
namespace {

using LayerMessages = google::protobuf::RepeatedPtrField<pb::Layer>;

absl::Status CheckSizeLimits(const pb::Scene& scene) {
  if (scene.has_canvas()) {
    RETURN_IF_ERROR(In("canvas", ReadSize(scene.canvas(), 1, limits::kImageSide).status()));
    RETURN_IF_ERROR(
        AtField("canvas", CheckImageSize(scene.canvas().width(), scene.canvas().height())));
  }
  if (scene.layers_size() > limits::kLayers) {
    return InvalidField("layers", scene.layers_size(), " are past the limit of ", limits::kLayers);
  }
  int64_t operations = 0;
  for (const pb::Layer& layer : scene.layers()) operations += layer.ops_size();
  if (operations <= limits::kOperations) return absl::OkStatus();
  return InvalidField("layers", operations, " operations are past the limit of ",
                      limits::kOperations);
}

Compiled CompileOp(const pb::Op& op, OpContext& context) {
  switch (op.kind_case()) {
    case pb::Op::kFill:
      return AtField("fill", CompileFill(op.fill(), context));
    case pb::Op::kRect:
      return In("rect", Compile(op.rect(), context));
    case pb::Op::kLine:
      return In("line", Compile(op.line(), context));
    case pb::Op::kDisc:
      return In("disc", Compile(op.disc(), context));
    case pb::Op::kBlit:
      return In("blit", Compile(op.blit(), context));
    case pb::Op::kText:
      return In("text", Compile(op.text(), context));
    case pb::Op::kWorld:
      return AtField("world", CompileWorldPart(op.world(), context));
    case pb::Op::kGlyphs:
      return In("glyphs", Compile(op.glyphs(), context));
    case pb::Op::KIND_NOT_SET:
      break;
  }
  return InvalidField("kind", "the operation is empty");
}

absl::StatusOr<Layer> CompileLayer(const pb::Layer& message, OpContext& context) {
  Layer layer{.name = message.name(), .parallax = {0, 0}};
  if (!pb::Layer::Space_IsValid(message.space()))
    return InvalidField("space", "choose WORLD or SCREEN");
  if (message.space() != pb::Layer::SCREEN) {
    ASSIGN_OR_RETURN(layer.parallax, In("parallax", ReadParallax(message.parallax())));
  } else if (message.has_parallax()) {
    return InvalidField("parallax", "a layer in screen space doesn't move, so it has none");
  }
  if (message.has_box()) {
    ASSIGN_OR_RETURN(layer.box, In("box", ReadRect(message.box())));
  }
  for (const pb::Op& op : message.ops()) {
    Compiled compiled = CompileOp(op, context);
    if (!compiled.ok()) return In(Item("ops", std::ssize(layer.ops)), compiled.status());
    layer.ops.push_back(*std::move(compiled));
  }
  return layer;
}

absl::StatusOr<std::vector<Layer>> CompileLayers(const pb::Layer& message,
                                                 std::optional<Size> canvas, OpContext& context) {
  if (!message.map().empty() || !message.map_layers().empty())
    return CompileMapLayers(message, canvas, context);
  if (message.name().empty()) return InvalidField("name", "a name is needed");
  std::vector<Layer> one;
  ASSIGN_OR_RETURN(one.emplace_back(), CompileLayer(message, context));
  return one;
}

absl::StatusOr<Size> CanvasOf(const pb::Scene& scene, const Assets& assets) {
  if (scene.has_canvas()) return Size{scene.canvas().width(), scene.canvas().height()};
  if (scene.maps().empty()) return kDefaultCanvas;
  const Size size = assets.maps.at(scene.maps(0).name()).bounds.size();
  RETURN_IF_ERROR(AtField("canvas", At("the whole map can't be one frame, so give a size",
                                       CheckImageSize(size.width, size.height))));
  return size;
}

}  // namespace

absl::StatusOr<Parallax> ReadParallax(const pb::Parallax& message) {
  const auto read = [](absl::string_view field, double factor) -> absl::StatusOr<Coord> {
    if (std::abs(factor) <= 16) return std::llround(factor * Parallax::kOne);
    return InvalidField(field, factor, " is outside the limit of -16 to 16");
  };
  Parallax parallax;
  ASSIGN_OR_RETURN(parallax.x, read("x", message.has_x() ? message.x() : 1));
  ASSIGN_OR_RETURN(parallax.y, read("y", message.has_y() ? message.y() : 1));
  return parallax;
}

IndexedColors::IndexedColors(const Palette& colors, const Shades& shades)
    : frame(colors), partial(colors), patterns(PatternsOf(colors, shades)) {
  for (const Color ground : {kBlack, kWhite, kClear}) partial.Add(ground);
}

Scene::Scene(const pb::Scene& message, Size size, Assets assets)
    : size_(size),
      assets_(std::move(assets)),
      paints_(*assets_.shades, Palette()),
      variables_(message.variables(), message.has_world()) {}

absl::StatusOr<std::unique_ptr<const Scene>> Scene::Compile(const pb::Scene& message,
                                                            const FileReader& read) {
  RETURN_IF_ERROR(CheckSizeLimits(message));
  if (message.layers().empty() && !message.has_world()) {
    return InvalidField("layers", "the scene has none, and no `world`, so it would draw nothing");
  }
  ASSIGN_OR_RETURN(Assets assets, Assets::Load(message, read));
  ASSIGN_OR_RETURN(const Size size, CanvasOf(message, assets));
  std::unique_ptr<Scene> scene(new Scene(message, size, std::move(assets)));
  const std::optional<Size> canvas = message.has_canvas() ? std::optional(size) : std::nullopt;
  RETURN_IF_ERROR(message.layers().empty() ? scene->AddLayers(ValleyLayers(), canvas)
                                           : scene->AddLayers(message.layers(), canvas));
  return scene;
}

absl::Status Scene::AddLayers(const LayerMessages& messages, std::optional<Size> canvas) {
  OpContext context{assets_, paints_, &variables_};
  std::set<std::string> names = {std::string(kViewTextLayer)};
  int64_t operations = 0;
  for (int i = 0; i < messages.size(); ++i) {
    const std::string path = Item("layers", i);
    ASSIGN_OR_RETURN(std::vector<Layer> layers,
                     In(path, CompileLayers(messages[i], canvas, context)));
    for (Layer& layer : layers) {
      if (!names.insert(layer.name).second)
        return InvalidField(path + ".name", "\"", layer.name, "\" is taken");
      for (const OperationPtr& op : layer.ops) {
        if (op->needs_preparing()) ops_to_prepare_.push_back(op.get());
      }
      operations += std::ssize(layer.ops);
      layers_.push_back(std::move(layer));
    }
    RETURN_IF_ERROR(CheckRange("layers", std::ssize(layers_), 0, limits::kLayers));
  }
  cheap_to_clip_ = operations + context.text_bytes < 5000;
  filled_text_count_ = context.filled_texts;
  filled_buffer_count_ = context.filled_buffers;
  bytes_ = (int64_t{1} << 19) + 5 * assets_.pixels + 512 * operations + 64 * context.text_bytes +
           12 * context.cells + 128 * context.poses;

  const auto& first_ops = messages[0].ops();
  starts_opaque_ = !first_ops.empty() && first_ops[0].has_fill() &&
                   IsOpaque(assets_.FindColor(first_ops[0].fill()).value_or(kClear));
  if (!starts_opaque_) paints_.AddClear();
  if (const std::optional<Palette>& palette = paints_.palette()) {
    indexed_ = std::make_shared<IndexedColors>(*palette, *assets_.shades);
  }
  return absl::OkStatus();
}

absl::StatusOr<Inputs> Scene::Bind(const pb::View& view) const {
  Inputs inputs{.text = {.name = std::string(kViewTextLayer), .parallax = {0, 0}},
                .indexed = indexed_};
  ASSIGN_OR_RETURN(inputs.values, AtField("variables", variables_.Bind(view.variables())));
  if (view.text().empty()) return inputs;

  RETURN_IF_ERROR(CheckRange("text", view.text_size(), 0, limits::kOperations));
  ScenePalette paints(*assets_.shades, paints_.palette());
  OpContext context{assets_, paints};
  for (int i = 0; i < view.text_size(); ++i) {
    ASSIGN_OR_RETURN(inputs.text.ops.emplace_back(),
                     In(Item("text", i), frameproof::Compile(view.text(i), context)));
  }
  const std::optional<Palette>& palette = paints.palette();
  if (!palette) {
    inputs.indexed = nullptr;
  } else if (palette->size() > indexed_->frame.size()) {
    inputs.indexed = std::make_shared<IndexedColors>(*palette, *assets_.shades);
  }
  return inputs;
}

}  // namespace frameproof
