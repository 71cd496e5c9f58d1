#include "renderer/formats/fonts/bmfont_records.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>
#include <span>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "renderer/base/field_path.h"
#include "renderer/base/room.h"
#include "renderer/base/unicode.h"
#include "renderer/formats/binary/bytes.h"

namespace frameproof {
namespace {

constexpr auto kNowhere = absl::string_view::npos;
constexpr absl::string_view kBinaryMagic = "BMF";

absl::string_view TakeUntil(absl::string_view& text, absl::string_view stops) {
  const absl::string_view taken = text.substr(0, text.find_first_of(stops));
  text.remove_prefix(taken.size());
  return taken;
}

absl::StatusOr<absl::string_view> TakeValue(absl::string_view& line) {
  if (const absl::string_view rest = absl::StripLeadingAsciiWhitespace(line);
      absl::StartsWith(rest, "\"")) {
    line = rest.substr(1);
  } else {
    // Without quotes it runs up to the next key, so it may be empty or have spaces.
    size_t end = line.find('=');
    if (end != kNowhere)
      end = absl::StripTrailingAsciiWhitespace(line.substr(0, end)).find_last_of(" \t");
    const absl::string_view value = line.substr(0, end);
    line.remove_prefix(value.size());
    return absl::StripAsciiWhitespace(value);
  }
  // Nothing is escaped, and some tools write letter=""". So only a quote that ends a word closes.
  for (size_t end = line.find('"'); end != kNowhere; end = line.find('"', end + 1)) {
    if (end + 1 < line.size() && !absl::ascii_isblank(line[end + 1])) continue;
    const absl::string_view value = line.substr(0, end);
    line.remove_prefix(end + 1);
    return value;
  }
  return Invalid("a quote is never closed");
}

absl::Status VisitLine(absl::string_view line, const BmVisitor& visit) {
  line = absl::StripLeadingAsciiWhitespace(line);
  BmRecord record{.tag = TakeUntil(line, " \t")};
  while (!(line = absl::StripLeadingAsciiWhitespace(line)).empty()) {
    const absl::string_view key = TakeUntil(line, "= \t");
    line = absl::StripLeadingAsciiWhitespace(line);
    if (!absl::ConsumePrefix(&line, "=")) continue;
    ASSIGN_OR_RETURN(const absl::string_view value, TakeValue(line));
    record.fields.emplace_back(key, value);
  }
  return visit(record);
}

absl::Status VisitText(absl::string_view name, absl::string_view file, const BmVisitor& visit) {
  size_t number = 0;
  for (const absl::string_view line : TextLines(file)) {
    RETURN_IF_ERROR(At(absl::StrCat(name, ":", ++number), VisitLine(line, visit)));
  }
  return absl::OkStatus();
}

absl::Status VisitXml(absl::string_view name, absl::string_view file, const BmVisitor& visit) {
  const auto place = [&](size_t offset) {
    return absl::StrCat(name, ":", 1 + std::ranges::count(file.substr(0, offset), '\n'));
  };
  const auto visit_element = [&](const pugi::xml_node& element) {
    BmRecord record{.tag = element.name()};
    for (const pugi::xml_attribute& field : element.attributes()) {
      record.fields.emplace_back(field.name(), field.value());
    }
    const absl::Status status = visit(record);
    return status.ok() ? status : At(place(element.offset_debug()), status);
  };
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer(file.data(), file.size());
  if (!parsed) return Invalid(place(parsed.offset), ": the XML is broken: ", parsed.description());
  for (const pugi::xml_node& group : document.child("font")) {
    RETURN_IF_ERROR(visit_element(group));
    for (const pugi::xml_node& member : group) RETURN_IF_ERROR(visit_element(member));
  }
  return absl::OkStatus();
}

using Json = nlohmann::json;

absl::Status VisitObject(absl::string_view tag, const Json& object, const BmVisitor& visit) {
  BmRecord record{.tag = tag};
  for (auto field = object.begin(); object.is_object() && field != object.end(); ++field) {
    if (field->is_string()) record.fields.emplace_back(field.key(), field->get<std::string>());
    if (field->is_number()) record.fields.emplace_back(field.key(), field->dump());
    if (field->is_boolean()) record.fields.emplace_back(field.key(), *field == true ? "1" : "0");
  }
  return visit(record);
}

absl::Status VisitJson(absl::string_view file, const BmVisitor& visit) {
  Json font;
  try {
    font = Json::parse(RationedJson(file.data()), RationedJson(file.data() + file.size()));
  } catch (const Json::exception& error) {
    return Invalid("bad JSON: ", error.what());
  }
  for (const char* tag : {"distanceField", "info", "common"}) {
    if (font.contains(tag)) RETURN_IF_ERROR(VisitObject(tag, font[tag], visit));
  }
  for (int id = 0; const Json& page : font["pages"]) {
    RETURN_IF_ERROR(page.is_string() ? VisitObject("page", {{"id", id++}, {"file", page}}, visit)
                                     : VisitObject("page", page, visit));
  }
  for (const std::string tag : {"char", "kerning"}) {
    for (int number = 0; const Json& record : font[tag + "s"])
      RETURN_IF_ERROR(At(Item(tag + "s", number++), VisitObject(tag, record, visit)));
  }
  return absl::OkStatus();
}

struct BinaryField {
  absl::string_view key;
  int size;
  bool is_signed = false;
};

constexpr BinaryField kInfo[] = {{"size", 2, true}, {"flags", 1},   {"charset", 1}, {"stretchH", 2},
                                 {"aa", 1},         {"padding", 4}, {"spacing", 2}, {"outline", 1}};
constexpr BinaryField kCommon[] = {
    {"lineHeight", 2}, {"base", 2},      {"scaleW", 2},  {"scaleH", 2},    {"pages", 2},
    {"packed", 1},     {"alphaChnl", 1}, {"redChnl", 1}, {"greenChnl", 1}, {"blueChnl", 1}};
constexpr BinaryField kChar[] = {{"id", 4, true},
                                 {"x", 2},
                                 {"y", 2},
                                 {"width", 2},
                                 {"height", 2},
                                 {"xoffset", 2, true},
                                 {"yoffset", 2, true},
                                 {"xadvance", 2, true},
                                 {"page", 1},
                                 {"chnl", 1}};
constexpr BinaryField kKerning[] = {{"first", 4, true}, {"second", 4, true}, {"amount", 2, true}};

absl::StatusOr<BmRecord> TakeRecord(absl::string_view tag, std::span<const BinaryField> fields,
                                    absl::string_view& block) {
  BmRecord record{.tag = tag};
  for (const BinaryField& field : fields) {
    if (std::ssize(block) < field.size) return Invalid("a ", tag, " record is truncated");
    int64_t value = LittleEndian(block, 0, field.size);
    const int64_t range = int64_t{1} << (8 * field.size);
    if (field.is_signed && value >= range / 2) value -= range;
    record.fields.emplace_back(field.key, absl::StrCat(value));
    block.remove_prefix(field.size);
  }
  return record;
}

absl::Status VisitBlock(int type, absl::string_view block, const BmVisitor& visit) {
  const absl::string_view whole = block;
  if (type == 1) {
    ASSIGN_OR_RETURN(BmRecord info, TakeRecord("info", kInfo, block));
    // The second flag, counting from the highest bit.
    info.fields.emplace_back("unicode", (Unsigned(whole)[2] & 0x40) != 0 ? "1" : "0");
    return visit(info);
  }
  if (type == 2) {
    ASSIGN_OR_RETURN(const BmRecord common, TakeRecord("common", kCommon, block));
    return visit(common);
  }
  if (type == 3) {
    int id = 0;
    for (const absl::string_view page : absl::StrSplit(block, '\0', absl::SkipEmpty())) {
      RETURN_IF_ERROR(visit({"page", {{"id", absl::StrCat(id++)}, {"file", std::string(page)}}}));
    }
    return absl::OkStatus();
  }
  if (type != 4 && type != 5) return Invalid("there is a block of the unknown type ", type);
  while (!block.empty()) {
    ASSIGN_OR_RETURN(const BmRecord record, type == 4 ? TakeRecord("char", kChar, block)
                                                      : TakeRecord("kerning", kKerning, block));
    RETURN_IF_ERROR(visit(record));
  }
  return absl::OkStatus();
}

absl::Status VisitBinary(absl::string_view file, const BmVisitor& visit) {
  constexpr size_t kBlockHeader = 5;
  if (!absl::ConsumePrefix(&file, "BMF\3"))
    return Invalid("only version 3 of binary BMFont is read");
  while (!file.empty()) {
    if (file.size() < kBlockHeader || LittleEndian(file, 1) > file.size() - kBlockHeader) {
      return Invalid("the binary BMFont is truncated");
    }
    const absl::string_view block = file.substr(kBlockHeader, LittleEndian(file, 1));
    RETURN_IF_ERROR(VisitBlock(Unsigned(file)[0], block, visit));
    file.remove_prefix(kBlockHeader + block.size());
  }
  return absl::OkStatus();
}

}  // namespace

const std::string* BmRecord::Find(absl::string_view key) const {
  for (const auto& field : fields) {
    if (field.first == key && !field.second.empty()) return &field.second;
  }
  return nullptr;
}

std::optional<BmSpelling> BmSpellingOf(absl::string_view file) {
  if (absl::StartsWith(file, kBinaryMagic)) return BmSpelling::kBinary;
  file = absl::StripLeadingAsciiWhitespace(WithoutByteOrderMark(file));
  if (absl::StartsWith(file, "<") && absl::StrContains(file, "<font")) return BmSpelling::kXml;
  if (absl::StartsWith(file, "{") && absl::StrContains(file, "\"chars\"")) return BmSpelling::kJson;
  const absl::string_view tag = TakeUntil(file, " \t");
  if (tag == "info" || tag == "common") return BmSpelling::kText;
  return std::nullopt;
}

absl::Status ForEachBmRecord(absl::string_view name, absl::string_view file, BmSpelling spelling,
                             const BmVisitor& visit) {
  if (spelling == BmSpelling::kBinary) return At(name, VisitBinary(file, visit));
  if (spelling == BmSpelling::kJson) return At(name, VisitJson(file, visit));
  return spelling == BmSpelling::kXml ? VisitXml(name, file, visit) : VisitText(name, file, visit);
}

}  // namespace frameproof
