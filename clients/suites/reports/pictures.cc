#include "clients/suites/reports/pictures.h"

#include "clients/suites/goldens/golden_paths.h"
#include "clients/suites/reports/report_folder.h"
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

void ListSlots(const FindImage& find, const std::string& variant, pb::CaseReport& test,
               std::vector<Slot>& out) {
  const auto add = [&](std::string* image, const std::string& digest = "") {
    if (!image->empty()) out.push_back({image, find(*image).value_or(""), digest});
  };
  for (pb::FrameReport& frame : *test.mutable_frames()) {
    frame.clear_diff_image();
    add(frame.mutable_actual_image(), frame.comparison().after_digest());
    add(frame.mutable_golden_image(), frame.comparison().before_digest());
    if (IsExactMatch(frame.comparison())) {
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

Uploads NameImagesByDigest(const FindImage& find, pb::Report& report) {
  std::vector<Slot> slots;
  for (pb::CaseReport& test : *report.mutable_cases())
    ListSlots(find, report.variant(), test, slots);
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

void ForEachPictureToShow(const fs::path& folder, const pb::Report& report,
                          const PictureVisitor& visit) {
  bool wanted = true;
  const auto show = [&](const std::string& image, const std::string& digest = "") {
    if (!wanted || image.empty()) return;
    wanted =
        visit(digest.empty() ? image : digest, ReportFolder::PathOf(folder, image).value_or(""));
  };
  const auto show_frames = [&](const pb::CaseReport& test, bool reviewable) {
    for (const auto* frames : {&test.frames(), &test.base_changes()}) {
      for (const pb::FrameReport& frame : *frames) {
        if (IsReviewable(frame) != reviewable) continue;
        show(frame.actual_image(), frame.comparison().after_digest());
        show(frame.golden_image(), frame.comparison().before_digest());
      }
    }
  };
  for (const pb::CaseReport& test : report.cases()) {
    for (const pb::ClaimReport& claim : test.claims()) {
      for (const std::string& image :
           {claim.frame_image(), claim.earlier_image(), claim.diff_image()})
        show(image);
    }
    show_frames(test, true);
  }
  for (const pb::CaseReport& test : report.cases()) show_frames(test, false);
  // Passing frames give context to a failure in a case, but not in a diff of two folders.
  for (const pb::CaseReport& test : report.cases()) {
    if (test.suite().empty() || !Failed(test)) continue;
    for (const pb::FrameReport& frame : test.frames()) {
      if (wanted && IsExactMatch(frame.comparison()))
        wanted = visit(frame.golden(), GoldenOf(test, frame, report.variant()));
    }
  }
}

}  // namespace frameproof
