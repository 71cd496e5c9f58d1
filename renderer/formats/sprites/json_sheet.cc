#include "renderer/formats/sprites/json_sheet.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "renderer/base/limits.h"
#include "renderer/base/room.h"
#include "renderer/base/words.h"
#include "renderer/formats/sprites/packing.h"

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
  ASSIGN_OR_RETURN(const Coord width, Integer(object, "w", 0, limits::kAssetSide));
  ASSIGN_OR_RETURN(const Coord height, Integer(object, "h", 0, limits::kAssetSide));
  return Size{width, height};
}

absl::StatusOr<Point> PointOf(const Json& object) {
  ASSIGN_OR_RETURN(const Coord x, Integer(object, "x", -limits::kAssetSide, limits::kAssetSide));
  ASSIGN_OR_RETURN(const Coord y, Integer(object, "y", -limits::kAssetSide, limits::kAssetSide));
  return Point{x, y};
}

absl::Status AddFrame(const Json& json, Unpacker& unpacker) {
  ASSIGN_OR_RETURN(const Point at, At("frame", PointOf(Member(json, "frame"))));
  ASSIGN_OR_RETURN(const Size size, At("frame", SizeOf(Member(json, "frame"))));
  SpriteFrame frame{.source = Rect::Of(at, size), .size = size};
  if (const Json& trimmed = Member(json, "spriteSourceSize"); !trimmed.is_null()) {
    ASSIGN_OR_RETURN(frame.offset, At("spriteSourceSize", PointOf(trimmed)));
    ASSIGN_OR_RETURN(frame.size, At("sourceSize", SizeOf(Member(json, "sourceSize"))));
    // Aseprite's inner padding shows only in a frame that is larger than its content.
    const Size content = SizeOf(trimmed).value_or(size);
    const Coord extra = size.width - content.width;
    if (extra > 0 && extra % 2 == 0 && extra == size.height - content.height)
      frame.source = frame.source.Grown(-extra / 2);
  }
  if (json.contains("duration")) {
    ASSIGN_OR_RETURN(frame.milliseconds, Integer(json, "duration", 0, limits::kCoordinate));
  }
  return unpacker.AddFrame(
      frame, Member(json, "rotated") == true ? Unpacker::Turn::kClockwise : Unpacker::Turn::kNone);
}

// The sheet's frames by their numbers in the sprite, which tags go by. Aseprite may leave empty
// frames out, and then only its names, such as "hero 3.aseprite", show the gaps.
std::map<int64_t, int> FramesByNumber(const std::vector<std::string>& names, int64_t last_tagged) {
  std::map<int64_t, int> named;
  std::map<int64_t, int> counted;
  for (const absl::string_view name : names) {
    const int frame = static_cast<int>(counted.size());
    counted[frame] = frame;
    const absl::string_view stem = name.substr(0, name.rfind(".ase"));
    uint32_t number = 0;
    if (stem != name && absl::SimpleAtoi(stem.substr(stem.rfind(' ') + 1), &number) &&
        (named.empty() || number > named.rbegin()->first))
      named[number] = frame;
  }
  if (named.size() < names.size()) return counted;
  const bool has_gaps = named.rbegin()->first - named.begin()->first >= std::ssize(named);
  return has_gaps || last_tagged >= std::ssize(names) ? named : counted;
}

// `room` is how many more frames all the tags may list.
absl::StatusOr<SpriteTag> ReadTag(const Json& json, const std::map<int64_t, int>& frames,
                                  int64_t& room) {
  ASSIGN_OR_RETURN(const int64_t from, Integer(json, "from", 0, SpriteSheet::kMaxFrames));
  ASSIGN_OR_RETURN(const int64_t to, Integer(json, "to", from, SpriteSheet::kMaxFrames));
  const std::string direction = Text(json, "direction");
  const bool reverse = direction == "reverse" || direction == "pingpong_reverse";
  const bool bounces = direction == "pingpong" || direction == "pingpong_reverse";
  if (!reverse && !bounces && direction != "forward" && !direction.empty()) {
    return Invalid("direction \"", direction,
                   "\" is not forward, reverse, pingpong or pingpong_reverse");
  }
  uint32_t repeat = 0;
  if (const Json& given = Member(json, "repeat");
      !given.is_null() &&
      !absl::SimpleAtoi(given.is_number() ? given.dump() : Text(json, "repeat"), &repeat))
    return Invalid("repeat: expected a whole number");
  // Each way of a ping-pong is one repeat, and shows its end frame only once.
  const int64_t span = to - from;
  const int64_t period = bounces ? std::max<int64_t>(2 * span, 1) : span + 1;
  const int64_t count = repeat == 0 ? period : bounces ? repeat * span + 1 : repeat * period;
  if (count > room)
    return Invalid("the tags list over ", SpriteSheet::kMaxFrames, " frames in all");
  room -= count;
  SpriteTag tag{.loops = repeat == 0};
  for (int64_t i = 0; i < count; ++i) {
    const int64_t step = bounces ? std::min(i % period, period - i % period) : i % period;
    const int64_t number = reverse ? to - step : from + step;
    const auto found = frames.find(number);
    if (found == frames.end()) {
      return Invalid("its frame ", number,
                     " is not in the sheet; export every frame, empty ones included");
    }
    tag.frames.push_back(found->second);
  }
  return tag;
}

