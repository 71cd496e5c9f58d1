#pragma once

#include <vector>

#include "frameproof/v1/requests.pb.h"
#include "server/checks/compare/difference.h"
#include "server/checks/layer_probe.h"
#include "server/engine/frames/frame_provider.h"
#include "server/engine/jobs/file_source.h"
#include "server/engine/sequence/sequence.h"

namespace frameproof {

// What a job wants to know of each frame.
struct FrameQuestions {
  // Errors start with the path of the job's field at fault.
  static absl::StatusOr<FrameQuestions> Read(const pb::Job& job, const Sequence& sequence,
                                             const FrameProvider& provider);

  std::vector<int> stamps;
  std::vector<int> texts;
  std::vector<Rect> regions;
  Tolerance tolerance;
};

// Answers those questions, frame by frame. It keeps working memory, and borrows its arguments.
class FrameReporter {
 public:
  FrameReporter(const pb::Job& job, const Sequence& sequence, const FrameProvider& provider,
                const FrameQuestions& questions)
      : job_(job),
        sequence_(sequence),
        questions_(questions),
        layers_(provider.layers()),
        probe_(layers_) {}

  // `goldens` can read the frame's golden, if the job has any.
  absl::Status Report(FrameSource& frames, int64_t index, const OpenFiles& goldens, pb::Frame& out);
  // Appends the other frames that Report will get.
  void ListPartners(int64_t index, std::vector<FrameId>& out) const;

 private:
  void CompareWithGolden(Frame& frame, const pb::File& golden, const OpenFiles& goldens,
                         pb::Comparison& out);
  absl::Status MeasureChange(FrameSource& frames, int64_t index, pb::Frame& out);
  void TimePhases(SceneFrame& frame, pb::Frame& out) const;
  absl::Status Inspect(Frame& frame, pb::Frame& out);

  const pb::Job& job_;
  const Sequence& sequence_;
  const FrameQuestions& questions_;
  std::span<const LayerInfo> layers_;
  LayerProbe probe_;
  Differ differ_;
  Image golden_;
  std::vector<Bitmap> stamps_;
};

// Writes a frame's view, with the camera that it was really drawn from.
void WriteView(const Sequence& sequence, FrameId id, Frame& frame, pb::View& out);

// Names what wrote the pixel, if the frame knows.
void NameWriter(Frame& frame, pb::PixelChange& pixel);

void MarkUnreadable(const absl::Status& error, pb::Comparison& out);

// Reads a frame exactly. Errors name the file.
absl::Status ReadFrameFile(const pb::File& file, absl::string_view bytes, Image& out);

}  // namespace frameproof
