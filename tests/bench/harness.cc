// Races the renderer and codecs against libraries, in one process. bench.py runs it.

#include "tests/bench/harness.h"

#include <cstdlib>
#include <cstring>
#include <ctime>
#include <limits>
#include <map>
#include <vector>

#include "absl/strings/str_format.h"
#include "renderer/pixels/testing.h"

namespace frameproof::bench {
namespace {

// Many short rounds find a quiet moment on a busy machine, but slow work can't afford them.
constexpr int kFewestRounds = 3;
constexpr double kRoundMicroseconds = 2000;
constexpr double kRaceMicroseconds = 500'000;

// Time spent waiting for a processor doesn't count.
double Microseconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * 1e6 + now.tv_nsec / 1e3;
}

double TimeOneRound(const Work& work) {
  const double start = Microseconds();
  int calls = 0;
  // Reading this clock is a system call, so it is seldom read.
  for (int passes = 1;; passes *= 2) {
    for (; calls < passes * kFrames; ++calls) work(calls % kFrames);
    const double spent = Microseconds() - start;
    if (spent >= kRoundMicroseconds) return spent / calls;
  }
}

// The best round of each, taking turns.
std::vector<double> BestTimes(const std::vector<Work>& works) {
  std::vector<double> best(works.size(), std::numeric_limits<double>::infinity());
  const double end = Microseconds() + kRaceMicroseconds * works.size();
  for (int round = 0; round < kFewestRounds || Microseconds() < end; ++round) {
    for (size_t i = 0; i < works.size(); ++i) best[i] = std::min(best[i], TimeOneRound(works[i]));
  }
  return best;
}

void TimeMemset() {
  for (const Size size : {Size{256, 144}, Size{400, 240}}) {
    Surface<Color> frame(size);
    const double time = Time([&](int value) {
      std::memset(frame.Row(0), value, 4 * size.area());
      asm volatile("" : : "r"(frame.Row(0)) : "memory");
    });
    absl::PrintF("{\"theirs\": %g, \"kernels\": \"%s\"}\n", time, ActiveKernels().name);
  }
}

}  // namespace

double Time(const Work& work) { return BestTimes({work})[0]; }

void Race(const std::string& work, const std::string& peer, const Work& ours, const Work& theirs,
          const std::string& note) {
  const std::vector<double> best = BestTimes({ours, theirs});
  absl::PrintF(
      "{\"work\": \"%s\", \"peer\": \"%s\", \"ours\": %g, \"theirs\": %g, \"note\": \"%s\"}\n",
      work, peer, best[0], best[1], note);
}

void Require(bool holds, const char* what) {
  if (holds) return;
  absl::FPrintF(stderr, "the benchmark is not fair: it requires that %s\n", what);
  std::exit(1);
}

void RequireEqual(const Image& ours, const Image& theirs) {
  Require(testing::FirstDifference(ours, theirs).empty(), "both have the same pixels");
}

}  // namespace frameproof::bench

int main(int argc, char** argv) {
  namespace bench = frameproof::bench;
  const std::map<std::string, void (*)()> races = {{"memset", bench::TimeMemset},
                                                   {"sprites", bench::RaceSprites},
                                                   {"wide-sprites", bench::RaceWideSprites},
                                                   {"text", bench::RaceText},
                                                   {"tiles", bench::RaceTiles},
                                                   {"glyphs", bench::RaceGlyphs},
                                                   {"reference", bench::RaceGlyphReference},
                                                   {"cell", bench::RaceOneCell},
                                                   {"encode", bench::RacePngEncoding},
                                                   {"truecolor", bench::RaceTruecolorEncoding},
                                                   {"decode", bench::RacePngDecoding},
                                                   {"compare", bench::RaceCompare},
                                                   {"digest", bench::RaceDigest}};
  for (int i = 1; i < argc; ++i) races.at(argv[i])();
}
