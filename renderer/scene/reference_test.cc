// Holds every set of kernels, on every surface, to a renderer that works out each pixel alone.

#include <cmath>
#include <functional>

#include "renderer/formats/png/png_writer.h"
#include "renderer/onebit/pattern_map.h"
#include "renderer/onebit/patterns.h"
#include "renderer/scene/testing.h"
#include "renderer/text/fonts/built_in.h"

namespace frameproof {
namespace {

using testing::Random;

// What one operation puts on a pixel of its layer.
struct Mark {
  Color color = kClear;
  Use use = Use::kShape;
  // For a sprite: its pixel, and the tint.
  std::optional<Color> tint;
};
using Shape = std::function<Mark(Point)>;

class RandomScene {
 public:
  explicit RandomScene(uint64_t seed) : random_(seed), blends_(seed % 2 == 1) {
    size = {random_.Between(1, 150), random_.Between(1, 24)};
    camera = {random_.Between(-15, 15), random_.Between(-15, 15)};
    Write(size, message.mutable_canvas());
    for (Color& color : colors_)
      color = blends_ && random_.OneIn(2) ? random_.AnyColor() : random_.Opaque();
    Surface<Color>& pixels = sheet_.MakeColor({90, 12});
    for (Color& pixel : std::span(pixels.Row(0), pixels.size().area())) pixel = AnyColor();
    pb::Sheet& sheet = *message.add_sheets();
    sheet.set_name("s");
    sheet.set_file("s.png");
    sheet.set_key(Name(colors_[0]));
    png = WritePng(sheet_, Effort::kFastest);

    pb::Layer& layer = *message.add_layers();
    layer.set_name("world");
    for (int i = 0; i < 10; ++i) shapes_.push_back(AddOp(*layer.add_ops()));
  }

  Image Draw(Target target) const {
    Image image;
    Surface<Color>& pixels = image.MakeColor(size);
    for (Coord i = 0; i < size.area(); ++i) {
      const Point at{i % size.width, i / size.width};
      Color pixel = target == Target::kOneBit ? kWhite : kClear;
      for (const Shape& shape : shapes_) {
        const Mark mark = shape(at + camera);
        pixel = target == Target::kOneBit
                    ? InOneBit(mark, at, pixel)
                    : Over(Tinted(mark.color, mark.tint.value_or(kWhite)), pixel);
      }
      pixels.Row(at.y)[at.x] = pixel;
    }
    return image;
  }

  pb::Scene message;
  std::string png;
  Size size;
  Point camera;

 private:
  static std::string Name(Color color) { return "#" + HexColor(color); }
  Color AnyColor() { return colors_[random_.Between(0, 7)]; }

  static Color InOneBit(const Mark& mark, Point at, Color beneath) {
    const PatternMap shades;
    if (!patterns::Passing(Alpha(mark.tint.value_or(mark.color))).At(at)) return beneath;
    if (mark.tint && Alpha(mark.color) < 128) return beneath;
    const Pattern pattern = mark.tint ? shades.OfPicture(Tinted(mark.color, *mark.tint | kBlack))
                                      : shades.Of(mark.color, mark.use).pattern;
    return pattern.At(at) ? kWhite : kBlack;
  }

  template <typename Message>
  static void Place(Point at, Message& out) {
    out.set_x(static_cast<int32_t>(at.x));
    out.set_y(static_cast<int32_t>(at.y));
  }

