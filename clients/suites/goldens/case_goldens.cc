#include "clients/suites/goldens/case_goldens.h"

#include "clients/suites/goldens/golden_paths.h"
#include "clients/suites/goldens/golden_store.h"
#include "renderer/base/words.h"

namespace frameproof {

CaseGoldens::CaseGoldens(fs::path folder, const std::string& variant, std::set<std::string>& files)
    : folder_(std::move(folder)), own_(VariantFolder(variant)), files_(files) {
  for (const std::string& file : files_) others_.try_emplace(VariantFolderOf(file));
  others_.erase("");
  others_.erase(own_);
}

std::string CaseGoldens::TakeFrom(const fs::path& subfolder, const std::string& frame) {
  fs::path file = subfolder / GoldenName(frame);
  if (!files_.contains(file)) file.replace_extension(".PNG");
  return files_.erase(file) > 0 ? folder_ / file : "";
}

std::string CaseGoldens::Take(const std::string& frame) {
  for (auto& [other, frames] : others_) {
    if (!TakeFrom(other, frame).empty()) frames.insert(frame);
  }
  const std::string shared = TakeFrom("", frame);
  const std::string own = own_.empty() ? "" : TakeFrom(own_, frame);
  return own.empty() ? shared : own;
}

std::string CaseGoldens::PathForNew(const std::string& frame) const {
  return folder_ / own_ / GoldenName(frame);
}

void CaseGoldens::SpareOtherVariants() {
  std::erase_if(files_, [&](const std::string& file) {
    const std::string variant = VariantFolderOf(file);
    if (!others_.contains(variant)) return false;
    spared_[variant].push_back(file);
    return true;
  });
}

void CaseGoldens::NotePassed(const std::string& golden) {
  if (own_.empty()) return;
  const fs::path file = fs::path(own_) / fs::path(golden).filename();
  if (folder_ / file != golden || !RepeatsShared(golden)) return;
  files_.insert(file);
  ++repeats_;
}

void CaseGoldens::NoteChanged(const std::string& frame) {
  for (const auto& [other, frames] : others_) {
    if (frames.contains(frame)) ++changed_in_others_[other];
  }
}

std::vector<std::string> CaseGoldens::Warnings() const {
  std::vector<std::string> warnings;
  if (repeats_ > 0) {
    warnings.push_back(absl::StrCat(own_, " has ", Counted(repeats_, "golden"),
                                    " equal to the shared, and so obsolete"));
  }
  for (const auto& [other, count] : changed_in_others_) {
    warnings.push_back(absl::StrCat(other, " has its own golden for ",
                                    Counted(count, "changed frame"), "; check that variant too"));
  }
  for (const auto& [other, files] : spared_) {
    warnings.push_back(absl::StrCat(other, " has ", Counted(std::ssize(files), "golden"),
                                    " with no frame here, such as ", files[0],
                                    "; only that variant's run can call one obsolete"));
  }
  for (std::string& warning : warnings) warning = Printable(warning);
  return warnings;
}

}  // namespace frameproof
