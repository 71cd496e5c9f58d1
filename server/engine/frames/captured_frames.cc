#include "server/engine/frames/captured_frames.h"

#include <atomic>

#include "renderer/formats/frame_file.h"
#include "renderer/formats/picture_file.h"
#include "renderer/pixels/geometry_words.h"
#include "server/checks/compare/difference.h"
#include "server/engine/frames/frame_cache.h"
#include "server/engine/frames/stored_frame.h"

namespace frameproof {
namespace {

class Peak {
 public:
  void Note(int64_t value) {
    for (int64_t seen = most_; seen < value && !most_.compare_exchange_weak(seen, value);) {
    }
  }
  int64_t most() const { return most_; }

 private:
  std::atomic<int64_t> most_ = 0;
};

struct Source {
  const pb::Capture& capture;
  const Sequence& sequence;
  std::optional<SimulatorScreen> simulator;
  std::vector<LayerInfo> layers;
  // Of one frame: its picture's pixels, those of its layers' outputs, and its files' bytes.
  mutable Peak picture_pixels;
  mutable Peak layer_pixels;
  mutable Peak file_bytes;
};

// The smallest rectangle around the pixels that aren't clear.
Rect DrawnBounds(const Image& image, Buffer<Color>& scratch) {
  Rect bounds;
  const Coord width = image.size().width;
  for (Coord y = 0; y < image.size().height; ++y) {
    const Color* const row = image.Row({0, y}, width, scratch);
    if (row[0] == kClear && std::equal(row + 1, row + width, row)) continue;
    Coord left = 0;
    Coord right = width;
    while (row[left] == kClear) ++left;
    while (row[right - 1] == kClear) --right;
    bounds = Union(bounds, Rect::Between(left, y, right, y + 1));
  }
  return bounds;
}

// Reads one thread's frames. Of a layer it keeps only the area that it covers.
class Loader {
 public:
  Loader(const Source& source, int lowest_layer)
      : source_(source), lowest_layer_(lowest_layer), probe_(source.layers) {}

  absl::Status Load(int64_t index, StoredFrame& frame) {
    const pb::CapturedFrame& listed = source_.capture.frames(static_cast<int>(index));
    frame.seen = source_.sequence.At(index);
    frame.seen_from = *source_.sequence.CameraOf(index);
    file_bytes_ = layer_pixels_ = 0;
    RETURN_IF_ERROR(ReadImage(listed.file(), frame.picture, frame.picture));
    source_.picture_pixels.Note(frame.picture.size().area());
    RETURN_IF_ERROR(At(listed.file(), CheckNotClear(frame.picture)));
    if (frame.picture.format() == Image::Format::kOneBit) frame.seen.target = Target::kOneBit;
    for (int lowest = lowest_layer_, layer = listed.layers_size() - 1; layer >= 0; --layer) {
      frame.LeaveOut(layer);
      if (layer < lowest) continue;
      ASSIGN_OR_RETURN(const Rect area,
                       ReadLayer(listed.layers(layer), frame.picture, frame.outputs[layer]));
      frame.LayerIsLoaded(layer, area);
      if (lowest > 0 && frame.NeedsGround(layer)) lowest = 0;
    }
    return absl::OkStatus();
  }

  FileReader read;

 private:
  absl::Status ReadImage(const std::string& name, const Image& frame, Image& out) {
    ASSIGN_OR_RETURN(const Bytes file, read(name));
    source_.file_bytes.Note(file_bytes_ += std::ssize(*file));
    RETURN_IF_ERROR(At(name, ReadFrame(name, *file, Fidelity::kExact, out)));
    const bool is_raw =
        FormatWithSignature(*file) == nullptr && FormatWithExtension(name) == nullptr;
    if (source_.simulator && !is_raw)
      RETURN_IF_ERROR(At(name, ReduceSimulatorCapture(*source_.simulator, out)));
    if (out.size() == frame.size()) return absl::OkStatus();
    return Invalid(name, ": it is ", Spelled(out.size()), ", and its frame is ",
                   Spelled(frame.size()));
  }

  // Calls fill(row, y, ground) for each row of `area`, in each of the output's two pictures.
  template <typename Fill>
  void MakeOutput(Size size, const Rect& area, LayerOutput& out, Fill fill) {
    source_.layer_pixels.Note(layer_pixels_ += 2 * area.size().area());
    for (const Color ground : {kBlack, kWhite}) {
      Surface<Color>& patch =
          (ground == kBlack ? out.over_black : out.over_white).MakePatch(size, area, ground);
      for (Coord y = 0; y < area.height; ++y) fill(patch.Row(y), area.y + y, ground);
    }
  }

