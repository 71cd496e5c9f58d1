#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "frameproof/v1/checks.pb.h"
#include "renderer/base/file_reader.h"
#include "renderer/pixels/image.h"
#include "renderer/scene/operation.h"
#include "renderer/scene/proto_geometry.h"
#include "renderer/scene/variables.h"
#include "renderer/scene/view.h"
#include "renderer/text/font.h"
#include "server/checks/camera.h"

// What checks look at, whether we drew the frames or a user's engine did.
namespace frameproof {

// What a layer does to a frame, whatever lies beneath. Only the pixels within `area` are set.
struct LayerOutput {
  Rect area;
  Image over_black;
  Image over_white;
  // Where no pixel can blend or invert, one picture says it all. Then only this is set: the layer
  // over clear.
  bool is_keyed = false;
  Image keyed;
};

struct LayerInfo {
  std::string name;
  // Set for a world layer of a scene.
  std::optional<Parallax> parallax;
  // Its output is only the pixels that are visible: it comes from a with-and-without pair.
  bool visible_only = false;
};

// Who drew a job's frames: our renderer, or another engine, into files or as we ask.
enum class Origin : uint8_t { kScene, kCapture, kGame };

// What is known before any frame is drawn, if the frames come from a scene.
struct SceneInfo {
  Size canvas;
  const Variables* variables;
};

class SceneFrame;

// One view's picture and layers. What a method returns lasts until that method is next called.
class Frame {
 public:
  virtual ~Frame() = default;

  virtual const View& view() const = 0;
  // The camera that it was really drawn from. The view has only the whole pixels of this.
  virtual Camera camera() const = 0;
  virtual const Image& image() = 0;
  // Asking a scene's frame for its picture would draw it.
  virtual Size size() { return image().size(); }

  // A rectangle around every pixel that the layer may write, inside the frame.
  virtual Rect Extent(int layer) = 0;
  // The layer's declared box, or else the room that it takes, inside the frame.
  virtual Rect Box(int layer) = 0;
  // Its pixels are set for at least `area`.
  virtual const LayerOutput& Output(int layer, const Rect& area) = 0;

  // Null unless the frame was drawn from a scene.
  virtual SceneFrame* scene() = 0;
};

// A frame that our own renderer draws, so that its text and its operations are known too.
class SceneFrame : public Frame {
 public:
  SceneFrame* scene() final { return this; }
  Camera camera() const final { return Camera::At(view().camera); }

  // The output in colour, even on the one-bit target.
  virtual const LayerOutput& UnditheredOutput(int layer, const Rect& area) = 0;
  virtual const Image& Without(int layer) = 0;
  // The picture, whose pixels are set for at least `area`.
  virtual const Image& Part(const Rect& area) = 0;
  // Whether its outputs are.
  virtual bool is_keyed() const = 0;

  // As Extent and Output, for one of a layer's operations.
  virtual int OpCount(int layer) const = 0;
  virtual Rect OpExtent(int layer, int op) const = 0;
  virtual const LayerOutput& OpOutput(int layer, int op, const Rect& area) = 0;
  // The last operation to write the pixel, if any does.
  virtual std::optional<pb::Writer> WriterOf(Point pixel) = 0;

  // Each appends to `out`, whether the text is on screen or not.
  virtual void ListGlyphs(int layer, int op, std::vector<ShownGlyph>& out) = 0;
  virtual void MeasureTexts(int layer, std::vector<TextMeasure>& out) = 0;
  virtual std::span<const char32_t> missing_characters() const = 0;

  // The same view with other values for some variables.
  virtual absl::StatusOr<SceneFrame*> Variant(std::span<const Override> values) = 0;

  // Each makes image() in another way: see Renderer's Draw and DrawChanged.
  virtual void DrawInPhases(
      const std::function<void(int layer, absl::string_view phase)>& on_phase) = 0;
  virtual std::span<const Rect> DrawChanged(SceneFrame& earlier) = 0;
};

// Names a frame: the one at `index` in its sequence, seen from the camera of the one at
// `camera_of`. The two differ only for a frame that the sequence doesn't show. Those are drawn to
// compare with, where the camera and the tick move at once.
struct FrameId {
  static FrameId Shown(int64_t index) { return {index, index}; }

  int64_t index = 0;
  int64_t camera_of = 0;
  // Where a game chooses its own cameras: if that camera is this frame's own too, or is far from
  // it, the frame is seen from one pixel to the right of its own instead.
  bool must_move = false;
  // With that: it is seen from a whole stride away, along each axis on which that camera differs.
  bool strides = false;

  bool is_shown() const { return index == camera_of && !must_move; }
  friend auto operator<=>(FrameId, FrameId) = default;
};

// What differs between the two frames of a pair.
enum class Across : uint8_t {
  // The camera, and nothing else.
  kCameras,
  // The tick, and perhaps the variables, but not the camera.
  kTicks,
  // Anything but the target and the seed: the frames are neighbours in the sequence.
  kSteps,
};

struct Neighbors {
  int64_t before = -1;
  int64_t after = -1;

  friend bool operator==(Neighbors, Neighbors) = default;
};

// Which frames of a sequence are compared with which.
class FrameOrder {
 public:
  virtual ~FrameOrder() = default;

  // The frame to compare frame `index` with: usually the nearest earlier one that suits. The first
  // frame of a pan has none, since it is the partner of the second. Every frame that can be in a
  // pair is in one.
  virtual std::optional<FrameId> Partner(int64_t index, Across across) const = 0;
  // Whether the frame is drawn from just the same view and values as the one before.
  virtual bool RepeatsPrevious(int64_t index) const = 0;
  // The frames with its camera at the moments before and after, if it has both.
  virtual std::optional<Neighbors> NeighborsInTime(int64_t index) const = 0;
  virtual int64_t size() const = 0;
  virtual int64_t TickOf(int64_t index) const = 0;
  // Unset if a game chooses its own.
  virtual std::optional<Camera> CameraOf(int64_t index) const = 0;
};

// One thread's way to a sequence's frames.
class FrameSource {
 public:
  virtual ~FrameSource() = default;

  // The three frames most recently asked for stay valid.
  virtual absl::StatusOr<Frame*> Get(FrameId id) = 0;
  absl::StatusOr<Frame*> Get(int64_t index) { return Get(FrameId::Shown(index)); }
  // For a game: the same frame with other values for some variables. It lasts until the next call.
  virtual absl::StatusOr<Frame*> GetVariant(int64_t /*index*/,
                                            const std::map<std::string, std::string>& /*values*/) {
    return absl::UnimplementedError("only a game's frames have variants by name");
  }

  // The engine goes through chunks of frames in order, and says so with these. A game needs to
  // hear: it is asked for frames ahead, and at a chunk's end draws the doubted ones again.
  using PartnerLister = std::function<void(int64_t index, std::vector<FrameId>& out)>;
  // For captures: it reads the files of the next chunk's frames, and of their partners.
  virtual void UseFiles(const FileReader& /*read*/) {}
  virtual absl::Status BeginChunk(int64_t /*begin*/, int64_t /*end*/,
                                  const PartnerLister& /*list_partners*/) {
    return absl::OkStatus();
  }
  virtual void BeginFrame(int64_t /*index*/) {}
  virtual void Doubt(FrameId /*id*/) {}
  virtual absl::Status EndChunk() { return absl::OkStatus(); }
};

// The numbers of the named layers. Errors start with `field`.
absl::StatusOr<std::vector<int>> FindLayers(
    absl::string_view field, const google::protobuf::RepeatedPtrField<std::string>& names,
    std::span<const LayerInfo> layers);

}  // namespace frameproof
