#include "server/checks/frame.h"

#include "renderer/base/words.h"

namespace frameproof {

absl::StatusOr<std::vector<int>> FindLayers(
    absl::string_view field, const google::protobuf::RepeatedPtrField<std::string>& names,
    std::span<const LayerInfo> layers) {
  RETURN_IF_ERROR(CheckRange(field, names.size(), 0, limits::kRegions));
  std::vector<int> numbers;
  for (const std::string& name : names) {
    const auto found = std::ranges::find(layers, name, &LayerInfo::name);
    if (found == layers.end()) {
      std::vector<std::string> known;
      for (const LayerInfo& layer : layers) known.push_back(layer.name);
      return AtField(Item(field, std::ssize(numbers)), UnknownName("layer", name, known));
    }
    numbers.push_back(static_cast<int>(found - layers.begin()));
  }
  return numbers;
}

}  // namespace frameproof
