#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "frameproof/v1/checks.pb.h"
#include "renderer/pixels/image.h"
#include "renderer/scene/operation.h"
#include "renderer/scene/proto_geometry.h"
#include "renderer/scene/view.h"
#include "renderer/text/font.h"

// What checks look at. Rendered frames and captured ones both come this way.
namespace frameproof {

// What a layer does to a frame, whatever lies beneath. Only the pixels within `area` are set.
struct LayerOutput {
  Rect area;
  Image over_black;
  Image over_white;
};

struct LayerInfo {
  std::string name;
  // Set for a world layer of a scene.
  std::optional<Parallax> parallax;
  // Its output is only the pixels that are visible: it comes from a with-and-without pair.
  bool visible_only = false;
};

// One view's picture and layers. What it returns lasts until the same method is next called.
class Frame {
 public:
  virtual ~Frame() = default;

  virtual const View& view() const = 0;
  virtual const Image& image() = 0;

  // Around the pixels that the layer may write, and its box. Both are inside the frame.
  virtual Rect Extent(int layer) = 0;
  virtual Rect Box(int layer) = 0;
  // For at least `area`.
  virtual const LayerOutput& Output(int layer, const Rect& area) = 0;

  // The rest is known only of rendered frames.
  virtual bool is_rendered() const { return false; }
  // The output in colour, even on the one-bit target.
  virtual const LayerOutput& UnditheredOutput(int layer, const Rect& area) {
    return Output(layer, area);
  }
  virtual const Image* Without(int /*layer*/) { return nullptr; }
  virtual std::optional<pb::Writer> WriterOf(Point /*pixel*/) { return std::nullopt; }
  virtual void ListGlyphs(int /*layer*/, std::vector<ShownGlyph>& /*out*/) {}
  virtual std::span<const char32_t> missing_characters() const { return {}; }
  virtual void MeasureTexts(int /*layer*/, std::vector<TextMeasure>& /*out*/) {}
  // The same view with other values, which it borrows.
  virtual absl::StatusOr<Frame*> Variant(std::span<const Override> /*values*/) { return this; }
  // Each makes image() in another way: see Renderer's Draw and DrawChanged.
  virtual void DrawInPhases(
      const std::function<void(int layer, absl::string_view phase)>& /*on_phase*/) {}
  virtual std::span<const Rect> DrawChanged(Frame& /*earlier*/) { return {}; }
};

// Which frames of a sequence are compared with which. Each gives the nearest earlier frame that
// differs from frame `index` only so, if there is one.
class FrameOrder {
 public:
  virtual ~FrameOrder() = default;

  virtual std::optional<int64_t> EarlierCamera(int64_t index) const = 0;
  virtual std::optional<int64_t> EarlierTick(int64_t index) const = 0;
  // In anything but its target and seed.
  virtual std::optional<int64_t> Previous(int64_t index) const = 0;
  virtual Point CameraOf(int64_t index) const = 0;
};

// One thread's way to a sequence's frames.
class FrameSource {
 public:
  virtual ~FrameSource() = default;

  // The two frames most recently asked for stay valid.
  virtual absl::StatusOr<Frame*> Get(int64_t index) = 0;
};

// The numbers of the named layers. Errors start with `field`.
absl::StatusOr<std::vector<int>> FindLayers(
    absl::string_view field, const google::protobuf::RepeatedPtrField<std::string>& names,
    std::span<const LayerInfo> layers);

}  // namespace frameproof
