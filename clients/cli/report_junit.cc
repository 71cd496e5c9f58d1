#include <pugixml.hpp>
#include <sstream>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "clients/cli/describe.h"
#include "clients/cli/report.h"
#include "server/checks/words.h"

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

}  // namespace

std::string ToJunit(const pb::Report& report) {
  using Lines = std::vector<std::string>;
  pugi::xml_document document;
  const pugi::xml_node root = AddGroup(document, "testsuites", "frameproof");
  for (const pb::CaseReport& test : report.cases()) {
    pugi::xml_node suite = AddGroup(root, "testsuite", TitleOf(test));
    suite.append_attribute("time") = absl::StrFormat("%.3f", test.seconds()).c_str();
    if (!test.error().empty()) AddTest(suite, "the case runs", {test.error()}, true);
    for (const pb::FrameReport& frame : test.frames()) {
      const pb::Verdict verdict = frame.comparison().verdict();
      AddTest(suite, frame.name(),
              verdict == pb::PASSED
                  ? Lines()
                  : Lines{absl::StrCat(Describe(verdict), ": ", TroubleOf(frame))},
              verdict == pb::UNREADABLE);
    }
    for (const pb::ClaimReport& claim : test.claims()) {
      Lines lines = claim.result().passed() ? Lines() : Describe(claim.result());
      if (!claim.reproduce().empty()) lines.push_back(claim.reproduce());
      AddTest(suite, "claim " + claim.result().name(), lines, claim.result().unreadable());
    }
  }
  std::ostringstream xml;
  document.save(xml, "  ");
  return xml.str();
}

}  // namespace frameproof
