#include "server/engine/frames/captured_frames.h"

#include "absl/strings/match.h"
#include "renderer/formats/frame_file.h"
#include "renderer/formats/png/png_chunks.h"
#include "renderer/pixels/geometry_words.h"
#include "server/checks/compare/difference.h"
#include "server/engine/frames/frame_cache.h"
#include "server/engine/frames/stored_frame.h"

namespace frameproof {
namespace {

struct Source {
  const pb::Capture& capture;
  const Sequence& sequence;
  FileReader read;
  std::optional<SimulatorScreen> simulator;
  std::vector<LayerInfo> layers;
};

// Fills in the output of a layer that is `colors`, drawn with straight alpha.
void Compose(const Surface<Color>& colors, LayerOutput& out) {
  const Rect all = Rect::Of(colors.size());
  for (const auto& [image, ground] :
       {std::pair(&out.over_black, kBlack), std::pair(&out.over_white, kWhite)}) {
    Surface<Color>& composed = image->MakeColor(colors.size());
    ActiveKernels().colors.fill(composed.From({}), {&all, 1}, ground);
    ActiveKernels().blend(composed.From({}), colors.From({}), colors.size());
  }
}

class CapturedSlot final : public FrameSlot {
 public:
  CapturedSlot(const Source& source, bool with_layers)
      : source_(source), with_layers_(with_layers), frame_(source.layers) {}

  absl::StatusOr<Frame*> Load(FrameId id) override {
    const pb::CapturedFrame& listed = source_.capture.frames(static_cast<int>(id.index));
    frame_.seen = source_.sequence.At(id.index);
    frame_.seen_from = *source_.sequence.CameraOf(id.index);
    RETURN_IF_ERROR(ReadImage(listed.file(), frame_.picture));
    RETURN_IF_ERROR(At(listed.file(), CheckNotClear(frame_.picture)));
    if (frame_.picture.format() == Image::Format::kOneBit) frame_.seen.target = Target::kOneBit;
    for (int i = 0; with_layers_ && i < listed.layers_size(); ++i) {
      RETURN_IF_ERROR(ReadLayer(listed.layers(i), frame_.outputs[i]));
      frame_.LayerIsLoaded(i);
    }
    return &frame_;
  }

 private:
  absl::Status ReadImage(const std::string& name, Image& out) const {
    ASSIGN_OR_RETURN(const Bytes file, source_.read(name));
    RETURN_IF_ERROR(At(name, ReadFrame(name, *file, Fidelity::kExact, out)));
    if (source_.simulator && absl::StartsWith(*file, kPngSignature)) {
      RETURN_IF_ERROR(At(name, ReduceSimulatorCapture(*source_.simulator, out)));
    }
    if (out.size() == frame_.picture.size()) return absl::OkStatus();
    return Invalid(name, ": it is ", Spelled(out.size()), ", and its frame is ",
                   Spelled(frame_.picture.size()));
  }

  absl::Status ReadLayer(const pb::CapturedLayer& layer, LayerOutput& out) {
    if (!layer.over_black().empty()) {
      RETURN_IF_ERROR(ReadImage(layer.over_black(), out.over_black));
      return ReadImage(layer.over_white(), out.over_white);
    }
    RETURN_IF_ERROR(ReadImage(layer.image().empty() ? layer.without() : layer.image(), scratch_));
    Surface<Color> colors = ColorsOf(scratch_);
    if (layer.image().empty()) {
      std::fill_n(colors.Row(0), colors.size().area(), kClear);
      differ_.Compare(scratch_, frame_.picture).ForEach([&](Point at) {
        colors.Row(at.y)[at.x] = frame_.picture.At(at);
      });
    }
    Compose(colors, out);
    return absl::OkStatus();
  }

  const Source& source_;
  bool with_layers_;
  StoredFrame frame_;
  Image scratch_;
  Differ differ_;
};

class FileProvider final : public FrameProvider {
 public:
  explicit FileProvider(Source source) : source_(std::move(source)) {}

  std::span<const LayerInfo> layers() const override { return source_.layers; }
  Origin origin() const override { return Origin::kCapture; }
  std::unique_ptr<FrameSource> MakeSource(int lowest_layer) const override {
    // The layers beneath show what a translucent one lies on, so it is all or none.
    const bool with_layers = lowest_layer < std::ssize(source_.layers);
    return std::make_unique<FrameCache>(
        [=, this] { return std::make_unique<CapturedSlot>(source_, with_layers); });
  }

 private:
  Source source_;
};

absl::StatusOr<std::vector<LayerInfo>> LayersOf(const pb::CapturedFrame& frame) {
  if (frame.file().empty()) return InvalidField("file", "a file is needed");
  RETURN_IF_ERROR(CheckRange("layers", frame.layers_size(), 0, limits::kLayers));
  std::vector<LayerInfo> layers;
  for (const pb::CapturedLayer& layer : frame.layers()) {
    const auto path = [&] { return Item("layers", std::ssize(layers)); };
    if (layer.name().empty() || std::ranges::count(layers, layer.name(), &LayerInfo::name) > 0) {
      return InvalidField(path() + ".name", "each layer needs a name of its own");
    }
    if (layer.over_black().empty() != layer.over_white().empty() ||
        !layer.image().empty() + !layer.over_black().empty() + !layer.without().empty() != 1) {
      return InvalidField(path(), "give `image`, or `over_black` and `over_white`, or `without`");
    }
    layers.push_back({.name = layer.name(), .visible_only = !layer.without().empty()});
  }
  return layers;
}

}  // namespace

absl::StatusOr<SimulatorScreen> ReadSimulator(const pb::Simulator& message) {
  RETURN_IF_ERROR(CheckRange("scale", message.scale(), 0, limits::kImageSide));
  RETURN_IF_ERROR(CheckRange("border", message.border(), 0, limits::kImageSide));
  SimulatorScreen screen{std::max(message.scale(), 1), message.border()};
  if (message.has_crop()) {
    ASSIGN_OR_RETURN(screen.crop, In("crop", ReadRect(message.crop())));
  }
  return screen;
}

absl::StatusOr<std::unique_ptr<FrameProvider>> CapturedFrames(const pb::Job& job,
                                                              const Sequence& sequence,
                                                              FileReader read) {
  if (job.has_scene()) return InvalidField("capture", "give this or `scene`, not both");
  Source source{.capture = job.capture(), .sequence = sequence, .read = std::move(read)};
  if (job.has_simulator()) {
    ASSIGN_OR_RETURN(source.simulator, In("simulator", ReadSimulator(job.simulator())));
  }
  for (int i = 0; i < job.capture().frames_size(); ++i) {
    const std::string path = Item("capture.frames", i);
    ASSIGN_OR_RETURN(const std::vector<LayerInfo> layers,
                     In(path, LayersOf(job.capture().frames(i))));
    if (i == 0) source.layers = layers;
    const auto same = [](const LayerInfo& a, const LayerInfo& b) {
      return a.name == b.name && a.visible_only == b.visible_only;
    };
    if (!std::ranges::equal(layers, source.layers, same)) {
      return InvalidField(
          path + ".layers",
          "every frame must list the same layers as the first, captured the same way");
    }
  }
  return std::make_unique<FileProvider>(std::move(source));
}

}  // namespace frameproof
