#include "renderer/formats/sprites/gdx_atlas.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "renderer/base/limits.h"
#include "renderer/base/unicode.h"
#include "renderer/base/words.h"
#include "renderer/formats/sprites/packing.h"

namespace frameproof {
namespace {

// A page or a region: a line with its name, then lines such as "size: 8, 8".
struct Entry {
  absl::string_view name;
  bool is_page;
  std::map<absl::string_view, absl::string_view> fields;
};

absl::StatusOr<std::vector<Entry>> ListEntries(absl::string_view file) {
  std::vector<Entry> entries;
  bool page_is_next = true;
  for (absl::string_view line : TextLines(file)) {
    line = absl::StripLeadingAsciiWhitespace(line);
    const size_t colon = line.find(':');
    if (line.empty()) {
      page_is_next = true;
    } else if (colon == absl::string_view::npos) {
      entries.push_back({line, std::exchange(page_is_next, false)});
      RETURN_IF_ERROR(CheckRange("frames", std::ssize(entries), 0, SpriteSheet::kMaxFrames));
    } else if (!entries.empty()) {
      entries.back().fields[line.substr(0, colon)] =
          absl::StripAsciiWhitespace(line.substr(colon + 1));
    }
  }
  return entries;
}

// Leaves the numbers alone if there is no such field.
absl::Status ReadNumbers(const Entry& entry, absl::string_view key,
                         std::initializer_list<Coord*> numbers) {
  const auto field = entry.fields.find(key);
  if (field == entry.fields.end()) return absl::OkStatus();
  const std::vector<absl::string_view> words = absl::StrSplit(field->second, ',');
  for (size_t i = 0; Coord* const number : numbers) {
    if (words.size() != numbers.size() || !absl::SimpleAtoi(words[i++], number))
      return Invalid(key, ": expected ", Counted(std::ssize(numbers), "whole number"));
    RETURN_IF_ERROR(CheckRange(key, *number, key == "index" ? -1 : 0, limits::kAssetSide));
  }
  return absl::OkStatus();
}

// Returns the region's index.
absl::StatusOr<Coord> AddRegion(const Entry& region, Unpacker& unpacker) {
  SpriteFrame frame;
  auto& [x, y, width, height] = frame.source;
  Coord below = 0;
  Coord index = -1;
  RETURN_IF_ERROR(ReadNumbers(region, "xy", {&x, &y}));
  RETURN_IF_ERROR(ReadNumbers(region, "size", {&width, &height}));
  RETURN_IF_ERROR(ReadNumbers(region, "bounds", {&x, &y, &width, &height}));
  frame.size = frame.source.size();
  RETURN_IF_ERROR(ReadNumbers(region, "orig", {&frame.size.width, &frame.size.height}));
  RETURN_IF_ERROR(ReadNumbers(region, "offset", {&frame.offset.x, &below}));
  RETURN_IF_ERROR(ReadNumbers(region, "offsets",
                              {&frame.offset.x, &below, &frame.size.width, &frame.size.height}));
  RETURN_IF_ERROR(ReadNumbers(region, "index", {&index}));
  frame.offset.y = frame.size.height - below - height;
  const auto rotate = region.fields.find("rotate");
  const absl::string_view turn = rotate == region.fields.end() ? "0" : rotate->second;
  const bool is_turned = turn == "true" || turn == "90";
  if (!is_turned && turn != "false" && turn != "0")
    return Invalid("rotate: only a turn of 90 degrees is read, not ", turn);
  RETURN_IF_ERROR(unpacker.AddFrame(
      frame, is_turned ? Unpacker::Turn::kCounterclockwise : Unpacker::Turn::kNone));
  return index;
}

}  // namespace

absl::StatusOr<SpriteSheet> ReadGdxAtlas(const std::string& name, absl::string_view file,
                                         const std::string& image, const FileReader& read) {
  ASSIGN_OR_RETURN(const std::vector<Entry> entries, ListEntries(file));
  const int64_t pages = std::ranges::count_if(entries, &Entry::is_page);
  Unpacker unpacker;
  std::vector<std::tuple<Coord, int, absl::string_view>> regions;
  for (const Entry& entry : entries) {
    if (entry.is_page) {
      ASSIGN_OR_RETURN(Surface<Color> page,
                       LoadPage(name, std::string(entry.name), pages, image, read));
      RETURN_IF_ERROR(unpacker.AddPage(std::move(page)));
      continue;
    }
    ASSIGN_OR_RETURN(const Coord index, At(Quoted(entry.name), AddRegion(entry, unpacker)));
    regions.emplace_back(index, regions.size(), entry.name);
  }
  SpriteSheet sheet;
  RETURN_IF_ERROR(std::move(unpacker).Finish(sheet));
  std::ranges::sort(regions);
  for (const auto& [index, frame, tag] : regions)
    sheet.tags[std::string(tag)].frames.push_back(frame);
  return sheet;
}

}  // namespace frameproof
