#include "renderer/scene/op_compiler.h"
#include "renderer/scene/scene.h"

namespace frameproof {
namespace {

class MapOp final : public Operation {
 public:
  MapOp(const MapLayer& layer, Point offset, const Assets& assets)
      : layer_(layer), offset_(offset), extent_(layer.Extent() + offset), assets_(assets) {}

  absl::string_view kind() const override { return "map"; }
  Rect Extent(const FrameState& /*state*/) const override { return extent_; }
  Rect Cover() const override { return layer_.Cover() + offset_; }
  void Draw(FrameState& state, Point origin, Canvas& canvas) const override {
    layer_.Draw(assets_.Milliseconds(state.view.tick), origin + offset_, canvas);
  }

 private:
  const MapLayer& layer_;
  Point offset_;
  Rect extent_;
  const Assets& assets_;
};

absl::StatusOr<std::vector<MapLayer*>> ChooseLayers(const pb::Layer& message, const TileMap& map) {
  std::vector<MapLayer*> all;
  std::vector<std::string> names;
  for (const auto& layer : map.layers) {
    all.push_back(layer.get());
    names.push_back(layer->name);
  }
  if (message.map_layers().empty()) return all;
  std::vector<MapLayer*> chosen;
  for (const std::string& name : message.map_layers()) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end())
      return AtField(Item("map_layers", std::ssize(chosen)),
                     UnknownName("visible map layer", name, names));
    chosen.push_back(all[found - names.begin()]);
  }
  return chosen;
}

}  // namespace

absl::StatusOr<std::vector<Layer>> CompileMapLayers(const pb::Layer& message,
                                                    std::optional<Size> canvas,
                                                    OpContext& context) {
  const auto& maps = context.assets.maps;
  const auto found = maps.find(message.map());
  if (found == maps.end()) return AtField("map", UnknownName("map", message.map(), KeysOf(maps)));
  if (!message.ops().empty() || message.has_parallax() || message.has_box() ||
      message.space() == pb::Layer::SCREEN) {
    return InvalidField("map", "a map's layers have their own operations, space, parallax and box");
  }
  const TileMap& map = found->second;
  ASSIGN_OR_RETURN(const std::vector<MapLayer*> chosen, ChooseLayers(message, map));
  std::vector<Layer> layers;
  for (MapLayer* source : chosen) {
    Layer& layer = layers.emplace_back(
        Layer{message.name().empty() ? source->name : message.name() + "/" + source->name});
    pb::Parallax parallax;
    parallax.set_x(source->parallax.x);
    parallax.set_y(source->parallax.y);
    ASSIGN_OR_RETURN(layer.parallax,
                     At("map: the parallax of " + source->name, ReadParallax(parallax)));
    source->Prepare([&](Sheet& sheet, Color tint) { return context.paints.AddSheet(sheet, tint); });
    const Point offset =
        canvas ? map.ParallaxShift(*source, Rect::Of(*canvas)) : -map.bounds.origin();
    layer.ops.push_back(std::make_unique<MapOp>(*source, offset, context.assets));
  }
  return layers;
}

}  // namespace frameproof
