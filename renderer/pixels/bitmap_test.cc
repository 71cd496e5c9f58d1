#include "renderer/pixels/bitmap.h"

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "renderer/pixels/testing.h"

namespace frameproof {
namespace {

using testing::AsciiRows;
using ::testing::ElementsAre;
using testing::Random;

Bitmap RandomBitmap(Random& random) {
  Bitmap bits({random.Between(1, 150), random.Between(1, 20)});
  for (Coord i = bits.size().area() / 2; i >= 0; --i) bits.Set(random.Around(bits.size()));
  return bits;
}

TEST(BitmapTest, PaintClipsAtEveryEdge) {
  Bitmap bits({10, 2});
  bits.Paint({6, -1, 30, 2}, kSetBits);
  bits.Paint({-5, 1, 7, 9}, kSetBits);
  EXPECT_THAT(AsciiRows(bits), ElementsAre("......####",  //
                                           "##........"));
}

TEST(BitmapTest, PaintsThroughAMaskAtAnyOffset) {
  for (int seed = 0; seed < 200; ++seed) {
    Random random(seed);
    const Bitmap before = RandomBitmap(random);
    const Bitmap mask = RandomBitmap(random);
    const Point at{random.Between(-150, 150), random.Between(-9, 9)};
    const Rect clip = Rect::Of(random.Around({20, 0}), {random.Between(0, 170), 30});
    Bitmap bits;
    bits.CopyFrom(before);
    bits.Paint(mask, at, clip, kFlipBits);

    Bitmap expected(before.size());
    for (Coord y = 0; y < before.size().height; ++y) {
      for (Coord x = 0; x < before.size().width; ++x) {
        const Point p{x, y};
        if (before.At(p) != (clip.Contains(p) && mask.At(p - at))) expected.Set(p);
      }
    }
    ASSERT_EQ(AsciiRows(bits), AsciiRows(expected)) << "seed " << seed;
  }
}

TEST(BitmapTest, MeasuresItsSetPixels) {
  Bitmap bits({200, 9});
  EXPECT_EQ(bits.First(), std::nullopt);
  EXPECT_TRUE(bits.SetBounds().empty());
  for (const Point at : {Point{130, 2}, Point{63, 7}, Point{64, 3}}) bits.Set(at);
  EXPECT_EQ(bits.Count(), 3);
  EXPECT_EQ(bits.Count({64, 0, 66, 9}), 1);
  EXPECT_EQ(bits.First(), (Point{130, 2}));
  EXPECT_EQ(bits.SetBounds(), Rect::Between(63, 2, 131, 8));
}

TEST(BitmapTest, RowsKeepTheLeftmostPixelHighestAndIgnorePadding) {
  const std::array<uint8_t, 4> rows = {0x80, 0x7F, 0x01, 0x80};
  Bitmap bits;
  bits.ReadRows({10, 2}, {rows.data(), 2});
  EXPECT_THAT(AsciiRows(bits), ElementsAre("#........#",  //
                                           ".......##."));
  std::array<uint8_t, 4> written{};
  bits.WriteRows({written.data(), 2});
  EXPECT_THAT(written, ElementsAre(0x80, 0x40, 0x01, 0x80));
}

TEST(GeometryTest, NegativePositionsRoundDown) {
  EXPECT_EQ(FloorDiv(-1, 16), -1);
  EXPECT_EQ(FloorMod(-1, 16), 15);
  EXPECT_EQ(CellsUnder({-1, 0, 2, 16}, {16, 16}), (Rect{-1, 0, 2, 1}));
}

}  // namespace
}  // namespace frameproof
