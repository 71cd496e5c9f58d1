#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "frameproof/v1/view.pb.h"
#include "renderer/onebit/one_bit_canvas.h"
#include "renderer/scene/assets.h"
#include "renderer/scene/operation.h"
#include "renderer/scene/scene_palette.h"
#include "renderer/scene/variables.h"

namespace frameproof {

inline constexpr Size kDefaultCanvas{400, 240};
inline constexpr absl::string_view kViewTextLayer = "view-text";

// The palettes of a scene that can be drawn on 8-bit indices.
struct IndexedColors {
  IndexedColors(const Palette& colors, const Shades& shades);

  // The colours that a whole frame can have.
  Palette frame;
  // The same, and then black, white and clear, for drawing only some layers.
  Palette partial;
  PalettePatterns patterns;
};

// A view's variables and extra text, prepared for one scene.
struct Inputs {
  Variables::Values values;
  Layer text;
  // Null if the colours are too many, or blend.
  std::shared_ptr<const IndexedColors> indexed;
};

// A compiled scene. It is immutable, so any number of Renderers may share it.
class Scene {
 public:
  // Errors carry the field at fault.
  static absl::StatusOr<std::unique_ptr<const Scene>> Compile(const pb::Scene& message,
                                                              const FileReader& read);

  // Prepares the view's variables and text. The result borrows from the scene.
  absl::StatusOr<Inputs> Bind(const pb::View& view) const;

  Size size() const { return size_; }
  const Assets& assets() const { return assets_; }
  const Variables& variables() const { return variables_; }
  // Without the view's text, which comes after them.
  const std::vector<Layer>& layers() const { return layers_; }
  const std::vector<const Operation*>& ops_to_prepare() const { return ops_to_prepare_; }
  size_t filled_text_count() const { return filled_text_count_; }
  size_t filled_buffer_count() const { return filled_buffer_count_; }
  // Whether the first operation hides whatever the canvas held.
  bool starts_opaque() const { return starts_opaque_; }
  // Whether going through its operations once for each band of a frame costs little.
  bool is_cheap_to_clip() const { return cheap_to_clip_; }
  // Roughly what it keeps in memory.
  int64_t bytes() const { return bytes_; }

 private:
  Scene(const pb::Scene& message, Size size, Assets assets);

  absl::Status AddLayers(const google::protobuf::RepeatedPtrField<pb::Layer>& messages,
                         std::optional<Size> canvas);

  Size size_;
  Assets assets_;
  ScenePalette paints_;
  Variables variables_;
  std::vector<Layer> layers_;
  std::vector<const Operation*> ops_to_prepare_;
  std::shared_ptr<const IndexedColors> indexed_;
  size_t filled_text_count_ = 0;
  size_t filled_buffer_count_ = 0;
  bool starts_opaque_ = false;
  bool cheap_to_clip_ = false;
  int64_t bytes_ = 0;
};

absl::StatusOr<Parallax> ReadParallax(const pb::Parallax& message);

}  // namespace frameproof
