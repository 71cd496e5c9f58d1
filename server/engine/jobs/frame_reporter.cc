#include "server/engine/jobs/frame_reporter.h"

#include <chrono>

#include "renderer/base/unicode.h"
#include "renderer/base/words.h"
#include "renderer/formats/frame_file.h"
#include "renderer/pixels/geometry_words.h"
#include "server/checks/compare/digest.h"
#include "server/engine/jobs/frame_encoder.h"

namespace frameproof {
namespace {

void WriteMetrics(const TextMeasure& text, pb::TextMetrics& out) {
  constexpr Rect kReach = Rect{}.Grown(limits::kCoordinate - 1);
  const auto clipped = [&](const Rect& area) {
    return kReach.Contains(area) ? area : Intersection(area, kReach);
  };
  Write(clipped(text.bounds), out.mutable_bounds());
  Write(clipped(text.extent), out.mutable_extent());
  out.set_lines(static_cast<int32_t>(text.lines));
  out.set_fits(text.glyphs.empty() || text.box.Contains(text.glyphs));
  for (const char32_t character : text.missing)
    out.add_missing_characters(CodePointName(character));
}

std::optional<pb::Writer> WriterOf(Frame& frame, Point pixel) {
  return frame.scene() != nullptr ? frame.scene()->WriterOf(pixel) : std::nullopt;
}

}  // namespace

void MarkUnreadable(const absl::Status& error, pb::Comparison& out) {
  out.set_verdict(pb::UNREADABLE);
  out.set_error(Printable(error.message()));
}

absl::Status ReadFrameFile(const pb::File& file, absl::string_view bytes, Image& out) {
  absl::Status status = ReadFrame(file.name(), bytes, Fidelity::kExact, out);
  return file.name().empty() ? status : At(file.name(), status);
}

void WriteView(const Sequence& sequence, FrameId id, Frame& frame, pb::View& out) {
  sequence.WriteView(id, out);
  Write(frame.camera(), out.mutable_camera());
}

void NameWriter(Frame& frame, pb::PixelChange& pixel) {
  if (std::optional<pb::Writer> writer = WriterOf(frame, {pixel.at().x(), pixel.at().y()})) {
    *pixel.mutable_writer() = *std::move(writer);
  }
}

absl::StatusOr<FrameQuestions> FrameQuestions::Read(const pb::Job& job, const Sequence& sequence,
                                                    const FrameProvider& provider) {
  const pb::Output& output = job.output();
  if (!pb::Output::Format_IsValid(output.format()))
    return InvalidField("output.format", "there is no such format");
  RETURN_IF_ERROR(CheckRange("output.probes", output.probes_size(), 0, limits::kRegions));
  if (!job.goldens().empty() && job.goldens_size() != sequence.size()) {
    return InvalidField("goldens", "there are ", job.goldens_size(), ", for ",
                        Counted(sequence.size(), "frame"));
  }
  RETURN_IF_ERROR(CheckRange("output.scale", output.scale(), 0, 64));
  if (!provider.scene() && (output.phases() || output.incremental() || !output.texts().empty())) {
    return InvalidField("output",
                        "phases, texts and incremental drawing are only for rendered frames");
  }
  if (output.phases() && output.incremental())
    return InvalidField("output.phases", "they time a whole frame, not an incremental one");
  FrameQuestions questions;
  ASSIGN_OR_RETURN(questions.texts, FindLayers("output.texts", output.texts(), provider.layers()));
  ASSIGN_OR_RETURN(questions.stamps,
                   FindLayers("output.stamps", output.stamps(), provider.layers()));
  ASSIGN_OR_RETURN(questions.regions, ReadRects("output.regions", output.regions()));
  ASSIGN_OR_RETURN(questions.tolerance, In("tolerance", Tolerance::Read(job.tolerance())));
  return questions;
}

absl::Status FrameReporter::Report(FrameSource& frames, int64_t index, const OpenFiles& goldens,
                                   pb::Frame& out) {
  out.set_index(index);
  sequence_.WriteView(FrameId::Shown(index), *out.mutable_view());
  const absl::StatusOr<Frame*> found = frames.Get(index);
  const bool has_goldens = !job_.goldens().empty();
  if (!found.ok()) {
    // One bad captured file doesn't hide the others.
    if (!has_goldens || !job_.has_capture()) return found.status();
    MarkUnreadable(found.status(), *out.mutable_golden());
    return absl::OkStatus();
  }
  Frame& frame = **found;
  Write(frame.camera(), out.mutable_view()->mutable_camera());
  const pb::Output& output = job_.output();
  const bool needs_earlier = output.incremental() || output.format() == pb::Output::PLAYDATE_ROWS;
  const std::optional<int64_t> previous = needs_earlier ? sequence_.Previous(index) : std::nullopt;
  ASSIGN_OR_RETURN(Frame* const earlier, previous ? frames.Get(*previous) : nullptr);
  if (output.phases()) TimePhases(*frame.scene(), out);
  if (output.incremental() && earlier != nullptr) {
    for (const Rect& area : frame.scene()->DrawChanged(*earlier->scene()))
      Write(area, out.add_redrawn());
  } else if (output.incremental()) {
    Write(frame.image().bounds(), out.add_redrawn());
  }
  RETURN_IF_ERROR(Inspect(frame, out));
  if (has_goldens)
    CompareWithGolden(frame, job_.goldens(static_cast<int>(index)), goldens, *out.mutable_golden());
  // It may be approved from a report, so it mustn't be a fluke.
  if (has_goldens && out.golden().verdict() != pb::PASSED) frames.Doubt(FrameId::Shown(index));
  if (!IsExactMatch(out.golden())) {
    RETURN_IF_ERROR(
        Encode(frame.image(), earlier != nullptr ? &earlier->image() : nullptr, output, out));
  }
  return job_.output().changes() ? MeasureChange(frames, index, out) : absl::OkStatus();
}

void FrameReporter::ListPartners(int64_t index, std::vector<FrameId>& out) const {
  if (!job_.output().changes() && job_.output().format() != pb::Output::PLAYDATE_ROWS) return;
  if (const std::optional<int64_t> previous = sequence_.Previous(index))
    out.push_back(FrameId::Shown(*previous));
}

void FrameReporter::TimePhases(SceneFrame& frame, pb::Frame& out) const {
  using Clock = std::chrono::steady_clock;
  // A first drawing would time the memory's arrival too.
  frame.image();
  Clock::time_point start = Clock::now();
  frame.DrawInPhases([&](int layer, absl::string_view phase) {
    const std::chrono::nanoseconds took = Clock::now() - start;
    pb::PhaseTime& time = *out.add_phases();
    time.set_phase(std::string(phase));
    if (layer >= 0) time.set_layer(layers_[layer].name);
    time.set_nanoseconds(static_cast<int32_t>(std::min<int64_t>(took.count(), INT32_MAX)));
    start = Clock::now();
  });
}

absl::Status FrameReporter::Inspect(Frame& frame, pb::Frame& out) {
  std::vector<TextMeasure> texts;
  for (const int layer : questions_.texts) frame.scene()->MeasureTexts(layer, texts);
  for (const TextMeasure& text : texts) WriteMetrics(text, *out.add_texts());
  const Image& image = frame.image();
  Write(image.size(), out.mutable_size());
  if (job_.output().digest()) out.set_digest(Digest(image));
  for (const int layer : questions_.stamps)
    probe_.MeasureStamp(frame, layer, job_.output().images(), *out.add_stamps());
  if (const SceneFrame* drawn = frame.scene()) {
    for (const char32_t character : drawn->missing_characters())
      out.add_missing_characters(CodePointName(character));
  }
  for (const pb::Point& point : job_.output().probes()) {
    const Point at{point.x(), point.y()};
    if (!image.bounds().Contains(at)) {
      return InvalidField(Item("output.probes", out.probes_size()), Spelled(at), " is outside the ",
                          Spelled(image.size()), " frame");
    }
    pb::Probe& probe = *out.add_probes();
    *probe.mutable_at() = point;
    probe.set_color(HexColor(image.At(at)));
    if (std::optional<pb::Writer> writer = WriterOf(frame, at))
      *probe.mutable_writer() = *std::move(writer);
  }
  return absl::OkStatus();
}

void FrameReporter::CompareWithGolden(Frame& frame, const pb::File& golden,
                                      const OpenFiles& goldens, pb::Comparison& out) {
  const bool images = job_.output().images();
  if (!IsGiven(golden)) {
    out.set_verdict(pb::NEW);
    out.set_after_digest(Digest(frame.image()));
    return;
  }
  const absl::StatusOr<Bytes> bytes = goldens(golden);
  const absl::Status read = bytes.ok() ? ReadFrameFile(golden, **bytes, golden_) : bytes.status();
  if (!read.ok()) return MarkUnreadable(read, out);
  Judge(golden_, frame.image(), questions_.tolerance,
        {.regions = questions_.regions, .explain = true, .image = images}, differ_, out);
  if (out.difference().has_first()) NameWriter(frame, *out.mutable_difference()->mutable_first());
}

absl::Status FrameReporter::MeasureChange(FrameSource& frames, int64_t index, pb::Frame& out) {
  const std::optional<int64_t> previous = sequence_.Previous(index);
  if (!previous) return absl::OkStatus();
  ASSIGN_OR_RETURN(Frame* const later, frames.Get(index));
  ASSIGN_OR_RETURN(Frame* const earlier, frames.Get(*previous));
  stamps_.resize(questions_.stamps.size());
  for (size_t i = 0; i < stamps_.size(); ++i) {
    stamps_[i].Reset(earlier->image().size());
    probe_.AddStamp(*earlier, questions_.stamps[i], stamps_[i]);
  }
  Measure(earlier->image(), later->image(),
          {.regions = questions_.regions, .stamps = stamps_, .image = job_.output().images()},
          differ_, *out.mutable_change());
  return absl::OkStatus();
}

}  // namespace frameproof
