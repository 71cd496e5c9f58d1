#include "renderer/formats/frame_file.h"

#include "gtest/gtest.h"
#include "renderer/formats/png_writer.h"
#include "renderer/pixels/testing.h"

namespace frameproof {
namespace {

using testing::FirstDifference;
using testing::Random;

// In each format in turn, with few colours or many.
Image RandomImage(int seed) {
  Random random(seed);
  std::vector<Color> colors = {kBlack, kWhite};
  for (Coord i = std::array{0, 9, 200, 2000}[seed % 4]; i > 0; --i) {
    colors.push_back(seed % 8 < 4 ? random.Opaque() : random.AnyColor());
  }
  Image image;
  Surface<Color>& pixels = image.MakeColor({random.Between(1, 140), random.Between(1, 12)});
  for (Color& pixel : std::span(pixels.Row(0), pixels.size().area())) {
    pixel = colors[random.Between(0, std::ssize(colors) - 1)];
  }
  std::optional<Image> narrow = seed % 4 == 0 ? OneBit(image) : Indexed(image);
  return narrow ? *std::move(narrow) : std::move(image);
}

TEST(PngTest, BothReadersGiveBackWhatEitherEffortWrote) {
  for (int seed = 0; seed < 48; ++seed) {
    const Image image = RandomImage(seed);
    const std::string smallest = WritePng(image, Effort::kSmallest);
    testing::WithEachKernelSet([&](const std::string& kernels) {
      for (const std::string& png : {WritePng(image, Effort::kFastest), smallest}) {
        for (const auto read : {ReadPng, ReadPngWithLibpng}) {
          Image back;
          ASSERT_TRUE(read(png, Fidelity::kExact, back).ok()) << seed << kernels;
          ASSERT_EQ(FirstDifference(back, image), "") << seed << kernels;
        }
      }
    });
  }
}

TEST(PngTest, TheSmallestFileDependsOnlyOnThePixels) {
  for (int seed = 0; seed < 4; ++seed) {
    const Image image = RandomImage(seed);
    Image wide;
    wide.MakeColor(image.size()) = ColorsOf(image);
    EXPECT_EQ(WritePng(wide, Effort::kSmallest), WritePng(image, Effort::kSmallest));
  }
}

TEST(PngTest, EveryTruncationAndEveryDamagedByteIsRefused) {
  const std::string png = WritePng(RandomImage(1), Effort::kFastest);
  Image image;
  for (size_t at = 0; at < png.size(); ++at) {
    EXPECT_FALSE(ReadPng(png.substr(0, at), Fidelity::kExact, image).ok()) << at;
    std::string damaged = png;
    damaged[at] ^= 0x10;
    EXPECT_FALSE(ReadPng(damaged, Fidelity::kExact, image).ok()) << at;
  }
}

TEST(PlaydateFrameTest, TheLastPixelIsInByte12477AndPaddingIsWhite) {
  Image image;
  image.MakeOneBit(kPlaydateScreen).Paint(kEverywhere, kSetBits);
  image.MakeOneBit(kPlaydateScreen).Paint({399, 239, 1, 1}, kClearBits);
  std::string expected(12480, '\xFF');
  expected[12477] = '\xFE';
  EXPECT_EQ(WritePlaydateFrame(image).value(), expected);
}

}  // namespace
}  // namespace frameproof
