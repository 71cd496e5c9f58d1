#include "clients/suites/reports/wording.h"

#include <filesystem>
#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "google/protobuf/text_format.h"
#include "renderer/base/words.h"
#include "renderer/pixels/geometry_words.h"
#include "server/checks/camera.h"

namespace frameproof {
namespace {

std::string Spell(const pb::Point& point) { return Spelled(Point{point.x(), point.y()}); }
std::string Spell(const pb::Rect& rect) {
  return Spelled(Rect{rect.x(), rect.y(), rect.width(), rect.height()});
}

// Adds "name value" for each figure that FiguresInWords has no words for.
void AddOtherFigures(const pb::Figures& figures, std::vector<std::string>& parts) {
  // `box` and `wrong_pixels` are left to the claim's reason.
  static constexpr absl::string_view kKnown[] = {"examined",
                                                 "first_stamp",
                                                 "last_stamp",
                                                 "box",
                                                 "changed_pixels",
                                                 "changed_in_box",
                                                 "changed_under_stamp",
                                                 "wrong_pixels",
                                                 "most_pixels",
                                                 "most_rows",
                                                 "glyphs",
                                                 "texts"};
  std::vector<const google::protobuf::FieldDescriptor*> fields;
  pb::Figures::GetReflection()->ListFields(figures, &fields);
  google::protobuf::TextFormat::Printer printer;
  printer.SetSingleLineMode(true);
  for (const google::protobuf::FieldDescriptor* field : fields) {
    if (std::ranges::count(kKnown, field->name()) > 0) continue;
    std::string& part = parts.emplace_back(absl::StrReplaceAll(field->name(), {{"_", " "}}));
    const int count =
        field->is_repeated() ? pb::Figures::GetReflection()->FieldSize(figures, field) : 1;
    for (int i = 0; i < count; ++i) {
      std::string value;
      printer.PrintFieldValueToString(figures, field, field->is_repeated() ? i : -1, &value);
      absl::StrAppend(&part, i == 0 ? " " : ", ", absl::StripAsciiWhitespace(value));
    }
  }
}

}  // namespace

std::string ViewInWords(const pb::View& view) {
  return absl::StrCat(view.name().empty() ? "" : Quoted(view.name()) + ", ", "camera ",
                      Spelled(CameraIn(view.camera())), ", tick ", view.tick(),
                      view.seed() == 0 ? "" : absl::StrCat(", seed ", view.seed()),
                      view.target() == pb::ONE_BIT ? ", one-bit" : "");
}

std::string WriterInWords(const pb::Writer& writer) {
  return absl::StrCat("layer ", Quoted(writer.layer()), ", ops[", writer.op(), "] (", writer.kind(),
                      ")");
}

std::string PixelInWords(const pb::PixelChange& pixel) {
  const bool changed = !pixel.before().empty() && pixel.before() != pixel.after();
  return absl::StrCat(
      Spell(pixel.at()), changed ? absl::StrCat(" was ", pixel.before(), " and") : "", " is ",
      pixel.after(), pixel.has_writer() ? ", from " + WriterInWords(pixel.writer()) : "");
}

std::string StampInWords(const pb::Stamp& stamp) {
  return absl::StrCat(Quoted(stamp.layer()), " wrote ", Counted(stamp.written(), "pixel"),
                      stamp.written() > 0 ? absl::StrCat(", ", Grouped(stamp.visible()),
                                                         " visible, in ", Spell(stamp.bounds()))
                                          : "");
}

std::string DifferenceInWords(const pb::Difference& difference) {
  return absl::StrCat(difference.explanation(),
                      difference.has_first() ? "; first " + PixelInWords(difference.first()) : "");
}

std::string FiguresInWords(const pb::Figures& figures) {
  std::vector<std::string> parts = {absl::StrCat(Grouped(figures.examined()), " examined")};
  if (figures.has_first_stamp()) {
    parts.push_back(absl::StrCat("stamp ", Grouped(figures.first_stamp()),
                                 figures.last_stamp() == figures.first_stamp()
                                     ? ""
                                     : ", then " + Grouped(figures.last_stamp())));
  }
  if (figures.has_changed_pixels()) {
    std::string& changed =
        parts.emplace_back(absl::StrCat(Counted(figures.changed_pixels(), "pixel"), " changed"));
    if (figures.has_changed_in_box())
      absl::StrAppend(&changed, ", ", Grouped(figures.changed_in_box()), " in the box");
    if (figures.has_changed_under_stamp())
      absl::StrAppend(&changed, ", ", Grouped(figures.changed_under_stamp()), " under the stamp");
  }
  if (figures.has_most_pixels()) {
    parts.push_back(absl::StrCat("at most ", Counted(figures.most_pixels(), "pixel"), " and ",
                                 Counted(figures.most_rows(), "row"), " a step"));
  }
  if (figures.has_texts()) parts.push_back(Counted(figures.texts(), "text"));
  if (figures.has_glyphs()) parts.push_back(Counted(figures.glyphs(), "glyph"));
  AddOtherFigures(figures, parts);
  return absl::StrJoin(parts, "; ");
}

std::string VerdictName(pb::Verdict verdict) {
  return absl::AsciiStrToLower(pb::Verdict_Name(verdict));
}

std::vector<std::string> ClaimLines(const pb::ClaimResult& claim) {
  if (claim.holds()) {
    return {absl::StrCat(claim.name(), claim.passed() ? " holds: " : " holds, but must fail: ",
                         FiguresInWords(claim.figures()))};
  }
  std::vector<std::string> lines = {absl::StrCat(
      claim.name(), claim.passed() ? " fails, as it must: " : " fails: ", claim.reason())};
  if (!claim.has_counterexample()) return lines;
  const pb::Counterexample& example = claim.counterexample();
  lines.push_back(FiguresInWords(claim.figures()));
  if (claim.passed()) return lines;
  lines.push_back(absl::StrCat(
      "at frame ", example.index(), ": ", ViewInWords(example.view()),
      example.has_earlier_view() ? "; against " + ViewInWords(example.earlier_view()) : ""));
  if (example.has_pixel()) lines.push_back("first wrong pixel: " + PixelInWords(example.pixel()));
  return lines;
}

std::string MissingCharacters(const pb::Frame& frame) {
  if (frame.missing_characters().empty()) return "";
  return absl::StrCat("no font has ", absl::StrJoin(frame.missing_characters(), ", "));
}

std::string TitleOf(const pb::CaseReport& test) {
  return absl::StrCat(test.suite(), test.suite().empty() || test.name().empty() ? "" : ": ",
                      test.name());
}

std::string TroubleOf(const pb::FrameReport& frame) {
  switch (frame.comparison().verdict()) {
    case pb::CHANGED:
      return DifferenceInWords(frame.comparison().difference());
    case pb::NEW:
      return "it has no golden";
    case pb::OBSOLETE:
      return "no frame has this golden";
    default:
      return frame.comparison().error();
  }
}

std::string BaseChangeName(const pb::FrameReport& change) {
  const pb::Verdict verdict = change.comparison().verdict();
  return verdict == pb::NEW ? "added" : verdict == pb::OBSOLETE ? "removed" : "changed";
}

std::string BaseChangeFile(const pb::FrameReport& change) {
  const std::string folder = std::filesystem::path(change.golden()).parent_path().filename();
  const bool is_variant = folder.starts_with('@') && !change.name().starts_with(folder + "/");
  return is_variant ? absl::StrCat(folder, "/", change.name()) : change.name();
}

std::string BaseChangeInWords(const pb::FrameReport& change) {
  const bool changed = change.comparison().verdict() == pb::CHANGED;
  return BaseChangeName(change) + (changed ? ": " + TroubleOf(change) : "");
}

std::string BaseSummaryOf(const pb::Report& report) {
  if (report.merge_base().empty()) return "";
  std::map<std::string, int> counts;
  for (const pb::CaseReport& test : report.cases()) {
    for (const pb::FrameReport& change : test.base_changes()) ++counts[BaseChangeName(change)];
  }
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [name, count] : counts) parts.push_back(absl::StrCat(Grouped(count), " ", name));
  return absl::StrCat("Goldens since the merge base, ", report.merge_base().substr(0, 9), ": ",
                      parts.empty() ? "none changed" : absl::StrJoin(parts, ", "));
}

