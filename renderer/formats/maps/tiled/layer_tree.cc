#include "renderer/formats/maps/tiled/layer_tree.h"

#include <cmath>
#include <set>

namespace frameproof::tiled {
namespace {

using Kind = FlatLayer::Kind;

constexpr int64_t kMaxParallax = 1000;
constexpr int64_t kMaxNameBytes = 4096;

std::optional<Kind> KindOf(absl::string_view tag) {
  if (tag == "layer") return Kind::kTiles;
  if (tag == "objectgroup") return Kind::kObjects;
  if (tag == "imagelayer") return Kind::kImage;
  if (tag == "group") return Kind::kGroup;
  return std::nullopt;
}

// Combines the attributes of layer.node with what `layer` has inherited.
absl::Status Apply(FlatLayer& layer) {
  Attributes attributes(layer.node);
  layer.visible &= attributes.Flag("visible", true);
  layer.opacity *= attributes.Real("opacity", 1, 0, 1);
  // Old files place image layers with x and y.
  const bool old = layer.kind == Kind::kImage && layer.node.attribute("offsetx").empty();
  layer.offset.x += attributes.Real("offsetx", old ? attributes.Real("x", 0) : 0);
  layer.offset.y += attributes.Real("offsety", old ? attributes.Real("y", 0) : 0);
  layer.parallax.x *= attributes.Real("parallaxx", 1);
  layer.parallax.y *= attributes.Real("parallaxy", 1);
  const Color tint = attributes.HexColor("tintcolor").value_or(kWhite);
  const std::array channels{Red(tint), Green(tint), Blue(tint), Alpha(tint)};
  for (size_t i = 0; i < channels.size(); ++i) layer.tint[i] *= channels[i] / 255.0;
  const absl::string_view mode = layer.node.attribute("mode").as_string("normal");
  if (layer.visible && mode != "normal") {
    return Invalid("blend mode \"", mode, "\" is not supported; use normal");
  }
  RETURN_IF_ERROR(attributes.status());
  if (std::max(std::abs(layer.parallax.x), std::abs(layer.parallax.y)) > kMaxParallax) {
    return Invalid("the parallax factor is past the limit of ", kMaxParallax);
  }
  if (std::max(std::abs(layer.offset.x), std::abs(layer.offset.y)) > limits::kCoordinate) {
    return Invalid("the offset is past the limit of ", limits::kCoordinate);
  }
  return absl::OkStatus();
}

absl::Status Flatten(const FlatLayer& group, int depth, std::vector<FlatLayer>& out) {
  if (depth > limits::kNesting) {
    return Invalid("the nesting is past the limit of ", limits::kNesting);
  }
  for (const Node node : group.node.children()) {
    const std::optional<Kind> kind = KindOf(node.name());
    if (!kind) continue;
    FlatLayer layer = group;
    layer.node = node;
    layer.kind = *kind;
    layer.name += node.attribute("name").value();
    RETURN_IF_ERROR(
        CheckRange("bytes in a layer's name", std::ssize(layer.name), 0, kMaxNameBytes));
    RETURN_IF_ERROR(At(Where(layer), Apply(layer)));
    if (kind == Kind::kGroup) {
      layer.name += layer.name == group.name ? "group/" : "/";
      RETURN_IF_ERROR(Flatten(layer, depth + 1, out));
    } else {
      out.push_back(std::move(layer));
      RETURN_IF_ERROR(CheckRange("layers", std::ssize(out), 0, limits::kLayers));
    }
  }
  return absl::OkStatus();
}

// Names that the author gave are claimed first, so a numbered one never takes their place.
void MakeNamesUnique(std::vector<FlatLayer>& layers) {
  const auto unnamed = [](const FlatLayer& layer) {
    return *layer.node.attribute("name").value() == '\0';
  };
  std::set<std::string> taken;
  std::vector<FlatLayer*> to_number;
  for (FlatLayer& layer : layers) {
    if (layer.visible && (unnamed(layer) || !taken.insert(layer.name).second)) {
      to_number.push_back(&layer);
    }
  }
  for (FlatLayer* layer : to_number) {
    const std::string stem = layer->name + (unnamed(*layer) ? "layer#" : "#");
    int number = unnamed(*layer) ? 1 : 2;
    while (!taken.insert(absl::StrCat(stem, number)).second) ++number;
    layer->name = absl::StrCat(stem, number);
  }
}

}  // namespace

Color FlatLayer::Tint(double own_opacity) const {
  // Tiled rounds opacity down to 256ths, and then down again to 255ths.
  const int alpha = static_cast<int>(opacity * own_opacity * 256) * 255 / 256;
  return Rgba(std::lround(tint[0] * 255), std::lround(tint[1] * 255), std::lround(tint[2] * 255),
              std::lround(tint[3] * alpha));
}

absl::StatusOr<std::vector<FlatLayer>> FlattenLayers(Node map) {
  std::vector<FlatLayer> layers;
  RETURN_IF_ERROR(Flatten({.node = map}, 0, layers));
  MakeNamesUnique(layers);
  return layers;
}

std::string Where(const FlatLayer& layer) { return absl::StrCat("layer \"", layer.name, "\""); }

}  // namespace frameproof::tiled
