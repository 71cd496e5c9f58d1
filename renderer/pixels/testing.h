#pragma once

#include <random>
#include <string>
#include <vector>

#include "renderer/pixels/image.h"

namespace frameproof::testing {

// Seeded random values, the same with every standard library.
class Random {
 public:
  explicit Random(uint64_t seed) : engine_(seed) {}

  uint64_t Bits() { return engine_(); }
  // Includes both ends.
  Coord Between(Coord low, Coord high) {
    return low + static_cast<Coord>(Bits() % static_cast<uint64_t>(high - low + 1));
  }
  bool OneIn(int count) { return Bits() % count == 0; }
  // Favours 0 and 255, where rounding goes wrong.
  uint32_t Channel() { return OneIn(3) ? 255 * (Bits() & 1) : Bits() & 255; }
  Color Opaque() { return Rgba(Channel(), Channel(), Channel()); }
  Color AnyColor() { return Rgba(Channel(), Channel(), Channel(), Channel()); }
  Point Around(Size size) {
    return {Between(-20, size.width + 20), Between(-20, size.height + 20)};
  }

 private:
  std::mt19937_64 engine_;
};

// "#" for each set pixel, "." for the others.
inline std::vector<std::string> AsciiRows(const Bitmap& bits) {
  std::vector<std::string> rows(bits.size().height, std::string(bits.size().width, '.'));
  bits.ForEach([&](Point at) { rows[at.y][at.x] = '#'; });
  return rows;
}

// Empty if the images have the same pixels; otherwise says where they first differ.
inline std::string FirstDifference(const Image& actual, const Image& expected) {
  if (actual.size() != expected.size()) return "the sizes differ";
  for (Coord y = 0; y < actual.size().height; ++y) {
    for (Coord x = 0; x < actual.size().width; ++x) {
      if (actual.At({x, y}) == expected.At({x, y})) continue;
      return "(" + std::to_string(x) + ", " + std::to_string(y) + ") is " +
             HexColor(actual.At({x, y})) + ", not " + HexColor(expected.At({x, y}));
    }
  }
  return "";
}

// Runs `test` with each set of kernels that this processor has.
template <typename Test>
void WithEachKernelSet(Test test) {
  const Kernels& before = ActiveKernels();
  for (const Kernels* kernels : SupportedKernels()) {
    UseKernels(*kernels);
    test(std::string(kernels->name));
  }
  UseKernels(before);
}

}  // namespace frameproof::testing