  // Returns the area that it covers.
  absl::StatusOr<Rect> ReadLayer(const pb::CapturedLayer& layer, const Image& frame,
                                 LayerOutput& out) {
    const Image& first = files_.over_black;
    const std::string& name = !layer.image().empty()     ? layer.image()
                              : !layer.without().empty() ? layer.without()
                                                         : layer.over_black();
    RETURN_IF_ERROR(ReadImage(name, frame, files_.over_black));
    Rect area;
    if (!layer.image().empty()) {
      area = DrawnBounds(first, row_);
    } else if (!layer.without().empty()) {
      area = differ_.Compare(first, frame).SetBounds();
    } else {
      RETURN_IF_ERROR(ReadImage(layer.over_white(), frame, files_.over_white));
      stamp_.Reset(frame.size());
      probe_.AddStamp(files_, frame.bounds(), stamp_);
      area = stamp_.SetBounds();
    }
    MakeOutput(frame.size(), area, out, [&](Color* row, Coord y, Color ground) {
      const bool is_composed = !layer.over_black().empty();
      const Image& file = is_composed && ground == kWhite ? files_.over_white : first;
      const Color* const colors = file.Row({area.x, y}, area.width, row_);
      if (is_composed) return void(std::copy_n(colors, area.width, row));
      std::fill_n(row, area.width, ground);
      if (!layer.image().empty()) return ActiveKernels().blend({row}, {colors}, {area.width, 1});
      for (Coord x = 0; x < area.width; ++x) {
        if (const Color shown = frame.At({area.x + x, y}); shown != colors[x])
          row[x] = Over(shown, ground);
      }
    });
    return area;
  }

  const Source& source_;
  int lowest_layer_;
  LayerProbe probe_;
  Differ differ_;
  // A layer's one or two pictures, whole.
  LayerOutput files_;
  Bitmap stamp_;
  Buffer<Color> row_;
  // Of the frame being loaded, so far.
  int64_t file_bytes_ = 0;
  int64_t layer_pixels_ = 0;
};

class CapturedSlot final : public FrameSlot {
 public:
  CapturedSlot(Loader& loader, std::span<const LayerInfo> layers)
      : loader_(loader), frame_(layers) {}

  absl::StatusOr<Frame*> Load(FrameId id) override {
    RETURN_IF_ERROR(loader_.Load(id.index, frame_));
    return &frame_;
  }

 private:
  Loader& loader_;
  StoredFrame frame_;
};

class CapturedSource final : public FrameCache {
 public:
  CapturedSource(const Source& source, int lowest_layer)
      : FrameCache([&] { return std::make_unique<CapturedSlot>(loader_, source.layers); }),
        loader_(source, lowest_layer) {}

  void UseFiles(const FileReader& read) override { loader_.read = read; }

 private:
  Loader loader_;
};

class FileProvider final : public FrameProvider {
 public:
  FileProvider(const pb::Capture& capture, const Sequence& sequence) : source{capture, sequence} {}

  std::span<const LayerInfo> layers() const override { return source.layers; }
  Origin origin() const override { return Origin::kCapture; }

  Pace pace() const override {
    // Three frames are kept, and a few more pictures are worked in.
    const int64_t pixels = 7 * source.picture_pixels.most() + 3 * source.layer_pixels.most();
    return {.frame_pixels = source.picture_pixels.most(),
            .thread_bytes = 4 * pixels,
            .file_bytes = source.file_bytes.most()};
  }

  void ListFiles(int64_t index, std::vector<std::string>& out) const override {
    const pb::CapturedFrame& frame = source.capture.frames(static_cast<int>(index));
    out.push_back(frame.file());
    for (const pb::CapturedLayer& layer : frame.layers())
      out.insert(out.end(),
                 {layer.image(), layer.over_black(), layer.over_white(), layer.without()});
  }

  std::unique_ptr<FrameSource> MakeSource(int lowest_layer) const override {
    return std::make_unique<CapturedSource>(source, lowest_layer);
  }

  Source source;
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
                                                              const Sequence& sequence) {
  if (job.has_scene()) return InvalidField("capture", "give this or `scene`, not both");
  auto provider = std::make_unique<FileProvider>(job.capture(), sequence);
  Source& source = provider->source;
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
  return provider;
}

}  // namespace frameproof
