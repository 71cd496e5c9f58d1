#include "server/checks/compare/difference.h"

#include "renderer/formats/png/png_writer.h"
#include "renderer/pixels/geometry_words.h"
#include "server/checks/compare/blind_tolerance.h"
#include "server/checks/compare/causes.h"
#include "server/checks/compare/color_runs.h"
#include "server/checks/compare/digest.h"
#include "server/checks/compare/explanation.h"

namespace frameproof {
namespace {

constexpr Index kGreys = 15;

// The greys, and then the mark.
Palette HighlightPalette() {
  Palette palette;
  for (uint32_t grey = 0; grey < kGreys; ++grey)
    palette.Add(Rgba(171 + 6 * grey, 171 + 6 * grey, 171 + 6 * grey));
  palette.Add(Rgba(230, 0, 40));
  return palette;
}

// The largest change of any channel of some pixels.
uint8_t ChannelChange(const Color* before, const Color* after, Coord count) {
  const auto* const a = reinterpret_cast<const uint8_t*>(before);
  const auto* const b = reinterpret_cast<const uint8_t*>(after);
  uint8_t largest = 0;
  for (Coord i = 0; i < 4 * count; ++i) {
    const uint8_t change = a[i] > b[i] ? a[i] - b[i] : b[i] - a[i];
    largest = change > largest ? change : largest;
  }
  return largest;
}

void WriteSizes(const Image& before, const Image& after, pb::Difference& out) {
  Write(before.size(), out.mutable_before_size());
  Write(after.size(), out.mutable_after_size());
}

void DescribeSizes(const Image& before, const Image& after, pb::Difference& out) {
  WriteSizes(before, after, out);
  const Rect both = Union(before.bounds(), after.bounds());
  out.set_changed_pixels(static_cast<int32_t>(both.size().area()));
  Write(both, out.mutable_bounds());
  out.set_explanation(absl::StrCat("the size changed from ", Spelled(before.size()), " to ",
                                   Spelled(after.size())));
}

void Describe(const Image& before, const Image& after, const Bitmap& changed,
              const DifferenceOptions& options, pb::Difference& out) {
  WriteSizes(before, after, out);
  out.set_changed_pixels(static_cast<int32_t>(changed.Count()));
  for (const Rect& region : options.regions)
    out.add_region_pixels(static_cast<int32_t>(changed.Count(region)));
  for (const Bitmap& stamp : options.stamps)
    out.add_stamp_pixels(static_cast<int32_t>(changed.CountCommon(stamp)));
  if (options.image) out.set_image(HighlightPng(after, changed));
  const std::optional<Point> first = changed.First();
  if (!first) return;
  Write(changed.SetBounds(), out.mutable_bounds());
  if (options.image) out.set_fingerprint(Fingerprint(before, after, changed));
  out.set_max_channel_change(LargestChannelChange(before, after, changed));
  Write(*first, out.mutable_first()->mutable_at());
  out.mutable_first()->set_before(HexColor(before.At(*first)));
  out.mutable_first()->set_after(HexColor(after.At(*first)));
  if (before.format() == Image::Format::kOneBit && after.format() == Image::Format::kOneBit) {
    RowMask rows;
    ChangedRows(before.bits(), after.bits(), rows);
    Write(rows, out.mutable_rows());
  }
  if (!options.explain) return;
  const Explanation explanation = Explain(before, after, changed);
  out.set_explanation(InWords(explanation));
  ListCauses(before, after, changed, explanation, *out.mutable_causes());
}

bool IsTolerated(const Image& before, const Image& after, Bitmap& changed,
                 const Tolerance& tolerance) {
  for (const Rect& region : tolerance.ignore) changed.Paint(region, kClearBits);
  if (tolerance.channel == 0) return changed.Count() <= tolerance.pixels;
  int64_t count = 0;
  ForEachSpan(before, after, changed, std::array{changed.SetBounds()},
              [&](const Rect& span, const Color* from, const Color* to) {
                for (Coord x = 0; x < span.width; ++x)
                  count += ChannelChange(from + x, to + x, 1) > tolerance.channel;
                return count <= tolerance.pixels;
              });
  return count <= tolerance.pixels;
}

}  // namespace

absl::StatusOr<Tolerance> Tolerance::Read(const pb::Tolerance& message) {
  RETURN_IF_ERROR(CheckRange("pixels", message.pixels(), 0, limits::kImagePixels));
  RETURN_IF_ERROR(CheckRange("channel", message.channel(), 0, 254));
  Tolerance tolerance{message.pixels(), message.channel()};
  ASSIGN_OR_RETURN(tolerance.ignore, ReadRects("ignore", message.ignore()));
  return tolerance;
}

bool Tolerance::ExaminesNothing(Size size) const {
  if (ignore.empty()) return pixels >= size.area();
  Bitmap ignored(size);
  for (const Rect& region : ignore) ignored.Paint(region, kSetBits);
  return pixels >= size.area() - ignored.Count();
}

void Write(const RowMask& rows, google::protobuf::RepeatedPtrField<pb::RowRun>* out) {
  rows.ForEachRun([&](RowRun run) {
    pb::RowRun& written = *out->Add();
    written.set_first(static_cast<int32_t>(run.first));
    written.set_last(static_cast<int32_t>(run.last));
  });
}

int LargestChannelChange(const Image& before, const Image& after, const Bitmap& changed) {
  uint8_t largest = 0;
  ForEachSpan(before, after, changed, std::array{changed.SetBounds()},
              [&](const Rect& span, const Color* from, const Color* to) {
                largest = std::max(largest, ChannelChange(from, to, span.width));
                return largest < 255;
              });
  return largest;
}

void Measure(const Image& before, const Image& after, const DifferenceOptions& options,
             Differ& differ, pb::Difference& out) {
  if (before.size() == after.size())
    return Describe(before, after, differ.Compare(before, after), options, out);
  DescribeSizes(before, after, out);
  if (!options.explain) return;
  // So that frames whose size changed alike are not grouped if more changed in some.
  const Bitmap& shared =
      differ.Compare(before, after, Intersection(before.bounds(), after.bounds()));
  if (shared.Count() > 0) out.set_fingerprint(Fingerprint(before, after, shared));
}

void Judge(const Image& before, const Image& after, const Tolerance& tolerance,
           const DifferenceOptions& options, Differ& differ, pb::Comparison& out) {
  if (before.size() != after.size()) {
    Measure(before, after, options, differ, *out.mutable_difference());
  } else {
    const bool blind = tolerance.ExaminesNothing(after.size());
    Bitmap& changed = differ.Compare(before, after);
    if (!blind && changed.Count() == 0) return out.set_verdict(pb::PASSED);
    Describe(before, after, changed, options, *out.mutable_difference());
    if (blind) {
      out.mutable_difference()->set_explanation(kBlindTolerance);
    } else if (IsTolerated(before, after, changed, tolerance)) {
      out.mutable_difference()->clear_image();
      return out.set_verdict(pb::PASSED);
    }
  }
  out.set_verdict(pb::CHANGED);
  if (!options.digests) return;
  std::tie(*out.mutable_before_digest(), *out.mutable_after_digest()) =
      Digests(before, after, out.difference().bounds().y());
}

absl::Status CheckNotClear(const Image& image) {
  Buffer<Color> scratch;
  for (Coord y = 0; y < image.size().height; ++y) {
    const std::span row(image.Row({0, y}, image.size().width, scratch), image.size().width);
    if (std::ranges::any_of(row, Alpha)) return absl::OkStatus();
  }
  return Invalid(
      "every pixel is clear, so it shows nothing; its alpha may be padding, so leave that out, or "
      "have a game send rgbx or bgrx");
}

bool IsHighlight(const Image& image) {
  return image.format() == Image::Format::kIndexed && image.palette() == HighlightPalette();
}

std::string HighlightPng(const Image& image, const Bitmap& marked) {
  Image highlight;
  Surface<Index>& indices = highlight.MakeIndexed(image.size(), HighlightPalette());
  Buffer<Color> scratch;
  for (Coord y = 0; y < indices.height(); ++y) {
    ActiveKernels().grey_levels(indices.Row(y), image.Row({0, y}, indices.width(), scratch),
                                indices.width(), kGreys);
  }
  const Rect area = marked.SetBounds();
  ForEachStrip(area, [&](Coord strip, uint64_t /*columns*/) {
    const Point corner{64 * strip, area.y};
    ActiveKernels().indices.fill_masked(indices.From(corner), marked.Column(corner),
                                        {std::min<Coord>(64, area.right() - corner.x), area.height},
                                        kGreys);
  });
  return WritePng(highlight, Effort::kFastest);
}

}  // namespace frameproof
