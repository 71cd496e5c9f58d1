#include "server/engine/jobs/engine.h"

#include <atomic>
#include <cstdlib>

#include "renderer/base/sha256.h"
#include "renderer/scene/testing.h"
#include "server/engine/jobs/content_store.h"

namespace {

std::atomic<int64_t> allocations = 0;

void* Allocate(size_t size, size_t alignment) {
  ++allocations;
  return std::aligned_alloc(alignment, (size / alignment + 1) * alignment);
}

}  // namespace

// Not inlined, or the compiler would take each pair for a mismatch.
[[gnu::noinline]] void* operator new(size_t size) { return Allocate(size, 16); }
[[gnu::noinline]] void* operator new(size_t size, const std::nothrow_t&) noexcept {
  return Allocate(size, 16);
}
[[gnu::noinline]] void* operator new(size_t size, std::align_val_t to) {
  return Allocate(size, static_cast<size_t>(to));
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, size_t) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::align_val_t) noexcept {
  std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, size_t, std::align_val_t) noexcept {
  std::free(memory);
}

namespace frameproof {
namespace {

pb::RenderSequenceResponse RunJob(const std::string& job, int threads) {
  ContentStore content(0);
  pb::RenderSequenceResponse all;
  const absl::Status status = Engine({.threads = threads})
                                  .Run(testing::Parse<pb::Job>(job), content.ForCall(),
                                       [&](pb::RenderSequenceResponse& response) {
                                         all.MergeFrom(response);
                                         return absl::OkStatus();
                                       });
  EXPECT_TRUE(status.ok()) << status;
  return all;
}

TEST(EngineTest, TheCounterexampleIsTheFirstInOrderWithAnyNumberOfThreads) {
  // The rock passes over the HUD from camera 700 on, and another does from 900.
  const std::string job = R"(
    scene {
      canvas { width: 64 height: 8 }
      layers { name: "hud" space: SCREEN ops { rect { width: 4 height: 4 color: "#FFFFFF" } } }
      layers {
        name: "rocks"
        ops { rect { x: 703 width: 1 height: 1 color: "#808080" } }
        ops { rect { x: 903 width: 9 height: 1 color: "#808080" } }
      }
    }
    frames { pan { to { x: 1000 } } }
    claims { pan_invariance { layers: "hud" } })";
  const pb::ClaimResult alone = RunJob(job, 1).claims(0);
  EXPECT_EQ(alone.counterexample().index(), 700);
  EXPECT_EQ(alone.figures().examined(), 700);
  for (const int threads : {2, 7, 16}) {
    EXPECT_EQ(RunJob(job, threads).claims(0).SerializeAsString(), alone.SerializeAsString())
        << threads;
  }
}

TEST(EngineTest, AResumedJobSendsOnlyLaterFramesButClaimsCoverAll) {
  const pb::RenderSequenceResponse response = RunJob(R"(
    frames { pan { to { x: 9 } } } first_frame: 7 output { format: NONE }
    claims { pan_invariance { layers: "readout" } })",
                                                     2);
  ASSERT_EQ(response.frames_size(), 3);
  EXPECT_EQ(response.frames(0).index(), 7);
  EXPECT_EQ(response.claims(0).figures().examined(), 9);
}

