#include "server/checks/compare/differ.h"

#include "gtest/gtest.h"
#include "renderer/pixels/testing.h"

namespace frameproof {
namespace {

using testing::Random;

Image RandomImage(Random& random, Size size) {
  const Coord kinds = std::array{2, 4, 256}[random.Between(0, 2)];
  const auto offset = static_cast<uint32_t>(random.Between(0, 1));
  Image image;
  Surface<Color>& pixels = image.MakeColor(size);
  for (Color& pixel : std::span(pixels.Row(0), size.area())) {
    const auto kind = static_cast<uint32_t>(random.Between(0, kinds - 1));
    pixel = kind == 0 ? kBlack : kind == 1 ? kWhite : Rgba(kind, offset, 0);
  }
  std::optional<Image> narrow = random.OneIn(4)                 ? std::nullopt
                                : kinds == 2 && random.OneIn(2) ? OneBit(image)
                                                                : Indexed(image);
  return narrow ? *std::move(narrow) : std::move(image);
}

TEST(DifferTest, ComparesValuesWhateverTheFormatsAndPalettes) {
  Differ differ;
  for (int seed = 0; seed < 150; ++seed) {
    Random random(seed);
    const Size size{random.Between(20, 140), 24};
    const Image a = RandomImage(random, size);
    const Image b = RandomImage(random, size);
    const Point shift{random.Between(-9, 9), random.Between(-3, 3)};
    const Rect area = Intersection(b.bounds(), a.bounds() - shift);
    Bitmap changed(area.size());
    Bitmap not_white(area.size());
    for (Coord i = 0; i < area.size().area(); ++i) {
      const Point at{i % area.width, i / area.width};
      if (a.At(area.origin() + at + shift) != b.At(area.origin() + at)) changed.Set(at);
      if (b.At(area.origin() + at) != kWhite) not_white.Set(at);
    }
    ASSERT_EQ(testing::AsciiRows(differ.Compare(a, b, area, shift)), testing::AsciiRows(changed))
        << seed;
    ASSERT_EQ(testing::AsciiRows(differ.Unlike(b, kWhite, area)), testing::AsciiRows(not_white))
        << seed;
  }
}

TEST(DifferTest, FindsALonePixelInWideFrames) {
  Differ differ;
  const Size size{70, 3};
  Image a;
  Image b;
  for (Image* image : {&a, &b}) std::fill_n(image->MakeColor(size).Row(0), size.area(), kBlack);
  for (Coord i = 0; i < size.area(); ++i) {
    Color& pixel = b.MakeColor(size).Row(0)[i];
    pixel ^= 1U << i % 32;
    const Bitmap& changed = differ.Compare(a, b);
    ASSERT_EQ(changed.Count(), 1) << i;
    ASSERT_TRUE(changed.At({i % size.width, i / size.width})) << i;
    pixel = kBlack;
    ASSERT_EQ(differ.Compare(a, b).Count(), 0);
  }
}

}  // namespace
}  // namespace frameproof
