#include <gtest/gtest.h>

#include "clients/files/output_file.h"
#include "clients/files/output_set.h"
#include "clients/files/shared_file.h"
#include "clients/files/testing.h"

namespace frameproof {
namespace {

using Contents = FakeDisk::Contents;
using Fault = FakeDisk::Fault;
using Action = std::function<absl::Status(FakeDisk&)>;

Contents operator+(Contents a, Contents b) {
  a.merge(b);
  return a;
}

absl::Status WriteOne(FakeDisk& disk, const InputFiles& inputs = {}) {
  ASSIGN_OR_RETURN(const auto file, OutputFile::Open(disk, inputs, "out/tour.apng"));
  RETURN_IF_ERROR(file->Append("new "));
  RETURN_IF_ERROR(file->Append("frames"));
  return file->Commit();
}

OutputSet::Options Frames() {
  return {.may_have = [](const std::string& name) { return !name.starts_with('.'); },
          .list = ".list"};
}

OutputSet::Options Report() {
  OutputSet::Options options = Frames();
  options.list = "images/.list";
  options.always_list = true;
  options.keystone = "report";
  return options;
}

absl::Status WriteSet(FakeDisk& disk, const OutputSet::Options& options, const Contents& files,
                      const InputFiles& inputs = {}) {
  ASSIGN_OR_RETURN(const auto set, OutputSet::Open(disk, inputs, "out", options));
  for (const auto& [path, bytes] : files)
    RETURN_IF_ERROR(set->Add(fs::path(path).lexically_relative("out"), bytes));
  return set->Commit();
}

absl::StatusOr<bool> Always() { return true; }

class FaultTest : public testing::TestWithParam<Fault> {
 protected:
  // Strikes each operation of `act` in turn, and then the moment after its last.
  static void AtEachOperation(const std::function<void(FakeDisk&)>& prepare, const Action& act,
                              const std::function<void(FakeDisk&, bool succeeded)>& expect) {
    int operation = 0;
    for (bool struck = true; struck; ++operation) {
      SCOPED_TRACE(absl::StrCat("at operation ", operation));
      FakeDisk disk;
      prepare(disk);
      absl::Status status;
      struck = disk.RunWith(GetParam(), operation, [&] { status = act(disk); });
      EXPECT_TRUE(struck || status.ok()) << status;
      expect(disk, status.ok());
    }
    EXPECT_GT(operation, 3);
  }

