#include <filesystem>

#include "gmock/gmock.h"
#include "server/history/history.h"

namespace frameproof {
namespace {

using ::testing::ElementsAre;
using ::testing::FieldsAre;

// Stores a run that has one obsolete golden.
void Publish(History& history) {
  pb::NewRun run;
  run.mutable_report()->set_version(kReportVersion);
  run.mutable_report()->add_cases()->add_frames()->mutable_comparison()->set_verdict(pb::OBSOLETE);
  EXPECT_TRUE(history.Publish(*Submission::Of(run), history.MakeSpool(), 1)->has_run());
}

void Decide(History& history, int32_t run, pb::Review::Decision decision) {
  pb::ReviewFramesRequest request;
  request.set_run(run);
  request.add_decisions()->set_frame(1);
  request.mutable_decisions(0)->set_decision(decision);
  EXPECT_TRUE(history.Review(request, "", 1).ok());
}

TEST(NoticeTest, ARunStaysPendingUntilItsNewestStateIsTold) {
  const std::string folder = ::testing::TempDir() + "notices";
  std::filesystem::remove_all(folder);
  Publish(**History::Open(folder, 1 << 20));

  std::vector<int32_t> heard;
  auto history = *History::Open(folder, 1 << 20, [&](int32_t run) { heard.push_back(run); });
  Publish(*history);
  Publish(*history);
  EXPECT_THAT(*history->PendingNotices(), ElementsAre(FieldsAre(2, 1), FieldsAre(3, 1)));
  Decide(*history, 2, pb::Review::ACCEPTED);
  Decide(*history, 2, pb::Review::ACCEPTED);
  EXPECT_THAT(heard, ElementsAre(2, 3, 2, 3));
  EXPECT_TRUE(history->MarkTold(2, 1).ok());
  EXPECT_TRUE(history->MarkTold(3, 2).ok());

  history = *History::Open(folder, 1 << 20);
  EXPECT_THAT(*history->PendingNotices(), ElementsAre(FieldsAre(2, 2)));
  Decide(*history, 1, pb::Review::REJECTED);
  EXPECT_THAT(*history->PendingNotices(), ElementsAre(FieldsAre(2, 3), FieldsAre(3, 3)));
}

}  // namespace
}  // namespace frameproof
