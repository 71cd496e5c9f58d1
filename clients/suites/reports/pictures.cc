#include "clients/suites/reports/pictures.h"

#include "clients/suites/goldens/golden_paths.h"
#include "server/checks/compare/difference.h"
#include "server/checks/compare/digest.h"
#include "server/engine/tasks/parallel_for.h"

namespace frameproof {
namespace {

struct Slot {
  std::string* image;
  std::string path;
  // Known already, if it isn't empty.
  std::string digest;
  // Another image that is the same picture.
  std::string* twin = nullptr;
};

bool Failed(const pb::CaseReport& test) {
  pb::Totals totals;
  AddToTotals(test, totals);
  return !AllPassed(totals);
}

// A merged report may come from elsewhere, so the path is worked out again, not trusted.
std::string GoldenOf(const pb::CaseReport& test, const pb::FrameReport& frame,
                     const std::string& variant) {
  if (test.suite().empty()) return frame.golden();
  const fs::path own = GoldenPath(test.suite(), test.name(), frame.name(), variant);
  return variant.empty() || Exists(own) ? own : SharedGolden(own);
}

void ListSlots(const FindImage& find, bool with_passes, const std::string& variant,
               pb::CaseReport& test, std::vector<Slot>& out) {
  const auto add = [&](std::string* image, const std::string& digest = "") {
    if (!image->empty()) out.push_back({image, find(*image).value_or(""), digest});
  };
  for (pb::FrameReport& frame : *test.mutable_frames()) {
    frame.clear_diff_image();
    add(frame.mutable_actual_image(), frame.comparison().after_digest());
    add(frame.mutable_golden_image(), frame.comparison().before_digest());
    if (with_passes && IsExactMatch(frame.comparison())) {
      out.push_back({frame.mutable_golden_image(), GoldenOf(test, frame, variant),
                     frame.comparison().after_digest(), frame.mutable_actual_image()});
    }
  }
  for (pb::FrameReport& change : *test.mutable_base_changes()) {
    change.clear_diff_image();
    add(change.mutable_actual_image(), change.comparison().after_digest());
    add(change.mutable_golden_image(), change.comparison().before_digest());
  }
  for (pb::ClaimReport& claim : *test.mutable_claims()) {
    for (std::string* image :
         {claim.mutable_frame_image(), claim.mutable_earlier_image(), claim.mutable_diff_image()})
      add(image);
  }
}

}  // namespace

Uploads NameImagesByDigest(const FindImage& find, Passes passes, pb::Report& report) {
  std::vector<Slot> slots;
  for (pb::CaseReport& test : *report.mutable_cases()) {
    // Passing frames give context to a failure in a case, but not in a diff of two folders.
    const bool with_passes = passes == Passes::kAll || (!test.suite().empty() && Failed(test));
    ListSlots(find, with_passes, report.variant(), test, slots);
  }
  ParallelFor(slots.size(), [&](size_t i) {
    Slot& slot = slots[i];
    thread_local Image image;
    if (slot.digest.empty() && ReadFrameAt(slot.path, image).ok()) slot.digest = Digest(image);
  });
  Uploads files;
  for (const Slot& slot : slots) {
    *slot.image = slot.digest;
    if (slot.twin != nullptr) *slot.twin = slot.digest;
    files.Add(slot.digest, slot.path);
  }
  return files;
}

}  // namespace frameproof
