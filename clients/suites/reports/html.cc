#include <set>

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "clients/suites/reports/changes_hash.h"
#include "clients/suites/reports/formats.h"
#include "clients/suites/reports/page.h"
#include "clients/suites/reports/pictures.h"
#include "clients/suites/reports/seal.h"
#include "renderer/base/words.h"
#include "renderer/formats/png/png_chunks.h"
#include "server/messages/message_file.h"

namespace frameproof {
namespace {

constexpr absl::string_view kMarker = "<!--report-->";
// Enough for a small report to stand alone. The page finds the other pictures in its folder.
constexpr int64_t kPictureBytes = int64_t{4} << 20;

std::string Attribute(absl::string_view name, absl::string_view value) {
  return absl::StrCat(" ", name, "=\"",
                      absl::StrReplaceAll(value, {{"&", "&amp;"}, {"\"", "&quot;"}, {"<", "&lt;"}}),
                      "\"");
}

// The working directory, which the report's paths are from, as a path from the top of its checkout.
std::string PlaceInCheckout() {
  const fs::path here = RealPath(".");
  for (fs::path top = here; top.has_relative_path(); top = top.parent_path()) {
    if (Exists(top / ".git")) return Printable(here.lexically_relative(top).native());
  }
  return "";
}

// Files go in as they are: the page decodes them, and checks their digests.
void AppendPictures(const FinishedRun& run, std::string& html) {
  std::set<std::string> seen;
  int64_t room = kPictureBytes;
  ForEachPictureToShow(
      run.pictures, run.report, [&](const std::string& name, const fs::path& path) {
        if (!seen.insert(name).second) return true;
        std::error_code absent;
        const auto size = static_cast<int64_t>(fs::file_size(path, absent));
        if (absent) return true;
        if (size > room) return false;
        room -= size;
        const absl::StatusOr<Bytes> file = ReadFile(path);
        if (file.ok() && absl::StartsWith(**file, kPngSignature)) {
          absl::StrAppend(&html, R"(<script type="text/plain")", Attribute("id", "png-" + name),
                          ">", absl::Base64Escape(**file), "</script>\n");
        }
        return true;
      });
}

// One page that shows the report, and needs no daemon.
std::string ToHtml(const FinishedRun& run) {
  const absl::string_view page = ReportPage();
  const size_t marker = page.find(kMarker);
  std::string json = ToShortJson(run.report);
  absl::StrReplaceAll({{"<", "\\u003c"}}, &json);
  std::string html;
  // Growing would hold it twice. What is never written to takes no memory.
  html.reserve(page.size() + json.size() + 4 * kPictureBytes);
  absl::StrAppend(&html, page.substr(0, marker), R"(<script type="application/json" id="report")",
                  Attribute("data-changes", ChangesHash(run.report)),
                  CheckPrunable(run.report).ok() ? " data-prunable" : "",
                  Attribute("data-place", PlaceInCheckout()), Attribute("data-folder", run.folder),
                  ">", std::exchange(json, std::string()), "</script>\n");
  AppendPictures(run, html);
  absl::StrAppend(&html, page.substr(marker + kMarker.size()));
  html += SealFor(html);
  return html;
}

bool IsPageOf(const pb::Report& report, const std::string& bytes) {
  return absl::StrContains(bytes, R"(id="report" data-changes=")" + ChangesHash(report)) &&
         !IsSealBroken(bytes);
}

}  // namespace

ReportFormat HtmlFormat() { return {"report.html", ToHtml, IsPageOf}; }

}  // namespace frameproof
