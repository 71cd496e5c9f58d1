#include <cstring>
#include <vector>

#include "renderer/base/sha256.h"
#include "renderer/formats/binary/bytes.h"
#include "server/checks/compare/differ.h"
#include "server/checks/compare/digest.h"
#include "tests/bench/harness.h"
#include "tests/bench/scenes.h"

namespace frameproof::bench {
namespace {

constexpr Size kScreen{400, 240};

// What a digest hashes, ready made.
std::string DigestedBytes(const Image& image) {
  std::string bytes;
  AppendBigEndian(bytes, kScreen.width);
  AppendBigEndian(bytes, kScreen.height);
  for (Coord i = 0; i < kScreen.area(); ++i)
    AppendBigEndian(bytes, image.At({i % kScreen.width, i / kScreen.width}));
  return bytes;
}

void RaceDigestOf(const std::string& kind, const std::vector<Image>& frames) {
  std::vector<std::string> bytes;
  for (const Image& frame : frames) {
    bytes.push_back(DigestedBytes(frame));
    Require(Digest(frame) == Sha256(bytes.back()), "both hash the same bytes");
  }
  Race(
      "The digest of a 400x240 frame, " + kind, "SHA-256",
      [&](int frame) { Digest(frames[frame]); }, [&](int frame) { Sha256(bytes[frame]); });
}

}  // namespace

// Of equal frames, so that both must read every pixel.
void RaceCompare() {
  const std::vector<Image> before = TownFrames(kScreen);
  const std::vector<Image> after = TownFrames(kScreen);
  Differ differ;
  Race(
      "Compare two 400x240 frames in memory", "memcmp",
      [&](int frame) {
        Require(differ.Compare(before[frame], after[frame]).Count() == 0, "they are equal");
      },
      [&](int frame) {
        Require(std::memcmp(before[frame].colors().Row(0), after[frame].colors().Row(0),
                            4 * kScreen.area()) == 0,
                "they are equal");
      });
}

void RaceDigest() {
  RaceDigestOf("16 colours", ValleyFrames(kScreen));
  RaceDigestOf("true colour", TownFrames(kScreen));
}

}  // namespace frameproof::bench
