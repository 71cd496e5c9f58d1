#include "server/checks/claims/text_trials.h"

#include <gmock/gmock.h>

#include "absl/strings/str_join.h"
#include "google/protobuf/text_format.h"

namespace frameproof {
namespace {

using ::testing::HasSubstr;

// The strings tried, with "|" between trials and "+" within one; or the error.
std::string Tried(const std::string& file, const std::string& settings = "variable: 'label'") {
  pb::TextFits message;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(settings, &message));
  message.set_table(file[0] == '{' || file[0] == '[' ? "t.json" : "t.csv");
  Variables::Given defaults;
  defaults["label"] = defaults["hint"] = "";
  const absl::StatusOr<std::vector<Trial>> trials = ReadTrials(
      message, [&](const std::string&) { return std::make_shared<const std::string>(file); },
      {.find = std::bind_front(&Variables::Find, Variables(defaults, false)), .knows_names = true});
  if (!trials.ok()) return std::string(trials.status().message());
  return absl::StrJoin(*trials, "|", [](std::string* out, const Trial& trial) {
    *out += absl::StrJoin(trial.values, "+",
                          [](std::string* text, const Override& set) { *text += set.value; });
  });
}

TEST(TextTrialsTest, OnlyTheFirstColumnWithAKeysNameIsTheKey) {
  EXPECT_EQ(Tried("keys,en,id\ngo,Go,Pergi\n"), "Go|Pergi");
  EXPECT_EQ(Tried(",en,id,\ngo,Go,Pergi,\n"), "Go|Pergi");
  EXPECT_EQ(Tried("en,ID,id\nGo,7,Pergi\n"), "Go|Pergi");
  EXPECT_EQ(Tried(R"({"go": {"id": "Pergi", "key": "Kunci"}})"), "Pergi|Kunci");
  EXPECT_EQ(Tried(R"([{"id": 7, "en": "Go"}])"), "Go");
  EXPECT_THAT(Tried("key,label,id\ngo,Go,Pergi\n", ""), HasSubstr("no variable \"id\""));
}

TEST(TextTrialsTest, ARowThatLacksAStringIsAnError) {
  EXPECT_THAT(Tried("key,en,de\ngo,Go,Los\nStop\n"), HasSubstr("\"Stop\" has 1 cell,"));
  for (const char* row : {R"({"label": "b"})", R"({"label": "b", "hint": null})", "{}"}) {
    const std::string file = absl::StrCat(R"([{"label": "a", "hint": "h"}, )", row, "]");
    EXPECT_THAT(Tried(file), HasSubstr("it has no string")) << row;
    EXPECT_THAT(Tried(file, ""), HasSubstr("t.json: row 2")) << row;
  }
  EXPECT_THAT(Tried(R"({"a": "A", "b": null})"), HasSubstr("row 2 \"b\""));
  EXPECT_EQ(Tried(R"([{"label": "a", "note": "n"}, {"label": "b"}])", "columns: 'label'"), "a|b");
}

TEST(TextTrialsTest, ARepeatedKeyIsAnError) {
  for (const char* file :
       {"key,en\ngo,A\ngo,B\n", R"({"go": "A", "go": "B"})", R"({"a": {"go": "A", "go": "B"}})",
        R"([{"go": null, "go": "B"}])", R"([{"id": "go", "en": "A"}, {"id": "go", "en": "B"}])"}) {
    EXPECT_THAT(Tried(file), HasSubstr("the key \"go\" is given twice")) << file;
  }
  EXPECT_THAT(Tried("label,label\nA,B\n", ""), HasSubstr("two columns are named \"label\""));
  EXPECT_EQ(Tried("lang,label,hint\nen,A,a\nen,B,b\n", ""), "A+a|B+b");
}

TEST(TextTrialsTest, ATableWithNoStringsIsAnError) {
  for (const char* file : {"key,en\ngo,\n", "key\ngo\n", R"({"go": {}})", R"({"go": ""})", "[{}]"})
    EXPECT_THAT(Tried(file), HasSubstr("no column has strings")) << file;
  EXPECT_THAT(Tried("{}"), HasSubstr("no rows"));
}

TEST(TextTrialsTest, EveryNestedStringIsTried) {
  EXPECT_EQ(Tried(R"({"a": ["b", {"c": "d"}], "e": "f"})"), "b|d|f");
  EXPECT_EQ(Tried(R"([["a"], "b"])"), "a|b");
  EXPECT_THAT(Tried(R"({"a": {"b": {"c": "d"}}})", ""), HasSubstr("no variable \"b.c\""));
}

TEST(TextTrialsTest, GodotsTablesAreReadAsGodotShowsThem) {
  EXPECT_EQ(Tried("keys,en\na,say \"x, y\"\nb,\"q\"\"\" \nb,\"q\"\"\" \n"), "say x, y|q\" |q\" ");
  EXPECT_EQ(Tried("keys,en,fr\nGo,,Va\nstop,Stop,\n"), "Go||Va|Stop|");
  EXPECT_THAT(Tried("en,?context,?plural,fr\ncat,a pet,cats,chat\n"),
              ::testing::EndsWith("|cat|cats|chat"));
  EXPECT_THAT(Tried("STRING_ID,en,id\ngo,Go,Pergi\nrun,Run,Pergi\n"), HasSubstr("Go|Pergi"));
}

TEST(TextTrialsTest, AFirstRowThatMayBeStringsIsTried) {
  EXPECT_EQ(Tried("Key,Taste\nGo,Los\n"), "Taste|Los");
  EXPECT_EQ(Tried("yes,no\nGo,Los\n"), "yes|no|Go|Los");
  EXPECT_EQ(Tried("key,pt_BR,zh-Hans,text\ngo,A,B,C\n"), "A|B|C");
  EXPECT_EQ(Tried("Key,German\nGo,Los\n", "variable: 'label' columns: 'German'"), "Los");
  EXPECT_EQ(Tried(R"([{"German": "Los"}])"), "Los");
}

TEST(TextTrialsTest, EscapesAreUndoneInGodotsTablesAndMustBeSettledInOthers) {
  EXPECT_EQ(Tried("keys,en\n"
                  R"(go,a\nb\tc\'\\ \x)"),
            "a\nb\tc'\\ \\x");
  EXPECT_EQ(Tried("keys,en\n"
                  R"(go,a\\nb)"),
            "a\\\nb");
  EXPECT_EQ(Tried("keys,en\ngo,a\\nb", "variable: 'label' escapes: false"), "a\\nb");
  for (const char* file : {"key,en\ngo,a\\nb", R"({"go": "a\\nb"})"}) {
    EXPECT_THAT(Tried(file), HasSubstr("set `escapes: true`"));
    EXPECT_EQ(Tried(file, "variable: 'label' escapes: true"), "a\nb");
    EXPECT_EQ(Tried(file, "variable: 'label' escapes: false"), "a\\nb");
  }
}

// In quadratic time this would run past the test's limit.
TEST(TextTrialsTest, ReadsALargeJsonObject) {
  std::string file = "{";
  for (int i = 0; i < 500'000; ++i) absl::StrAppend(&file, "\"", 1'000'000 + i, R"(":{"en":"a"},)");
  file.back() = '}';
  EXPECT_EQ(Tried(file).size(), 999'999);
}

}  // namespace
}  // namespace frameproof
