#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "frameproof/v1/checks.pb.h"
#include "renderer/onebit/row_mask.h"
#include "renderer/scene/proto_geometry.h"
#include "server/checks/compare/differ.h"

namespace frameproof {

// What a comparison lets through. By default, nothing.
struct Tolerance {
  // Errors start with the name of the field at fault.
  static absl::StatusOr<Tolerance> Read(const pb::Tolerance& message);

  // Whether it would pass any picture at all of this size.
  bool ExaminesNothing(Size size) const;

  int64_t pixels = 0;
  int channel = 0;
  std::vector<Rect> ignore;
};

struct DifferenceOptions {
  // To count the changed pixels in.
  std::span<const Rect> regions;
  std::span<const Bitmap> stamps;
  bool explain = false;
  bool image = false;
  // Whether Judge gives the digests of frames that have changed.
  bool digests = true;
};

// Describes how the images differ.
void Measure(const Image& before, const Image& after, const DifferenceOptions& options,
             Differ& differ, pb::Difference& out);

// Gives `out` the verdict PASSED or CHANGED, and the difference if there is any.
void Judge(const Image& before, const Image& after, const Tolerance& tolerance,
           const DifferenceOptions& options, Differ& differ, pb::Comparison& out);

// Refuses a picture with no visible pixel. A screen that was saved with its padding as alpha is
// one, and would equal any other.
absl::Status CheckNotClear(const Image& image);

// A frame that passed may still differ, within its tolerance.
inline bool IsExactMatch(const pb::Comparison& comparison) {
  return comparison.verdict() == pb::PASSED && !comparison.has_difference();
}

void Write(const RowMask& rows, google::protobuf::RepeatedPtrField<pb::RowRun>* out);

int LargestChannelChange(const Image& before, const Image& after, const Bitmap& changed);

// A PNG of the image, faded to greys, with the marked pixels in red.
std::string HighlightPng(const Image& image, const Bitmap& marked);
// Whether it has just the colours of such a picture.
bool IsHighlight(const Image& image);

}  // namespace frameproof