  Shape AddOp(pb::Op& op) {
    const Color color = AnyColor();
    const Point at = random_.Around(size);
    const auto where = [color](const auto& covers, Use use = Use::kShape) -> Shape {
      return [=](Point p) { return Mark{covers(p) ? color : kClear, use}; };
    };
    switch (random_.Between(shapes_.empty() ? 0 : 1, 6)) {
      case 0:
        op.set_fill(Name(color));
        return where([](Point) { return true; }, Use::kBackground);
      case 1: {
        const Rect area = Rect::Of(at, {random_.Between(0, 140), random_.Between(0, 20)});
        const Rect hole = random_.OneIn(3) ? area.Grown(-1) : Rect{};
        Place(at, *op.mutable_rect());
        op.mutable_rect()->set_width(static_cast<int32_t>(area.width));
        op.mutable_rect()->set_height(static_cast<int32_t>(area.height));
        op.mutable_rect()->set_hollow(hole != Rect{});
        op.mutable_rect()->set_color(Name(color));
        return where([=](Point p) { return area.Contains(p) && !hole.Contains(p); });
      }
      case 2: {
        const Point to = random_.Around(size);
        Write(at, op.mutable_line()->mutable_from());
        Write(to, op.mutable_line()->mutable_to());
        op.mutable_line()->set_color(Name(color));
        return where([=](Point p) { return IsOnLine(at, to, p); });
      }
      case 3: {
        const Coord radius = random_.Between(0, 30);
        Place(at, *op.mutable_disc());
        op.mutable_disc()->set_radius(static_cast<int32_t>(radius));
        op.mutable_disc()->set_color(Name(color));
        return where([=](Point p) {
          const Point d = p - at;
          return std::abs(d.y) <= radius &&
                 std::abs(d.x) <= std::lround(std::sqrt(radius * radius - d.y * d.y));
        });
      }
      case 4: {
        std::string text;
        for (int i = 0; i < 14; ++i) text += static_cast<char>(random_.Between(' ', 'z'));
        Place(at, *op.mutable_text());
        op.mutable_text()->set_text(text);
        op.mutable_text()->set_color(Name(color));
        const Font* font = BuiltInFont(kDefaultFont);
        return where(
            [=](Point p) {
              const Point d = p - at;
              return d.x >= 0 && d.x < 6 * std::ssize(text) &&
                     font->InkAt(*font->Find(text[d.x / 6]), {d.x % 6, d.y});
            },
            Use::kGlyph);
      }
      default:
        Place(at, *op.mutable_blit());
        return AddBlit(at, *op.mutable_blit());
    }
  }

  static bool IsOnLine(Point from, Point to, Point p) {
    const Point d = to - from;
    const Coord n = std::max(std::abs(d.x), std::abs(d.y));
    if (n == 0) return p == from;
    const Coord i = std::abs(d.x) == n ? std::abs(p.x - from.x) : std::abs(p.y - from.y);
    const auto along = [&](Coord way) {
      return (way < 0 ? -1 : 1) * ((2 * i * std::abs(way) + n) / (2 * n));
    };
    return i <= n && p == from + Point{along(d.x), along(d.y)};
  }

  Shape AddBlit(Point at, pb::Blit& blit) {
    const Rect source{random_.Between(0, 9), random_.Between(0, 3), random_.Between(1, 80),
                      random_.Between(1, 9)};
    const Size shown =
        random_.OneIn(4) ? Size{random_.Between(1, 99), random_.Between(1, 30)} : source.size();
    const Color tint = random_.OneIn(2) ? kWhite : AnyColor();
    blit.set_sheet("s");
    Write(source, blit.mutable_source());
    Write(shown, blit.mutable_size());
    blit.set_flip_x(random_.OneIn(2));
    blit.set_flip_y(random_.OneIn(2));
    blit.set_tint(Name(tint));
    return [=, this](Point p) {
      if (!Rect::Of(at, shown).Contains(p)) return Mark{};
      const Point d{blit.flip_x() ? at.x + shown.width - 1 - p.x : p.x - at.x,
                    blit.flip_y() ? at.y + shown.height - 1 - p.y : p.y - at.y};
      const Color color =
          sheet_.At(source.origin() + Point{(2 * d.x + 1) * source.width / (2 * shown.width),
                                            (2 * d.y + 1) * source.height / (2 * shown.height)});
      return Mark{.color = color == colors_[0] ? kClear : color, .tint = tint};
    };
  }

