#include "renderer/pixels/shapes.h"
#include "renderer/scene/op_compiler.h"

namespace frameproof {

Compiled CompileFill(const std::string& color, OpContext& context) {
  ASSIGN_OR_RETURN(const Color found, context.assets.FindColor(color));
  return FixedOp("fill", kEverywhere,
                 [paint = context.paints.Mix(found, Use::kBackground)](Point, Canvas& canvas) {
                   canvas.Fill(canvas.clip(), paint);
                 });
}

Compiled Compile(const pb::Rectangle& rectangle, OpContext& context) {
  ASSIGN_OR_RETURN(const Rect area, ReadRect(rectangle));
  ASSIGN_OR_RETURN(const Color color,
                   AtField("color", context.assets.FindColor(rectangle.color())));
  const Paint paint = context.paints.MixForRectangle(color);
  return FixedOp("rect", area, [=, hollow = rectangle.hollow()](Point origin, Canvas& canvas) {
    if (hollow) return DrawFrame(canvas, area + origin, paint);
    canvas.Fill(area + origin, paint);
  });
}

Compiled Compile(const pb::Line& line, OpContext& context) {
  ASSIGN_OR_RETURN(const Point from, In("from", ReadPoint(line.from())));
  ASSIGN_OR_RETURN(const Point to, In("to", ReadPoint(line.to())));
  ASSIGN_OR_RETURN(const Paint paint, context.Mix("color", line.color(), Use::kShape));
  return FixedOp(
      "line", Union(Rect::Of(from, {1, 1}), Rect::Of(to, {1, 1})),
      [=](Point origin, Canvas& canvas) { DrawLine(canvas, from + origin, to + origin, paint); });
}

Compiled Compile(const pb::Disc& disc, OpContext& context) {
  ASSIGN_OR_RETURN(const Point center, ReadPoint(disc));
  const Coord radius = disc.radius();
  RETURN_IF_ERROR(CheckRange("radius", radius, 0, limits::kCoordinate));
  ASSIGN_OR_RETURN(const Paint paint, context.Mix("color", disc.color(), Use::kShape));
  return FixedOp("disc", Rect::Of(center, {1, 1}).Grown(radius), [=](Point origin, Canvas& canvas) {
    DrawDisc(canvas, center + origin, radius, paint);
  });
}

}  // namespace frameproof