void AddAsepriteTags(const Json& tags, const std::vector<std::string>& names, SpriteSheet& sheet) {
  int64_t last_tagged = 0;
  for (const Json& tag : tags)
    last_tagged = std::max(last_tagged, Integer(tag, "to", 0, SpriteSheet::kMaxFrames).value_or(0));
  const std::map<int64_t, int> frames = FramesByNumber(names, last_tagged);
  int64_t room = SpriteSheet::kMaxFrames;
  for (const Json& json : tags) {
    // An export of part of a sprite lists all its tags, so a bad one matters only if it is used.
    const absl::StatusOr<SpriteTag> tag = ReadTag(json, frames, room);
    // Aseprite lets tags share a name. The first one is kept.
    sheet.tags.try_emplace(Text(json, "name"), tag.value_or(SpriteTag{.problem = tag.status()}));
  }
}

// `animations` has lists of frames' names, as TexturePacker writes for PixiJS.
void AddNamesAsTags(const Json& animations, const std::vector<std::string>& names,
                    SpriteSheet& sheet) {
  std::map<std::string, SpriteTag> frames;
  for (int i = 0; i < std::ssize(names); ++i) {
    if (!names[i].empty()) frames.try_emplace(names[i], SpriteTag{{i}});
  }
  for (const auto& [name, list] : animations.items()) {
    for (const Json& frame : list) {
      SpriteTag& tag = sheet.tags[name];
      const auto found = frames.find(frame.is_string() ? frame.get<std::string>() : "");
      if (found == frames.end()) tag.problem = Invalid("it lists a frame that is not in the sheet");
      if (found != frames.end()) tag.frames.push_back(found->second.frames[0]);
    }
  }
  sheet.tags.merge(frames);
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

// Adds one file's pages and frames, and its frames' names. Returns all that it holds.
absl::StatusOr<Json> AddFile(const std::string& name, absl::string_view file,
                             const std::string& image, const FileReader& read, Unpacker& unpacker,
                             std::vector<std::string>& names) {
  FrameNames order;
  if (!Json::sax_parse(file.begin(), file.end(), &order)) return Invalid("bad JSON: ", order.error);
  Json json = Json::parse(RationedJson(file.data()), RationedJson(file.data() + file.size()));
  const Json& meta = Member(json, "meta");
  // Phaser's form has a list of pages. In the others, the file is its one page.
  const Json& textures = Member(json, "textures");
  const int64_t pages = textures.is_array() ? std::ssize(textures) : 1;
  for (int64_t number = 0; number < pages; ++number) {
    const Json& page = textures.is_array() ? textures[number] : json;
    const Json& frames = Member(page, "frames");
    if (!frames.is_array() && (!frames.is_object() || textures.is_array()))
      return Invalid("this is not a sheet of Aseprite or TexturePacker: it has no \"frames\"");
    if (frames.is_object() && order.names.size() != frames.size())
      return Invalid("two frames have the same name; export the frames as an array");
    ASSIGN_OR_RETURN(
        Surface<Color> picture,
        LoadPage(name, Text(textures.is_array() ? page : meta, "image"), pages, image, read));
    RETURN_IF_ERROR(unpacker.AddPage(std::move(picture)));
    for (size_t i = 0; i < frames.size(); ++i) {
      const Json& frame = frames.is_array() ? frames[i] : Member(frames, order.names[i].c_str());
      RETURN_IF_ERROR(At(absl::StrCat("frame ", names.size()), AddFrame(frame, unpacker)));
      names.push_back(frames.is_array() ? Text(frame, "filename") : order.names[i]);
    }
  }
  return json;
}

}  // namespace

absl::StatusOr<SpriteSheet> ReadJsonSheet(const std::string& name, absl::string_view file,
                                          const std::string& image, const FileReader& read) {
  Unpacker unpacker;
  std::vector<std::string> names;
  ASSIGN_OR_RETURN(const Json json, AddFile(name, file, image, read, unpacker, names));
  const Json& meta = Member(json, "meta");
  // For PixiJS, each further page has a file of its own.
  const Json& others = Member(meta, "related_multi_packs");
  RETURN_IF_ERROR(CheckRange("related_multi_packs", std::ssize(others), 0, limits::kRegions));
  for (const Json& other : others) {
    const std::string path = ResolveName(name, other.is_string() ? other.get<std::string>() : "");
    ASSIGN_OR_RETURN(const Bytes more, read(path));
    RETURN_IF_ERROR(At(path, AddFile(path, *more, "", read, unpacker, names).status()));
  }
  SpriteSheet sheet;
  RETURN_IF_ERROR(std::move(unpacker).Finish(sheet));
  AddAsepriteTags(Member(meta, "frameTags"), names, sheet);
  if (sheet.tags.empty()) AddNamesAsTags(Member(json, "animations"), names, sheet);
  return sheet;
}

}  // namespace frameproof