  Random random_;
  bool blends_;
  std::array<Color, 8> colors_{};
  Image sheet_;
  std::vector<Shape> shapes_;
};

TEST(ReferenceTest, RandomScenesMatchOnEverySurfaceAndKernelSet) {
  int indexed = 0;
  for (int seed = 0; seed < 80; ++seed) {
    const RandomScene random(seed);
    const FileReader read = testing::ReaderOf({{"s.png", random.png}});
    testing::Stage narrowest(random.message, read);
    // Translucent text, though far away, rules out indices.
    testing::Stage wide(
        random.message, read,
        testing::Parse<pb::View>(R"(text { text: "x" x: -99 color: "#00000080" })"));
    indexed += narrowest.Draw().format() == Image::Format::kIndexed;
    ASSERT_EQ(wide.Draw().format(), Image::Format::kColor);

    for (const Target target : {Target::kColor, Target::kOneBit}) {
      const Image expected = random.Draw(target);
      testing::WithEachKernelSet([&](const std::string& kernels) {
        for (testing::Stage* stage : {&narrowest, &wide}) {
          EXPECT_EQ(testing::FirstDifference(
                        stage->Draw({.camera = random.camera, .target = target}), expected),
                    "")
              << "seed " << seed << ", " << kernels
              << (target == Target::kOneBit ? ", one-bit" : "");
        }
      });
    }
  }
  EXPECT_GE(indexed, 40);
}

TEST(ReferenceTest, HugeShapesAreClippedWithoutChangingTheirPixels) {
  testing::Stage stage(R"(
    canvas { width: 8 height: 4 }
    layers {
      name: "world"
      ops { fill: "#000000" }
      ops { disc { x: 1073741824 y: 0 radius: 1073741818 color: "#FFFFFF" } }
      ops { line { from { x: -1073741824 y: -536870912 } to { x: 1073741824 y: 536870912 } color: "#FFFFFF" } }
    })");
  EXPECT_EQ(testing::AsciiRows(stage.Draw({.target = Target::kOneBit}).bits()),
            (std::vector<std::string>{"#.....##",  //
                                      ".##...##",  //
                                      "...##.##",  //
                                      ".....###"}));
}

TEST(ReferenceTest, AStretchedSpriteTakesTheSamplesUnderItsPixelsCentres) {
  Random random(1);
  Surface<Color> numbered({50, 40});
  for (Coord i = 0; i < numbered.size().area(); ++i) numbered.Row(0)[i] = kBlack | i;
  const Sheet sheet(std::move(numbered));
  for (int round = 0; round < 100; ++round) {
    const Coord most = round % 3 == 0 ? 30 : round % 3 == 1 ? 900 : limits::kCoordinate;
    const Sprite sprite{.sheet = &sheet,
                        .source = {3, 2, random.Between(1, 47), random.Between(1, 38)},
                        .transpose = random.OneIn(2),
                        .flip_x = random.OneIn(2),
                        .flip_y = random.OneIn(2),
                        .stretched = {random.Between(1, most), random.Between(1, most)}};
    const Size size = sprite.size();
    const Rect part = Intersection(Rect::Of(size), {random.Between(0, size.width - 1),
                                                    random.Between(0, size.height - 1), 600, 5});
    Surface<Color> made(part.size());
    MakeSpritePixels(sprite, part, made.From({}));
    for (Coord i = 0; i < part.size().area(); ++i) {
      Point from{
          Sample(part.x + i % part.width, sprite.natural_size().width, size.width, sprite.flip_x),
          Sample(part.y + i / part.width, sprite.natural_size().height, size.height,
                 sprite.flip_y)};
      if (sprite.transpose) std::swap(from.x, from.y);
      ASSERT_EQ(made.Row(0)[i], *sheet.colors.From(sprite.source.origin() + from).first) << round;
    }
  }
}

TEST(ReferenceTest, TheValleyIsTheSameOnIndicesAndColors) {
  const auto message = testing::Parse<pb::Scene>("world {}");
  testing::Stage narrowest(message);
  testing::Stage wide(message, testing::ReaderOf({}),
                      testing::Parse<pb::View>(R"(text { text: "x" x: -99 color: "#00000080" })"));
  for (const Target target : {Target::kColor, Target::kOneBit}) {
    const View view{.seed = 5, .tick = 77, .camera = {-33, 9}, .target = target};
    EXPECT_EQ(testing::FirstDifference(narrowest.Draw(view), wide.Draw(view)), "");
  }
  EXPECT_EQ(narrowest.Draw().palette().size(), 16);
}

}  // namespace
}  // namespace frameproof
