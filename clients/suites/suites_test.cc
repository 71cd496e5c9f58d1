#include <gmock/gmock.h>

#include <fstream>

#include "clients/suites/approval.h"
#include "clients/suites/filters.h"
#include "clients/suites/goldens/golden_paths.h"
#include "clients/suites/reports/formats.h"
#include "clients/suites/shards.h"
#include "clients/suites/suite_run.h"

namespace frameproof {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

std::string Case(const std::string& name, const std::string& color = "#FF0000") {
  return absl::StrCat("cases { name: '", name, "' frames { views { name: 'f' } }\n",
                      "inline_scene { canvas { width: 2 height: 2 }\n",
                      "layers { name: 'l' ops { fill: '", color, "' } } } }\n");
}

// Each test runs in an empty folder.
class SuitesTest : public testing::Test {
 protected:
  void SetUp() override {
    std::string folder = testing::TempDir() + "/suites-XXXXXX";
    ASSERT_NE(mkdtemp(folder.data()), nullptr);
    fs::current_path(folder);
    FilesRead().Clear();
  }

  static void WriteSuite(const std::string& text) { std::ofstream("suite.txtpb") << text; }

  static pb::Report Check(const RunOptions& options = {}, const std::string& out = "") {
    const ReportFolder folder = ReportFolder::Create(out).value();
    pb::Report report = RunSuites(FindSuites({}).value(), options, folder).value();
    Conclude(report);
    EXPECT_EQ(folder.Write(report), absl::OkStatus());
    return report;
  }

  static pb::Approval Approve(const ApprovalOptions& options = {}) {
    return RunAndApprove({}, {}, options).value().changes;
  }
};

TEST(FiltersTest, AFrameFilterNeedsItsCaseButDoesNotSelectAllOfIt) {
  EXPECT_FALSE(Selects({"title/f*"}, "title"));
  EXPECT_TRUE(Selects({"title/f*"}, "title/first"));
  EXPECT_TRUE(MayHoldSelected({"title/f*"}, "title"));
  EXPECT_FALSE(MayHoldSelected({"title/f*"}, "menu"));
}

TEST(GoldenPathsTest, NamesStayInsideTheSuitesFolder) {
  EXPECT_EQ(GoldenPath("a/suite.txtpb", "..", "x/y"), "a/approved/%2E%2E/x%2Fy.png");
  EXPECT_EQ(GoldenFolder("a/hud.suite.json"), "a/hud.approved");
}

TEST_F(SuitesTest, AFrameIsNewThenPassesThenChanges) {
  WriteSuite(Case("a"));
  EXPECT_EQ(Check().totals().new_(), 1);
  EXPECT_THAT(Approve().written(), ElementsAre("approved/a/f.png"));
  EXPECT_TRUE(Check().passed());
  WriteSuite(Case("a", "#0000FF"));
  EXPECT_EQ(Check().totals().changed(), 1);
}

TEST_F(SuitesTest, OnlyAnUnfilteredRunPrunes) {
  WriteSuite(Case("a") + Case("b"));
  Approve();
  WriteSuite(Case("a"));
  EXPECT_THAT(Approve({.filters = {"a"}, .prune = true}).problems(),
              ElementsAre(HasSubstr("nothing was pruned")));
  EXPECT_THAT(Approve({.prune = true}).removed(), ElementsAre("approved/b/f.png"));
}

TEST_F(SuitesTest, AnErrorGivesTheLineOfItsField) {
  WriteSuite(Case("a") + Case("b", "no colour"));
  EXPECT_THAT(Check().cases(1).error(), StartsWith("suite.txtpb:6: inline_scene.layers[0].ops[0]"));
}

TEST_F(SuitesTest, ProgressReachesItsTotal) {
  WriteSuite(Case("a") + Case("b"));
  std::pair<int64_t, int64_t> last;
  Check({.on_progress = [&](int64_t done, int64_t total) { last = {done, total}; }});
  EXPECT_THAT(last, testing::Pair(2, 2));
}

TEST_F(SuitesTest, ShardsMergeOnlyIfNoneIsMissing) {
  WriteSuite(Case("a") + Case("b") + Case("c"));
  const pb::Report first = Check({.shard = 1, .shard_count = 2});
  const pb::Report second = Check({.shard = 2, .shard_count = 2});
  EXPECT_EQ(CheckShards({"1"}, {first}).message(), "shard 2 of 2 is missing");
  EXPECT_EQ(CheckShards({"1", "2"}, {first, second}), absl::OkStatus());
  EXPECT_EQ(MergeShards({"1", "2"}, {first, second}, {}).value().cases_size(), 3);
}

TEST_F(SuitesTest, EveryFormatIsReplacedIfItIsOursAndSparedIfNot) {
  WriteSuite(Case("a"));
  for (const ReportFormat& format : ReportFormats()) {
    SCOPED_TRACE(format.file);
    const fs::path out = absl::StrCat("out-", format.file);
    Check({}, out);
    EXPECT_GT(fs::file_size(out / format.file), 0);
    // A copy has neither the hidden list nor the files' labels, as after an archive.
    const fs::path copy = absl::StrCat("copy-", format.file);
    fs::copy(out, copy, fs::copy_options::recursive);
    ASSERT_TRUE(fs::remove(copy / "images/.frameproof"));
    EXPECT_EQ(ReportFolder::Create(copy).status(), absl::OkStatus());
    std::ofstream(copy / format.file) << "my own notes";
    EXPECT_FALSE(ReportFolder::Create(copy).ok());
  }
}

}  // namespace
}  // namespace frameproof
