#include "renderer/formats/frame_file.h"

#include "gtest/gtest.h"
#include "renderer/formats/png/png_writer.h"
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
    const std::string smallest = WritePng(image, Effort::kSmall);
    testing::WithEachKernelSet([&](const std::string& kernels) {
      for (const std::string& png : {WritePng(image, Effort::kFastest), smallest}) {
        for (const auto read : {+[](absl::string_view png, Fidelity fidelity, Image& out) {
                                  return ReadPng(png, fidelity, out);
                                },
                                ReadPngWithLibpng}) {
          Image back;
          ASSERT_TRUE(read(png, Fidelity::kExact, back).ok()) << seed << kernels;
          ASSERT_EQ(FirstDifference(back, image), "") << seed << kernels;
        }
      }
    });
  }
}

TEST(PngTest, BothReadersAgreeOnGreysOfEveryDepthAndFilter) {
  Random random(1);
  for (const int depth : {1, 2, 4, 8}) {
    const Size size{random.Between(1, 140), 10};
    std::vector<uint8_t> lines;
    for (Coord y = 0; y < size.height; ++y) {
      lines.push_back(y % 5);
      for (Coord x = 0; x < CeilDiv(size.width * depth, 8); ++x) lines.push_back(random.Channel());
    }
    std::string data;
    AppendDeflatedQuickly(lines, data);
    std::string png = StartPng(size, depth, kPngGrey);
    AppendPngChunk("IDAT", data, png);
    AppendPngChunk("IEND", "", png);
    Image expected;
    ASSERT_TRUE(ReadPngWithLibpng(png, Fidelity::kExact, expected).ok());
    testing::WithEachKernelSet([&](const std::string& kernels) {
      Image actual;
      ASSERT_TRUE(ReadPng(png, Fidelity::kExact, actual).ok());
      EXPECT_NE(actual.format(), Image::Format::kColor);
      EXPECT_EQ(FirstDifference(actual, expected), "") << depth << kernels;
    });
  }
}

TEST(PngTest, TheFastPathRefusesWhatLibpngDoes) {
  std::string data;
  AppendDeflatedQuickly(std::array<uint8_t, 2>{}, data);
  const auto is_read = [&](const std::vector<std::pair<std::string, std::string>>& chunks,
                           absl::string_view end = "") {
    std::string png = StartPng({1, 1}, 1, kPngIndexed);
    for (const auto& [type, content] : chunks) AppendPngChunk(type, content, png);
    AppendPngChunk("IDAT", data, png);
    AppendPngChunk("IEND", end, png);
    Image image;
    return ReadPng(png, Fidelity::kExact, image).ok();
  };
  EXPECT_TRUE(is_read({{"PLTE", "rgb"}, {"tRNS", "a"}}));
  EXPECT_FALSE(is_read({{"PLTE", "rgb"}, {"tR:S", "a"}}));
  EXPECT_FALSE(is_read({{"tRNS", "a"}, {"PLTE", "rgb"}}));
  EXPECT_FALSE(is_read({{"PLTE", "rgbrgbrgb"}, {"tRNS", "abc"}}));
  EXPECT_FALSE(is_read({{"PLTE", "rgb"}}, "more"));
}

// Large enough for the codes that are fitted to the data.
TEST(PngTest, ASmoothPictureSurvivesAndIsSmallestFiltered) {
  for (const uint32_t alpha : {255, 200}) {
    Image image;
    Surface<Color>& pixels = image.MakeColor({200, 120});
    for (uint32_t y = 0; y < 120; ++y) {
      for (uint32_t x = 0; x < 200; ++x) pixels.Row(y)[x] = Rgba(x, 2 * y, x * y / 100, alpha);
    }
    for (const Effort effort : {Effort::kFastest, Effort::kSmall}) {
      Image back;
      ASSERT_TRUE(ReadPngWithLibpng(WritePng(image, effort), Fidelity::kExact, back).ok());
      EXPECT_EQ(FirstDifference(back, image), "");
    }
    EXPECT_LT(WritePng(image, Effort::kSmall).size(), 10'000);
  }
}

TEST(PngTest, TheSmallestFileDependsOnlyOnThePixels) {
  for (int seed = 0; seed < 4; ++seed) {
    const Image image = RandomImage(seed);
    Image wide;
    wide.MakeColor(image.size()) = ColorsOf(image);
    EXPECT_EQ(WritePng(wide, Effort::kSmall), WritePng(image, Effort::kSmall));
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
