// Races the renderer and codecs against libraries, in one process. bench.py runs it.

#include "tests/bench/harness.h"

#include <chrono>
#include <cstdlib>
#include <cstring>
#include <map>

#include "absl/strings/str_format.h"

namespace frameproof::bench {
namespace {

constexpr int kRounds = 9;

double TimeOneRound(const Work& work) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point start = Clock::now();
  int calls = 0;
  while (calls % kFrames != 0 || Clock::now() - start < std::chrono::milliseconds(10))
    work(calls++ % kFrames);
  return std::chrono::duration<double, std::micro>(Clock::now() - start).count() / calls;
}

void TimeMemset() {
  Surface<Color> frame({256, 144});
  const double time = Time([&](int value) {
    std::memset(frame.Row(0), value, 4 * frame.size().area());
    asm volatile("" : : "r"(frame.Row(0)) : "memory");
  });
  absl::PrintF("{\"theirs\": %g, \"kernels\": \"%s\"}\n", time, ActiveKernels().name);
}

}  // namespace

double Time(const Work& work) {
  double best = TimeOneRound(work);
  for (int round = 1; round < kRounds; ++round) best = std::min(best, TimeOneRound(work));
  return best;
}

void Race(const std::string& work, const std::string& peer, const Work& ours, const Work& theirs,
          const std::string& note) {
  double our_best = TimeOneRound(ours);
  double their_best = TimeOneRound(theirs);
  for (int round = 1; round < kRounds; ++round) {
    our_best = std::min(our_best, TimeOneRound(ours));
    their_best = std::min(their_best, TimeOneRound(theirs));
  }
  absl::PrintF(
      "{\"work\": \"%s\", \"peer\": \"%s\", \"ours\": %g, \"theirs\": %g, \"note\": \"%s\"}\n",
      work, peer, our_best, their_best, note);
}

void Require(bool holds, const char* what) {
  if (holds) return;
  absl::FPrintF(stderr, "the benchmark is not fair: it requires that %s\n", what);
  std::exit(1);
}

Stage::Stage(const pb::Scene& message, const std::string& sheet_png)
    : scene(Scene::Compile(
                message,
                [&](const std::string&) { return std::make_shared<const std::string>(sheet_png); })
                .value()),
      inputs(scene->Bind({}).value()),
      renderer(*scene) {}

const Image& Stage::Draw(View view) {
  if (view.inputs == nullptr) view.inputs = &inputs;
  Require(renderer.SetView(view).ok(), "the view can be drawn");
  renderer.Draw(image);
  return image;
}

}  // namespace frameproof::bench

int main(int argc, char** argv) {
  namespace bench = frameproof::bench;
  const std::map<std::string, void (*)()> races = {{"memset", bench::TimeMemset},
                                                   {"sprites", bench::RaceSprites},
                                                   {"text", bench::RaceText},
                                                   {"glyphs", bench::RaceGlyphs},
                                                   {"reference", bench::RaceGlyphReference},
                                                   {"cell", bench::RaceOneCell},
                                                   {"encode", bench::RacePngEncoding}};
  for (int i = 1; i < argc; ++i) races.at(argv[i])();
}
