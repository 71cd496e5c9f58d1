// libFuzzer's entry points. --target=NAME picks what to fuzz. Without it, the names are printed.

#include <cstdio>
#include <span>

#include "absl/strings/strip.h"
#include "renderer/formats/png/png_writer.h"
#include "tests/fuzz/targets.h"

namespace frameproof::fuzz {
namespace {

std::string chosen_name;
Target chosen;

}  // namespace

Cancelled Impatience() {
  using Clock = std::chrono::steady_clock;
  return [end = Clock::now() + std::chrono::milliseconds(20)] { return Clock::now() > end; };
}

const std::string& SmallPng() {
  static const std::string kPng = [] {
    Image image;
    Surface<Color>& colors = image.MakeColor({16, 16});
    for (Coord y = 0; y < 16; ++y) {
      for (Coord x = 0; x < 16; ++x)
        colors.Row(y)[x] = std::array{kClear, kBlack, kWhite}[x * y % 3];
    }
    return WritePng(image, Effort::kFastest);
  }();
  return kPng;
}

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  std::map<std::string, Target> targets = ParserTargets();
  targets["request"] = ServeRequest;
  for (absl::string_view flag : std::span(*argv, *argc)) {
    if (absl::ConsumePrefix(&flag, "--target="))
      chosen = targets.at(chosen_name = std::string(flag));
  }
  if (chosen) return 0;
  for (const auto& [name, target] : targets) std::puts(name.c_str());
  std::exit(0);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  chosen({data, data + size});
  return 0;
}

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size,
                                          unsigned seed) {
  if (chosen_name == "request" && size > 0 && seed % 8 != 0) {
    const std::string mutated = MutateRequest({data, data + size}, seed);
    if (mutated.size() <= max_size) return mutated.copy(reinterpret_cast<char*>(data), max_size);
  }
  return LLVMFuzzerMutate(data, size, max_size);
}

}  // namespace frameproof::fuzz