// It is mostly for ThreadSanitizer: the jobs share scenes, worlds, fonts and files, the caches are
// small enough to evict, and some jobs are cancelled.
TEST(EngineTest, JobsAtOnceGiveWhatEachGivesAlone) {
  const std::string png = RunJob("output {}", 1).frames(0).data();
  std::vector<pb::Job> jobs;
  for (
      const char* text : {
          R"(frames { seeds: [1, 2, 3] targets: [COLOR, ONE_BIT] pan { to { x: 5 } } }
              scene { world { cells { width: 40 height: 40 } } } output { digest: true stamps: "readout" })",
          R"(frames { ticks: [0, 1, 2] cameras: [{}, { x: 9 }] view { text { text: "Hi" font: "8x16" } } }
              claims { pan_invariance { layers: "readout" } } claims { legible { layers: "readout" } }
              claims { tick_delta { must_change: "readout" may_change: ["water", "creatures"] } })",
          R"(scene { sheets { name: "s" file: "s.png" } layers { name: "l" ops { blit { sheet: "s" } } } }
              frames { targets: [COLOR, ONE_BIT] pan { to { x: 3 } } } output { changes: true })",
          R"(capture { frames: [{ file: "s.png" }, { file: "s.png" name: "b" }] } output { format: SMALLEST_PNG })",
          R"(frames { cameras: [{}, { x: 1 }] } goldens: [{}, {}] output { images: true })",
      }) {
    pb::Job& job = jobs.emplace_back(testing::Parse<pb::Job>(text));
    job.add_files()->set_name("s.png");
    for (auto* files : {job.mutable_files(), job.mutable_goldens()}) {
      for (pb::File& file : *files) {
        file.set_data(png);
        file.set_sha256(Sha256(png));
      }
    }
  }
  const auto run = [](Engine& engine, ContentStore& content, const pb::Job& job, bool cancel) {
    pb::RenderSequenceResponse all;
    const auto gather = [&](pb::RenderSequenceResponse& response) {
      all.MergeFrom(response);
      return cancel ? CallCancelled() : absl::OkStatus();
    };
    const absl::Status status = engine.Run(job, content.ForCall(), gather, [&] { return cancel; });
    EXPECT_EQ(status.code(), cancel ? absl::StatusCode::kCancelled : absl::StatusCode::kOk)
        << status;
    return all.SerializeAsString();
  };

  ContentStore content(std::ssize(png) + 1000);
  std::vector<std::string> alone;
  alone.reserve(jobs.size());
  Engine single({.threads = 1});
  for (const pb::Job& job : jobs) alone.push_back(run(single, content, job, false));
  pb::DiffJob pairs;
  for (int i = 0; i < 8; ++i) {
    *pairs.add_pairs()->mutable_before() = jobs[0].files(0);
    pairs.mutable_pairs(i)->mutable_after()->set_data(png + "trailer");
  }

  Engine shared({.threads = 4, .scene_cache_bytes = single.cached_bytes() * 3 / 4});
  std::vector<std::jthread> clients(6);
  for (size_t client = 0; client < clients.size(); ++client) {
    clients[client] = std::jthread([&, client] {
      for (size_t turn = client; turn < client + 2 * jobs.size(); ++turn) {
        const size_t job = turn % jobs.size();
        run(shared, content, jobs[job], true);
        EXPECT_TRUE(run(shared, content, jobs[job], false) == alone[job]) << job;
      }
      const auto all_pass = [](pb::DiffManyResponse& response) {
        EXPECT_EQ(response.comparisons(0).verdict(), pb::PASSED);
        return absl::OkStatus();
      };
      EXPECT_TRUE(shared.Run(pairs, content.ForCall(), all_pass).ok());
    });
  }
}

TEST(EngineTest, AFrameOfASequenceAllocatesNothing) {
  testing::Stage stage("world {}");
  const auto draw_all = [&] {
    for (const Target target : {Target::kColor, Target::kOneBit}) {
      for (int64_t tick = 0; tick < 20; ++tick)
        stage.Draw({.tick = tick, .camera = {tick, -tick}, .target = target});
    }
  };
  const int64_t at_first = allocations;
  // A sheet is dithered once, after it has been drawn from for a while.
  for (int round = 0; round < 10; ++round) draw_all();
  const int64_t once_warm = allocations;
  draw_all();
  EXPECT_GT(once_warm, at_first);
  EXPECT_EQ(allocations, once_warm);
}

TEST(LruCacheTest, EvictsTheLeastRecentlyUsedToStayWithinItsSize) {
  LruCache<int> cache(2600);
  for (const char* key : {"a", "b"}) cache.Insert(key, std::make_shared<int>(), 1000);
  cache.Find("a");
  cache.Insert("c", std::make_shared<int>(), 1000);
  cache.Insert("huge", std::make_shared<int>(), 9000);
  EXPECT_TRUE(cache.Find("a") && cache.Find("c"));
  EXPECT_FALSE(cache.Find("b") || cache.Find("huge"));
}

}  // namespace
}  // namespace frameproof