  static bool PowerStaysOn() { return GetParam() == Fault::kError || GetParam() == Fault::kKill; }
};

INSTANTIATE_TEST_SUITE_P(Each, FaultTest,
                         testing::Values(Fault::kError, Fault::kKill, Fault::kPowerCut,
                                         Fault::kPowerCutKeepingNames,
                                         Fault::kPowerCutKeepingOneFolder));

TEST_P(FaultTest, AnOutputIsOldOrNew) {
  const Contents fresh = {{"out/tour.apng", "new frames"}};
  for (const Contents& old : {Contents(), Contents{{"out/tour.apng", "old frames"}}}) {
    AtEachOperation([&](FakeDisk& disk) { disk.Put(old); },
                    [](FakeDisk& disk) { return WriteOne(disk); },
                    [&](FakeDisk& disk, bool succeeded) {
                      EXPECT_TRUE(disk.Files() == old || disk.Files() == fresh);
                      if (GetParam() != Fault::kError) return;
                      EXPECT_EQ(disk.Files(/*hidden_too=*/true), succeeded ? fresh : old);
                    });
  }
}

TEST_P(FaultTest, AGoldenIsOldOrNewAndStaysOnceApproved) {
  const Contents fresh = {{"out/title/0.png", "new"}};
  const Action approve = [](FakeDisk& disk) {
    return WriteIf(disk, "out/title/0.png", "new", Always).status();
  };
  for (const Contents& old : {Contents(), Contents{{"out/title/0.png", "old"}}}) {
    AtEachOperation([&](FakeDisk& disk) { disk.Put(old); }, approve,
                    [&](FakeDisk& disk, bool succeeded) {
                      EXPECT_TRUE(disk.Files() == fresh || (!succeeded && disk.Files() == old));
                      EXPECT_TRUE(approve(disk).ok());
                      EXPECT_EQ(disk.Files(/*hidden_too=*/true), fresh);
                    });
  }
}

TEST_P(FaultTest, PruningRemovesOneGoldenForGood) {
  const Contents live = {{"out/title/0.png", "live"}};
  const Contents all = live + Contents{{"out/gone/0.png", "obsolete"}};
  AtEachOperation(
      [&](FakeDisk& disk) { disk.Put(all); },
      [](FakeDisk& disk) { return RemoveIf(disk, "out/gone/0.png", "out", Always).status(); },
      [&](FakeDisk& disk, bool succeeded) {
        EXPECT_TRUE(disk.Files() == live || (!succeeded && disk.Files() == all));
      });
}

TEST_P(FaultTest, AFolderWithAReportIsOldOrNewAndTheNextRunMendsAnyOther) {
  const Contents users = {{"out/images/a/hero.png", "art"}, {"out/notes", "mine"}};
  const Contents old = {{"out/images/a/0.png", "old"},
                        {"out/images/b/0.png", "old"},
                        {"out/report", "old"},
                        {"out/summary", "old"}};
  const Contents fresh = {{"out/images/a/0.png", "new"},
                          {"out/images/c/d/0.png", "new"},
                          {"out/report", "new"},
                          {"out/summary", "new"}};
  const Contents next = {{"out/report", "next"}, {"out/summary", "next"}};
  AtEachOperation(
      [&](FakeDisk& disk) {
        disk.Put(users);
        ASSERT_TRUE(WriteSet(disk, Report(), old).ok());
      },
      [&](FakeDisk& disk) { return WriteSet(disk, Report(), fresh); },
      [&](FakeDisk& disk, bool succeeded) {
        const Contents found = disk.Files();
        if (succeeded || GetParam() == Fault::kError) {
          EXPECT_EQ(found, users + (succeeded ? fresh : old));
        } else if (found.contains("out/report")) {
          EXPECT_TRUE(found == users + old || found == users + fresh);
        }
        EXPECT_TRUE(WriteSet(disk, Report(), next).ok());
        EXPECT_EQ(disk.Files(), users + next);
        EXPECT_EQ(disk.Files(/*hidden_too=*/true).size(), (users + next).size() + 1);
      });
}

TEST_P(FaultTest, FramesNeverCostAUsersFileWithOrWithoutLabels) {
  const Contents users = {{"out/9", "mine"}};
  const Contents old = {{"out/0", "old"}, {"out/1", "old"}, {"out/2", "old"}};
  const Contents fresh = {{"out/0", "new"}, {"out/1", "new"}};
  const Contents next = {{"out/0", "next"}};
  for (const bool labels : {true, false}) {
    AtEachOperation(
        [&](FakeDisk& disk) {
          disk.keeps_labels = labels;
          disk.Put(users);
          ASSERT_TRUE(WriteSet(disk, Frames(), old).ok());
        },
        [&](FakeDisk& disk) { return WriteSet(disk, Frames(), fresh); },
        [&](FakeDisk& disk, bool succeeded) {
          EXPECT_EQ(disk.Files()["out/9"], "mine");
          if (GetParam() == Fault::kError) {
            EXPECT_EQ(disk.Files(), users + (succeeded ? fresh : old));
          }
          if (!PowerStaysOn()) return;
          EXPECT_TRUE(WriteSet(disk, Frames(), next).ok());
          EXPECT_EQ(disk.Files(), users + next);
        });
  }
}

TEST(OutputTest, AnInputIsNeitherReplacedNorRemoved) {
  FakeDisk disk;
  const Contents old = {{"out/tour.apng", "old"}};
  ASSERT_TRUE(WriteSet(disk, Frames(), old).ok());
  InputFiles inputs;
  inputs.Add(disk.Stat("out/tour.apng")->id);

  EXPECT_FALSE(WriteOne(disk, inputs).ok());
  EXPECT_FALSE(WriteSet(disk, Frames(), {{"out/other", "new"}}, inputs).ok());
  EXPECT_EQ(disk.Files(/*hidden_too=*/true), old);
}

TEST(OutputSetTest, AFileThatAUserEditedIsTheirs) {
  FakeDisk disk;
  ASSERT_TRUE(WriteSet(disk, Frames(), {{"out/0", "old"}, {"out/1", "old"}}).ok());
  disk.Put({{"out/1", "edited"}});

  EXPECT_EQ(WriteSet(disk, Frames(), {{"out/0", "new"}, {"out/1", "new"}}), NotOurs("out/1"));
  EXPECT_EQ(disk.Files(), (Contents{{"out/0", "old"}, {"out/1", "edited"}}));
  EXPECT_TRUE(WriteSet(disk, Frames(), {{"out/0", "new"}}).ok());
  EXPECT_EQ(disk.Files(), (Contents{{"out/0", "new"}, {"out/1", "edited"}}));
}

TEST(OutputSetTest, AUsersFileWithTheRightBytesStaysTheirs) {
  FakeDisk disk;
  disk.Put({{"out/0", "same"}});

  EXPECT_TRUE(WriteSet(disk, Frames(), {{"out/0", "same"}}).ok());
  EXPECT_EQ(WriteSet(disk, Frames(), {{"out/0", "other"}}), NotOurs("out/0"));
}

TEST(OutputSetTest, LaterCommitsAddToTheFirstAndAnotherRunLeavesThemBe) {
  FakeDisk disk;
  disk.keeps_labels = false;
  const InputFiles inputs;
  const auto set = *OutputSet::Open(disk, inputs, "out", Frames());
  for (const char* name : {"0", "1"}) {
    ASSERT_TRUE(set->Add(name, "frame").ok());
    ASSERT_TRUE(OutputSet::Open(disk, inputs, "out", Frames()).ok());
    ASSERT_TRUE(set->Commit().ok());
  }

  EXPECT_EQ(disk.Files(), (Contents{{"out/0", "frame"}, {"out/1", "frame"}}));
  EXPECT_TRUE(WriteSet(disk, Frames(), {}).ok());
  EXPECT_EQ(disk.Files(), Contents());
}

TEST(OutputSetTest, PicturesAreFlushedTogether) {
  FakeDisk disk;
  Contents report = {{"out/report", "new"}};
  for (int i = 0; i < 500; ++i) report[absl::StrCat("out/images/", i, "/0.png")] = "new";

  ASSERT_TRUE(WriteSet(disk, Report(), report).ok());
  EXPECT_LE(disk.flushes(), 5);
}

}  // namespace
}  // namespace frameproof
