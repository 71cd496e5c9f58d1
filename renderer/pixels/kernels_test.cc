#include "renderer/pixels/kernels.h"

#include <cstring>
#include <vector>

#include "gtest/gtest.h"
#include "renderer/pixels/testing.h"

namespace frameproof {
namespace {

using testing::Random;

constexpr Coord kStride = 300;
constexpr Coord kRows = 20;

template <typename T>
Surface<T> Noise(Random& random) {
  Surface<T> surface({kStride, kRows});
  const bool opaque = random.OneIn(2);
  for (T& value : std::span(surface.Row(0), kStride * kRows)) {
    if constexpr (std::is_same_v<T, Color>) {
      value = opaque ? random.Opaque() : random.AnyColor();
    } else {
      value = random.OneIn(4) ? static_cast<T>(~T{0}) : static_cast<T>(random.Bits());
    }
  }
  return surface;
}

// Runs call(kernels, random, out, in, width) at every width up to two vectors and a tail, and
// expects each vector set to leave in `out` just what the plain one does.
template <typename Out, typename In, typename Call>
void ExpectPlainResults(Call call) {
  Random noise(1);
  for (Coord width = 1; width <= 140; ++width) {
    const Surface<Out> before = Noise<Out>(noise);
    const Surface<In> in = Noise<In>(noise);
    const auto run = [&](const Kernels& kernels) {
      Surface<Out> out(before.size());
      std::copy_n(before.Row(0), kStride * kRows, out.Row(0));
      Random random(width);
      call(kernels, random, out, in, width);
      return out;
    };
    const Surface<Out> expected = run(PlainKernels());
    for (const Kernels* kernels : SupportedKernels().first(SupportedKernels().size() - 1)) {
      ASSERT_EQ(std::memcmp(run(*kernels).Row(0), expected.Row(0), kStride * kRows * sizeof(Out)),
                0)
          << kernels->name << " at width " << width;
    }
  }
}

IndexTable RandomTable(Random& random) {
  IndexTable table{.size = static_cast<int>(random.OneIn(4) ? 256 : random.Between(0, 256))};
  for (Index& entry : table.entries) entry = static_cast<Index>(random.Bits());
  return table;
}

BitColumn RandomColumn(Random& random, const Surface<uint64_t>& words) {
  return {words.Row(0), words.Row(1), static_cast<int>(random.Between(0, 63)), random.Bits()};
}

template <typename Pixel>
class PixelKernelTest : public ::testing::Test {};
using PixelTypes = ::testing::Types<Index, Color>;
TYPED_TEST_SUITE(PixelKernelTest, PixelTypes);

TYPED_TEST(PixelKernelTest, FillsAndCopiesMatchThePlainOnes) {
  ExpectPlainResults<TypeParam, TypeParam>(
      [](const Kernels& all, Random& random, auto& out, const auto& in, Coord width) {
        const PixelKernels<TypeParam>& kernels = all.For<TypeParam>();
        const Coord x = random.Between(0, 100);
        const std::array<Rect, 2> areas = {Rect{x, 0, width, 2}, Rect{0, 2, kStride, 2}};
        kernels.fill(out.From({}), areas, in.Row(0)[0]);
        kernels.copy(out.From({x, 5}), in.From({3, 0}), {width, 3});
        kernels.copy_keyed(out.From({x, 9}), in.From({1, 4}), {width, 3});
        kernels.mirror(out.Row(14) + x, in.Row(2), width);
      });
}

TYPED_TEST(PixelKernelTest, CopyingTilesMatchesThePlainOne) {
  ExpectPlainResults<TypeParam, TypeParam>(
      [](const Kernels& kernels, Random& random, auto& out, const auto& in, Coord width) {
        for (Coord y = 0; y < kRows; y += 2) {
          std::vector<uint32_t> starts(random.Between(1, (kStride - 9) / width));
          for (uint32_t& start : starts) start = random.Between(0, kStride * (kRows - 2));
          kernels.For<TypeParam>().copy_tiles(out.From({random.Between(0, 9), y}), in.From({}),
                                              starts, {width, 2});
        }
      });
}

TYPED_TEST(PixelKernelTest, DifferFindsALonePixelAnywhere) {
  ExpectPlainResults<uint64_t, TypeParam>(
      [](const Kernels& kernels, Random& random, auto& out, const auto& in, Coord width) {
        Surface<TypeParam> other({kStride, 1});
        std::copy_n(in.Row(0), kStride, other.Row(0));
        for (Coord x = 0; x <= width; ++x) {
          other.Row(0)[x] ^= 1U << random.Between(0, 8 * sizeof(TypeParam) - 1);
          kernels.For<TypeParam>().differ(in.From({}), other.From({}), {width, 1},
                                          {out.Row(0) + x, kStride});
          other.Row(0)[x] = in.Row(0)[x];
        }
      });
}

TYPED_TEST(PixelKernelTest, MaskedFillMatchesThePlainOne) {
  ExpectPlainResults<TypeParam, uint64_t>(
      [](const Kernels& kernels, Random& random, auto& out, const auto& in, Coord width) {
        kernels.For<TypeParam>().fill_masked(out.From({width, 1}), RandomColumn(random, in),
                                             {width % 64 + 1, 9}, 77);
      });
}

TYPED_TEST(PixelKernelTest, DifferMatchesThePlainOne) {
  ExpectPlainResults<uint64_t, TypeParam>(
      [](const Kernels& kernels, Random&, auto& out, const auto& in, Coord width) {
        kernels.For<TypeParam>().differ(in.From({1, 0}), in.From({0, 9}), {width, 9},
                                        {out.Row(0), kStride});
      });
}

TEST(KernelTest, ColorKernelsMatchThePlainOnes) {
  ExpectPlainResults<Color, Color>(
      [](const Kernels& kernels, Random& random, auto& out, const auto& in, Coord width) {
        kernels.blend(out.From({5, 0}), in.From({}), {width, 12});
        for (Color& color : std::span(out.Row(15), 3 * kStride)) color |= kBlack;
        kernels.blend_on_opaque(out.From({3, 15}), in.From({}), {width, 3});
        kernels.swap_bytes(out.Row(19), in.Row(0), width);
        kernels.tint(out.Row(13), in.Row(0), width, random.AnyColor());
        kernels.tint(out.Row(14), out.Row(14), width, random.Opaque());
      });
}

TEST(KernelTest, OpacityNoticesALonePixelAndNoneOutside) {
  testing::WithEachKernelSet([](const std::string& name) {
    Surface<Color> pixels({kStride, 2});
    std::fill_n(pixels.Row(0), 2 * kStride, kBlack);
    for (Coord width = 1; width <= 70; ++width) {
      for (Coord x = 0; x <= width; ++x) {
        for (const auto& [color, opacity] : {std::pair{kClear, Opacity::kKeyed},
                                             {Rgba(0, 0, 0, 254), Opacity::kTranslucent},
                                             {Rgba(0, 0, 0, 1), Opacity::kTranslucent}}) {
          pixels.Row(x % 2)[x] = color;
          ASSERT_EQ(ActiveKernels().opacity(pixels.From({}), {width, 2}),
                    x < width ? opacity : Opacity::kOpaque)
              << name << " at " << x << " of " << width;
        }
        pixels.Row(x % 2)[x] = kBlack;
      }
    }
  });
}

TEST(KernelTest, ExpandingMatchesThePlainOne) {
  ExpectPlainResults<Color, Index>(
      [](const Kernels& kernels, Random& random, auto& out, const auto& in, Coord width) {
        Coord y = 0;
        for (const int size : {1, 5, 16, 17, 256}) {
          Palette palette;
          while (palette.size() < size) palette.Add(random.AnyColor());
          Surface<Index> indices({width, 1});
          for (Coord x = 0; x < width; ++x) indices.Row(0)[x] = in.Row(y)[x] % size;
          kernels.expand(out.Row(y++), indices.Row(0), width, palette);
        }
      });
}

TEST(KernelTest, ByteKernelsMatchThePlainOnes) {
  ExpectPlainResults<Index, Index>(
      [](const Kernels& kernels, Random& random, auto& out, const auto& in, Coord width) {
        kernels.look_up(out.Row(0), in.Row(0), width, RandomTable(random));
        kernels.pack_nibbles(out.Row(1), in.Row(1), width);
        kernels.unpack_nibbles(out.Row(2), in.Row(2), width);
        kernels.reverse_bits(out.Row(3), width);
        out.Row(4)[0] = kernels.largest(out.Row(2), width);
        IndexTable small = RandomTable(random);
        small.size = static_cast<int>(random.Between(0, 17));
        kernels.look_up(out.Row(5), out.Row(2), width, small);
        kernels.look_up(out.Row(6), in.Row(0), width, small);
      });
}

TEST(KernelTest, PngKernelsMatchThePlainOnes) {
  ExpectPlainResults<Color, Index>(
      [](const Kernels& kernels, Random&, auto& out, const auto& in, Coord width) {
        kernels.from_samples(out.Row(0), in.Row(0), width, true);
        kernels.from_samples(out.Row(1), in.Row(0) + 1, width, false);
      });
  ExpectPlainResults<Index, Color>([](const Kernels& kernels, Random& random, auto& out,
                                      const auto& in, Coord width) {
    kernels.to_samples(out.Row(0), in.Row(0), random.OneIn(2) ? in.Row(1) : nullptr, width, true);
    kernels.to_samples(out.Row(2), in.Row(0), random.OneIn(2) ? in.Row(1) : nullptr, width, false);
  });
}

TEST(KernelTest, UnfilteringMatchesThePlainKernel) {
  Random random(1);
  for (Coord width = 1; width <= 140; ++width) {
    const int step = std::array{1, 3, 4}[width % 3];
    Surface<uint8_t> file({1 + width * step, random.Between(2, 40)});
    for (uint8_t& byte : std::span(file.Row(0), file.size().area())) byte = random.Bits();
    for (Coord y = 0; y < file.height(); ++y) file.Row(y)[0] = random.Between(0, 4);
    const auto unfiltered = [&](const Kernels& kernels) {
      Surface<uint8_t> rows(file.size());
      std::copy_n(file.Row(0), file.size().area(), rows.Row(0));
      Buffer<Color> scratch;
      kernels.unfilter(rows.From({1, 1}), {width * step, file.height() - 1}, step, scratch);
      return std::vector(rows.Row(0), rows.Row(file.height()));
    };
    for (const Kernels* kernels : SupportedKernels())
      ASSERT_EQ(unfiltered(*kernels), unfiltered(PlainKernels())) << kernels->name << " " << width;
  }
}

TEST(KernelTest, FilteringAndGreysMatchThePlainKernels) {
  ExpectPlainResults<uint8_t, Color>(
      [](const Kernels& kernels, Random& /*random*/, auto& out, const auto& in, Coord width) {
        const int step = std::array{1, 3, 4}[width % 3];
        for (int filter = 1; filter <= 4; ++filter) {
          const int64_t sum = kernels.filter(out.Row(2 + 2 * Coord{filter}), out.Row(2), out.Row(0),
                                             width * step, step, filter);
          std::memcpy(out.Row(12 + Coord{filter}), &sum, sizeof(sum));
        }
        kernels.grey_levels(out.Row(18), in.Row(0), width, 15);
      });
}

TEST(KernelTest, PaethsChoiceIsRightForAllNeighbours) {
  constexpr Coord kCount = 2 * 256 * 256;
  Surface<uint8_t> rows({kCount, 4});
  for (const Kernels* kernels : SupportedKernels()) {
    for (int corner = 0; corner < 256; corner += 5) {
      for (Coord x = 0; x < kCount; x += 2) {
        std::ranges::copy(
            std::array<uint8_t, 2>{static_cast<uint8_t>(corner), static_cast<uint8_t>(x >> 9)},
            rows.Row(0) + x);
        std::ranges::fill_n(rows.Row(1) + x, 2, static_cast<uint8_t>(x >> 1));
      }
      kernels->filter(rows.Row(2), rows.Row(1), rows.Row(0), kCount, 1, 4);
      PlainKernels().filter(rows.Row(3), rows.Row(1), rows.Row(0), kCount, 1, 4);
      ASSERT_EQ(std::memcmp(rows.Row(2), rows.Row(3), kCount), 0) << kernels->name;
    }
  }
}

TEST(KernelTest, BitKernelsMatchThePlainOnes) {
  ExpectPlainResults<uint64_t, uint64_t>([](const Kernels& kernels, Random& random, auto& out,
                                            const auto& in, Coord rows) {
    kernels.paint_bits(out.Row(0), RandomColumn(random, in), random.Between(0, 20), rows,
                       {{random.Bits()}, {random.Bits()}});
    const auto placed = [&] {
      return PlacedBits{in.Row(0), kStride, {random.Between(-200, -64), random.Between(-40, -8)}};
    };
    const std::array<PlacedBits, 2> sources = {placed(), placed()};
    kernels.copy_bits({out.Row(4), 200},
                      {random.Between(0, 100), random.Between(0, 20), random.Between(1, 200), rows},
                      sources[0], sources[1]);
    kernels.fill_bits({out.Row(10), kStride},
                      {random.Between(0, 100), random.Between(0, 20), random.Between(1, 200), rows},
                      {{random.Bits()}, {random.Bits()}});
    out.Row(1)[0] = kernels.count_bits(in.Row(0), in.Row(1), random.Bits(), rows);

    const auto width = static_cast<int32_t>(random.Between(1, 64));
    Surface<uint64_t> shape({rows, 1});
    for (Coord y = 0; y < rows; ++y) shape.Row(0)[y] = in.Row(2)[y] >> (64 - width);
    std::vector<BitStrip> strips(random.Between(1, 5));
    for (BitStrip& strip : strips) {
      strip = {shape.Row(0), static_cast<int32_t>(random.Between(0, 200)), 3, width,
               static_cast<int32_t>(rows)};
    }
    kernels.or_strips({out.Row(2), kStride}, strips, {7, -2});
  });
}

TEST(KernelTest, PaintingGlyphsMatchesThePlainOne) {
  ExpectPlainResults<uint64_t, uint64_t>(
      [](const Kernels& kernels, Random& random, auto& out, const auto& in, Coord clip_width) {
        const Coord width = random.OneIn(2) ? 8 : random.Between(1, 64);
        std::array<uint64_t, 100 + GlyphRun::kSlackWords> atlas;
        for (size_t i = 0; i < atlas.size(); ++i) atlas[i] = in.Row(0)[i] >> (64 - width);
        std::array<uint32_t, 30> starts;
        std::array<Pattern, 30> patterns;
        for (uint32_t& start : starts) start = random.Between(0, 50);
        for (Pattern& pattern : patterns) pattern = {random.Bits()};
        const GlyphRun run{atlas.data(),
                           starts.data(),
                           patterns.data(),
                           random.Between(1, 30),
                           {random.Between(-70, 70), random.Between(-5, 5)},
                           random.Between(1, width + 4),
                           width};
        kernels.paint_glyphs({out.Row(0), kStride}, run,
                             {random.Between(0, 70), 5, clip_width, random.Between(1, 40)});
      });
}

TEST(KernelTest, PaintingIndicesMatchesThePlainOne) {
  ExpectPlainResults<uint64_t, Index>(
      [](const Kernels& kernels, Random& random, auto& out, const auto& in, Coord width) {
        std::array<IndexTable, 8> tables;
        for (IndexTable& table : tables) table = RandomTable(random);
        const Size size{width % 64 + 1, kRows};
        kernels.paint_indices(out.Row(0), in.From({}), size,
                              static_cast<int>(random.Between(0, 64 - size.width)),
                              random.Between(0, 9), tables, {random.Bits()});
      });
}

TEST(ColorTest, BlendingRoundsToNearest) {
  EXPECT_EQ(Over(Rgba(255, 0, 10, 128), Rgba(0, 255, 20)), Rgba(128, 127, 15));
  EXPECT_EQ(Over(Rgba(255, 0, 0, 128), kClear), Rgba(255, 0, 0, 128));
  EXPECT_EQ(Over(Rgba(255, 0, 0, 128), Rgba(0, 0, 255, 128)), Rgba(170, 0, 85, 192));
  EXPECT_EQ(Tinted(Rgba(200, 100, 1), Rgba(128, 255, 128)), Rgba(100, 100, 1));
}

TEST(ColorTest, ReadsOnlyWholeHexColors) {
  EXPECT_EQ(ParseHexColor("f5EBD7"), 0xFFF5EBD7);
  EXPECT_EQ(ParseHexColor("F5EBD780"), 0x80F5EBD7);
  EXPECT_EQ(ParseHexColor("FF00FF00"), kClear);
  for (const char* bad : {"", "FFF", "F5EBDG", "-5EBD7", "0xEBD7"}) {
    EXPECT_EQ(ParseHexColor(bad), std::nullopt) << bad;
  }
}

}  // namespace
}  // namespace frameproof
