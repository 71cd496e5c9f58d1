#include "renderer/formats/sprites/aseprite.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>
#include <utility>

#include "renderer/base/limits.h"
#include "renderer/formats/png/png_reader.h"

namespace frameproof {
namespace {

using Json = nlohmann::json;

// Null if there is no such member.
const Json& Member(const Json& object, const char* key) {
  static const Json kNull;
  const auto found = object.find(key);
  return found == object.end() ? kNull : *found;
}

std::string Text(const Json& object, const char* key) {
  const Json& value = Member(object, key);
  return value.is_string() ? value.get<std::string>() : "";
}

absl::StatusOr<int64_t> Integer(const Json& object, const char* key, int64_t low, int64_t high) {
  const Json& value = Member(object, key);
  if (!value.is_number_integer()) return Invalid(key, ": expected a whole number");
  RETURN_IF_ERROR(CheckRange(key, value.get<int64_t>(), low, high));
  return value.get<int64_t>();
}

absl::StatusOr<Size> SizeOf(const Json& object) {
  ASSIGN_OR_RETURN(const Coord width, Integer(object, "w", 0, limits::kImageSide));
  ASSIGN_OR_RETURN(const Coord height, Integer(object, "h", 0, limits::kImageSide));
  return Size{width, height};
}

absl::StatusOr<Point> PointOf(const Json& object) {
  ASSIGN_OR_RETURN(const Coord x, Integer(object, "x", -limits::kImageSide, limits::kImageSide));
  ASSIGN_OR_RETURN(const Coord y, Integer(object, "y", -limits::kImageSide, limits::kImageSide));
  return Point{x, y};
}

absl::StatusOr<SpriteFrame> ReadFrame(const Json& json, Size image) {
  if (Member(json, "rotated") == true) {
    return Invalid("rotated frames are not supported; export the sheet without rotation");
  }
  ASSIGN_OR_RETURN(const Point at, At("frame", PointOf(Member(json, "frame"))));
  ASSIGN_OR_RETURN(const Size size, At("frame", SizeOf(Member(json, "frame"))));
  SpriteFrame frame{.source = Rect::Of(at, size), .size = size};
  if (!Rect::Of(image).Contains(frame.source)) {
    return Invalid("it reaches outside the ", image.width, "x", image.height, " image");
  }
  if (const Json& trimmed = Member(json, "spriteSourceSize"); !trimmed.is_null()) {
    ASSIGN_OR_RETURN(frame.offset, At("spriteSourceSize", PointOf(trimmed)));
    ASSIGN_OR_RETURN(frame.size, At("sourceSize", SizeOf(Member(json, "sourceSize"))));
  }
  if (frame.size.area() == 0) return Invalid("it has no width or no height");
  if (json.contains("duration")) {
    ASSIGN_OR_RETURN(frame.milliseconds, Integer(json, "duration", 0, limits::kCoordinate));
  }
  return frame;
}

absl::StatusOr<std::vector<int>> ReadLoop(const Json& tag, int64_t frame_count) {
  ASSIGN_OR_RETURN(const int64_t from, Integer(tag, "from", 0, frame_count - 1));
  ASSIGN_OR_RETURN(const int64_t to, Integer(tag, "to", from, frame_count - 1));
  const std::string direction = Text(tag, "direction");
  const bool reverse = direction == "reverse" || direction == "pingpong_reverse";
  const bool bounces = direction == "pingpong" || direction == "pingpong_reverse";
  if (!reverse && !bounces && direction != "forward" && !direction.empty()) {
    return Invalid("direction \"", direction,
                   "\" is not forward, reverse, pingpong or pingpong_reverse");
  }
  std::vector<int> loop(to - from + 1);
  std::iota(loop.begin(), loop.end(), static_cast<int>(from));
  if (reverse) std::ranges::reverse(loop);
  // The way back repeats neither end.
  for (int64_t i = to - from - 1; bounces && i > 0; --i) loop.push_back(loop[i]);
  return loop;
}

// Notes the keys of the "frames" object in the file's order, which parsing loses. The library's
// ordered objects would keep it, but take quadratic time.
class FrameNames final : public Json::json_sax_t {
 public:
  bool key(std::string& key) override {
    if (depth_ == 1) in_frames_ = key == "frames";
    if (depth_ == 2 && in_frames_) names.push_back(key);
    return true;
  }
  bool start_object(size_t /*size*/) override { return ++depth_ > 0; }
  bool end_object() override { return depth_-- > 0; }
  bool start_array(size_t size) override { return start_object(size); }
  bool end_array() override { return end_object(); }
  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(int64_t /*value*/) override { return true; }
  bool number_unsigned(uint64_t /*value*/) override { return true; }
  bool number_float(double /*value*/, const std::string& /*text*/) override { return true; }
  bool string(std::string& /*value*/) override { return true; }
  bool binary(Json::binary_t& /*value*/) override { return true; }
  bool parse_error(size_t /*at*/, const std::string& /*token*/,
                   const Json::exception& cause) override {
    error = cause.what();
    return false;
  }

  std::vector<std::string> names;
  std::string error;

 private:
  int depth_ = 0;
  bool in_frames_ = false;
};

}  // namespace

absl::StatusOr<SpriteSheet> ReadAseprite(const std::string& name, absl::string_view file,
                                         const FileReader& read) {
  FrameNames order;
  if (!Json::sax_parse(file.begin(), file.end(), &order)) return Invalid("bad JSON: ", order.error);
  const Json json = Json::parse(file.begin(), file.end());
  const Json& frames = Member(json, "frames");
  const Json& meta = Member(json, "meta");
  if (!frames.is_structured() || Text(meta, "image").empty()) {
    return Invalid("this is not an Aseprite sheet: it needs \"frames\" and \"meta.image\"");
  }
  const auto count = static_cast<int64_t>(frames.size());
  RETURN_IF_ERROR(CheckRange("frames", count, 1, SpriteSheet::kMaxFrames));
  if (frames.is_object() && order.names.size() != frames.size()) {
    return Invalid("two frames have the same name; export the frames as an array");
  }

  SpriteSheet sheet;
  ASSIGN_OR_RETURN(sheet.pixels, LoadPicture(ResolveName(name, Text(meta, "image")), read));
  for (int64_t i = 0; i < count; ++i) {
    const Json& entry = frames.is_array() ? frames[i] : Member(frames, order.names[i].c_str());
    ASSIGN_OR_RETURN(const SpriteFrame frame,
                     At(absl::StrCat("frame ", i), ReadFrame(entry, sheet.pixels.size())));
    sheet.frames.push_back(frame);
  }
  int64_t listed = 0;
  for (const Json& tag : Member(meta, "frameTags")) {
    const std::string tag_name = Text(tag, "name");
    ASSIGN_OR_RETURN(std::vector<int> loop,
                     At(absl::StrCat("tag \"", tag_name, "\""), ReadLoop(tag, count)));
    listed += std::ssize(loop);
    RETURN_IF_ERROR(CheckRange("frames in tags", listed, 0, SpriteSheet::kMaxFrames));
    // Aseprite lets tags share a name. The first one is kept.
    sheet.tags.try_emplace(tag_name, std::move(loop));
  }
  return sheet;
}

}  // namespace frameproof
