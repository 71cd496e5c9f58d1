#pragma once

#include "frameproof/v1/geometry.pb.h"
#include "renderer/base/limits.h"
#include "renderer/pixels/geometry.h"

// Converts between the schema's geometry and the renderer's. Readers check the limits, and their
// errors carry the field at fault.
namespace frameproof {

namespace pb = v1;

// Any message with x and y.
template <typename Message>
absl::StatusOr<Point> ReadPoint(const Message& point) {
  RETURN_IF_ERROR(CheckRange("x", point.x(), -limits::kCoordinate, limits::kCoordinate));
  RETURN_IF_ERROR(CheckRange("y", point.y(), -limits::kCoordinate, limits::kCoordinate));
  if constexpr (std::is_same_v<Message, pb::Point>) {
    if (point.fraction_x() != 0 || point.fraction_y() != 0) {
      return InvalidField(point.fraction_x() != 0 ? "x" : "y", "give a whole number of pixels");
    }
  }
  return Point{point.x(), point.y()};
}

// Any message with width and height.
template <typename Message>
absl::StatusOr<Size> ReadSize(const Message& size, Coord least, Coord most) {
  RETURN_IF_ERROR(CheckRange("width", size.width(), least, most));
  RETURN_IF_ERROR(CheckRange("height", size.height(), least, most));
  return Size{size.width(), size.height()};
}

template <typename Message>
absl::StatusOr<Rect> ReadRect(const Message& rect) {
  ASSIGN_OR_RETURN(const Point at, ReadPoint(rect));
  ASSIGN_OR_RETURN(const Size size, ReadSize(rect, 0, 2 * limits::kCoordinate));
  return Rect::Of(at, size);
}

template <typename Messages>
absl::StatusOr<std::vector<Rect>> ReadRects(absl::string_view field, const Messages& messages) {
  RETURN_IF_ERROR(CheckRange(field, messages.size(), 0, limits::kRegions));
  std::vector<Rect> rects;
  for (const pb::Rect& message : messages) {
    ASSIGN_OR_RETURN(const Rect rect, In(Item(field, std::ssize(rects)), ReadRect(message)));
    rects.push_back(rect);
  }
  return rects;
}

// Writers require values that fit 32 bits.
inline void Write(Point point, pb::Point* out) {
  out->set_x(static_cast<int32_t>(point.x));
  out->set_y(static_cast<int32_t>(point.y));
}

inline void Write(Size size, pb::Size* out) {
  out->set_width(static_cast<int32_t>(size.width));
  out->set_height(static_cast<int32_t>(size.height));
}

inline void Write(const Rect& rect, pb::Rect* out) {
  out->set_x(static_cast<int32_t>(rect.x));
  out->set_y(static_cast<int32_t>(rect.y));
  out->set_width(static_cast<int32_t>(rect.width));
  out->set_height(static_cast<int32_t>(rect.height));
}

}  // namespace frameproof
