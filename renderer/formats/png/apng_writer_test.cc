#include "renderer/formats/png/apng_writer.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <vector>

#include "renderer/formats/binary/bytes.h"
#include "renderer/formats/png/png_reader.h"
#include "renderer/formats/png/png_writer.h"
#include "renderer/pixels/testing.h"

namespace frameproof {
namespace {

using ::testing::ElementsAre;

constexpr Size kSize{13, 5};

struct Chunks {
  std::vector<std::string> types;
  std::vector<std::string> contents;
};

Chunks Split(absl::string_view bytes) {
  Chunks chunks;
  while (!bytes.empty()) {
    const size_t size = BigEndian(bytes, 0);
    chunks.types.emplace_back(bytes.substr(4, 4));
    chunks.contents.emplace_back(bytes.substr(8, size));
    bytes.remove_prefix(size + 12);
  }
  return chunks;
}

Image Noise(uint64_t seed, const std::vector<Color>& colors) {
  testing::Random random(seed);
  Image image;
  for (Color& color : std::span(image.MakeColor(kSize).Row(0), kSize.area())) {
    color = colors.empty() ? random.AnyColor() : colors[random.Bits() % colors.size()];
  }
  return image;
}

TEST(ApngWriterTest, OneFrameIsAWholePng) {
  const Image frame = Noise(1, {});
  const std::string file = ApngWriter(kSize, 1, 50).Add(frame);

  EXPECT_THAT(Split(file.substr(8)).types, ElementsAre("IHDR", "acTL", "fcTL", "IDAT", "IEND"));
  Image read;
  ASSERT_TRUE(ReadPngWithLibpng(file, Fidelity::kNearest, read).ok());
  EXPECT_EQ(testing::FirstDifference(read, frame), "");
}

TEST(ApngWriterTest, FramesOfAnyFormatKeepTheirPixelsOrderAndDelay) {
  const Image frames[] = {*OneBit(Noise(1, {kBlack, kWhite})),
                          *Indexed(Noise(2, {kClear, Rgba(1, 2, 3)})),
                          *Indexed(Noise(3, {Rgba(9, 8, 7, 6), kWhite})), Noise(4, {})};
  ApngWriter writer(kSize, 4, 300);
  std::string file;
  for (const Image& frame : frames) file += writer.Add(frame);

  const Chunks chunks = Split(file.substr(8));
  ASSERT_THAT(chunks.types, ElementsAre("IHDR", "acTL", "fcTL", "IDAT", "fcTL", "fdAT", "fcTL",
                                        "fdAT", "fcTL", "fdAT", "IEND"));
  EXPECT_EQ(chunks.contents[1], std::string("\0\0\0\4\0\0\0\0", 8));
  uint32_t sequence = 0;
  for (int i = 0; i < 4; ++i) {
    std::string control;
    for (const uint32_t word : {sequence++, 13U, 5U, 0U, 0U, 300U << 16 | 1000}) {
      AppendBigEndian(control, word);
    }
    EXPECT_EQ(chunks.contents[2 + 2 * i], control + std::string(2, '\0'));
    std::string data = chunks.contents[3 + 2 * i];
    if (i > 0) {
      EXPECT_EQ(BigEndian(data, 0), sequence++);
      data.erase(0, 4);
    }
    std::string still = StartPng(kSize, 8, kPngRgba);
    AppendPngChunk("IDAT", data, still);
    AppendPngChunk("IEND", "", still);
    Image read;
    ASSERT_TRUE(ReadPngWithLibpng(still, Fidelity::kExact, read).ok());
    EXPECT_EQ(testing::FirstDifference(read, frames[i]), "") << "frame " << i;
  }
}

}  // namespace
}  // namespace frameproof