std::string PartOf(const pb::Run& run) {
  if (run.shard_count() > 1)
    return absl::StrCat("; only shard ", run.shard(), " of ", run.shard_count());
  return run.filtered() ? "; only some cases" : "";
}

std::string SummaryOf(const pb::Totals& totals) {
  const auto listed = [](absl::string_view title,
                         std::initializer_list<std::pair<int, const char*>> counts) {
    std::vector<std::string> parts;
    for (const auto& [count, word] : counts) {
      if (count > 0) parts.push_back(absl::StrCat(Grouped(count), " ", word));
    }
    return parts.empty() ? "" : absl::StrCat(title, absl::StrJoin(parts, ", "));
  };
  std::vector<std::string> parts = {
      listed("frames: ", {{totals.passed(), "passed"},
                          {totals.changed(), "changed"},
                          {totals.new_(), "new"},
                          {totals.obsolete(), "obsolete"},
                          {totals.unreadable(), "unreadable"}}),
      listed("claims: ", {{totals.claims_passed(), "passed"}, {totals.claims_failed(), "failed"}}),
      listed("cases: ", {{totals.errors(), "with errors"}})};
  std::erase(parts, "");
  return parts.empty() ? "this shard has no cases" : absl::StrJoin(parts, "; ");
}

}  // namespace frameproof
