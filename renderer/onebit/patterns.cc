#include "renderer/onebit/patterns.h"

#include <bit>
#include <utility>

#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "renderer/base/status.h"

namespace frameproof::patterns {
namespace {

constexpr uint32_t kBayer[8][8] = {
    {0, 32, 8, 40, 2, 34, 10, 42},  {48, 16, 56, 24, 50, 18, 58, 26},
    {12, 44, 4, 36, 14, 46, 6, 38}, {60, 28, 52, 20, 62, 30, 54, 22},
    {3, 35, 11, 43, 1, 33, 9, 41},  {51, 19, 59, 27, 49, 17, 57, 25},
    {15, 47, 7, 39, 13, 45, 5, 37}, {63, 31, 55, 23, 61, 29, 53, 21}};

constexpr std::pair<absl::string_view, Pattern> kNamed[] = {{"Black", kBlack},
                                                            {"White", kWhite},
                                                            {"Dither25", kDither25},
                                                            {"Dither50", kDither50},
                                                            {"Dither75", kDither75},
                                                            {"DiagonalUp", kDiagonalUp},
                                                            {"DiagonalDown", kDiagonalDown},
                                                            {"HLines", kHLines},
                                                            {"VLines", kVLines},
                                                            {"Checker2", kChecker2},
                                                            {"Dots", kDots}};

// For each level, the pattern of the pixels where is_set(level, x, y).
template <typename IsSet>
constexpr std::array<Pattern, 256> ByLevel(IsSet is_set) {
  std::array<Pattern, 256> table{};
  for (uint32_t level = 0; level < 256; ++level) {
    for (int bit = 0; bit < 64; ++bit) {
      if (is_set(level, bit % 8, bit / 8)) table[level].bits |= uint64_t{1} << bit;
    }
  }
  return table;
}

constexpr auto kDithered =
    ByLevel([](uint32_t light, int x, int y) { return 4 * kBayer[y][x] + 2 >= 255 - light; });
constexpr auto kPassing = ByLevel([](uint32_t level, int x, int y) {
  return 16 * level > 255 * (kBayer[y % 4][x % 4] / 4) + 127;
});

}  // namespace

absl::StatusOr<Pattern> Parse(absl::string_view name) {
  absl::string_view base = name;
  bool inverted = false;
  while (absl::EndsWith(base, ")") && absl::ConsumePrefix(&base, "Inverted(")) {
    base.remove_suffix(1);
    inverted = !inverted;
  }
  for (const auto& [known, pattern] : kNamed) {
    if (base == known) return inverted ? ~pattern : pattern;
  }
  const auto name_of = [](std::string* out, const auto& entry) {
    absl::StrAppend(out, entry.first);
  };
  return Invalid("\"", name, "\" is not a pattern; choose ", absl::StrJoin(kNamed, ", ", name_of),
                 " or Inverted(one of them)");
}

Pattern Dithered(uint32_t light) { return kDithered[light]; }

Pattern Passing(uint32_t level) { return kPassing[level]; }

bool EqualUnderShift(Pattern a, Pattern b) {
  for (int dx = 0; dx < 8; ++dx) {
    uint64_t moved = 0;
    for (int y = 0; y < 8; ++y) moved |= uint64_t{std::rotl(a.Row(y), dx)} << (8 * y);
    for (int dy = 0; dy < 8; ++dy) {
      if (std::rotl(moved, 8 * dy) == b.bits) return true;
    }
  }
  return false;
}

}  // namespace frameproof::patterns
