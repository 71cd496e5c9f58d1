#include <map>
#include <pugixml.hpp>
#include <sstream>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "clients/suites/reports/formats.h"
#include "clients/suites/reports/seal.h"
#include "clients/suites/reports/wording.h"
#include "renderer/base/words.h"

namespace frameproof {
namespace {

void Increment(pugi::xml_node node, const char* count) {
  node.attribute(count) = node.attribute(count).as_int() + 1;
}

pugi::xml_node AddGroup(pugi::xml_node parent, const char* element, const std::string& name) {
  pugi::xml_node group = parent.append_child(element);
  group.append_attribute("name") = Printable(name).c_str();
  for (const char* count : {"tests", "failures", "errors"}) group.append_attribute(count) = 0;
  return group;
}

// CI systems take two tests of one class and name for one test.
class Names {
 public:
  std::string Distinct(const std::string& group, const std::string& wanted) {
    int& uses = uses_[{group, wanted}];
    if (++uses == 1) return wanted;
    return Distinct(group, absl::StrCat(wanted, " #", uses));
  }

 private:
  std::map<std::pair<std::string, std::string>, int> uses_;
};

void SetTime(pugi::xml_node node, double seconds) {
  node.append_attribute("time") = absl::StrFormat("%.6f", seconds).c_str();
}

// It passed, if `lines` is empty.
void AddTest(pugi::xml_node suite, const std::string& name, std::vector<std::string> lines,
             bool is_error) {
  pugi::xml_node test = suite.append_child("testcase");
  test.append_attribute("classname") = suite.attribute("name").value();
  test.append_attribute("name") = Printable(name).c_str();
  for (const pugi::xml_node group : {suite, suite.parent()}) {
    Increment(group, "tests");
    if (!lines.empty()) Increment(group, is_error ? "errors" : "failures");
  }
  if (lines.empty()) return;
  for (std::string& line : lines) line = Printable(line);
  pugi::xml_node trouble = test.append_child(is_error ? "error" : "failure");
  trouble.append_attribute("message") = lines[0].c_str();
  trouble.text() = absl::StrJoin(lines, "\n").c_str();
}

// Warnings go on the first test, since not every CI system shows a group's output.
void AddWarnings(const pb::CaseReport& test, pugi::xml_node suite) {
  if (test.warnings().empty()) return;
  std::string lines;
  for (const std::string& warning : test.warnings())
    absl::StrAppend(&lines, "warning: ", Printable(warning), "\n");
  pugi::xml_node holder = suite.first_child().empty() ? suite : suite.first_child();
  holder.append_child("system-out").text() = lines.c_str();
}

std::string ToJunit(const FinishedRun& run) {
  using Lines = std::vector<std::string>;
  pugi::xml_document document;
  const pugi::xml_node root = AddGroup(document, "testsuites", "frameproof");
  Names names;
  double seconds = 0;
  for (const pb::CaseReport& test : run.report.cases()) {
    pugi::xml_node suite = AddGroup(root, "testsuite", TitleOf(test));
    SetTime(suite, test.seconds());
    seconds += test.seconds();
    if (!test.error().empty()) AddTest(suite, "the case runs", {test.error()}, true);
    for (const pb::FrameReport& frame : test.frames()) {
      const pb::Verdict verdict = frame.comparison().verdict();
      AddTest(suite, frame.name(),
              verdict == pb::PASSED
                  ? Lines()
                  : Lines{absl::StrCat(VerdictName(verdict), ": ", TroubleOf(frame))},
              verdict == pb::UNREADABLE);
    }
    for (const pb::ClaimReport& claim : test.claims()) {
      Lines lines = claim.result().passed() ? Lines() : ClaimLines(claim.result());
      if (!claim.reproduce().empty()) lines.push_back(claim.reproduce());
      AddTest(suite, "claim " + claim.result().name(), lines, claim.result().unreadable());
    }
    for (const pugi::xml_node each : suite.children()) {
      each.attribute("name") =
          names.Distinct(suite.attribute("name").value(), each.attribute("name").value()).c_str();
      // A case's frames and claims are examined together, so they share its time.
      SetTime(each, test.seconds() / suite.attribute("tests").as_int());
    }
    AddWarnings(test, suite);
  }
  SetTime(root, seconds);
  std::ostringstream xml;
  document.save(xml, "  ");
  std::string text = std::move(xml).str();
  text += SealFor(text);
  return text;
}

bool IsOurJunit(const pb::Report& /*report*/, const std::string& bytes) {
  return absl::StrContains(bytes, R"(<testsuites name="frameproof")") && !IsSealBroken(bytes);
}

}  // namespace

ReportFormat JunitFormat() { return {"junit.xml", ToJunit, IsOurJunit}; }

}  // namespace frameproof
