#include "renderer/formats/tables/string_table.h"

#include <csv.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "renderer/base/limits.h"
#include "renderer/text/unicode.h"

namespace frameproof {
namespace {

using Json = nlohmann::ordered_json;
using Row = std::vector<std::optional<std::string>>;

// Spreadsheets use a comma, a semicolon or a tab, by their language. Excel may say which on a line
// of its own, which this removes. Otherwise the header shows it.
absl::StatusOr<char> TakeSeparator(absl::string_view& file, char given) {
  if (absl::StartsWith(file, "sep=") && file.size() > 4) {
    const char named = file[4];
    file.remove_prefix(5);
    return given != 0 ? given : named;
  }
  if (given != 0) return given;
  char found = 0;
  bool quoted = false;
  const size_t header_end = file.find('\n', file.find_first_not_of("\r\n"));
  for (const char c : absl::StripTrailingAsciiWhitespace(file.substr(0, header_end))) {
    quoted ^= c == '"';
    if (quoted || !absl::StrContains(",;\t", c)) continue;
    if (found != 0 && c != found)
      return Invalid(
          "its header could be split in two ways; set `separator`, as in separator: \";\"");
    found = c;
  }
  return found != 0 ? found : ',';
}

absl::StatusOr<StringTable> ReadCsv(absl::string_view file, char given_separator) {
  ASSIGN_OR_RETURN(const char separator, TakeSeparator(file, given_separator));
  std::vector<Row> rows(1);
  const auto on_cell = [](void* text, size_t size, void* to) {
    static_cast<std::vector<Row>*>(to)->back().emplace_back(
        std::string(static_cast<char*>(text), size));
  };
  const auto on_row = [](int /*terminator*/, void* to) {
    static_cast<std::vector<Row>*>(to)->emplace_back();
  };
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_APPEND_NULL);
  csv_set_delim(&parser, separator);
  // Spaces are part of a string, and take room.
  csv_set_space_func(&parser, [](unsigned char) { return 0; });
  const size_t read = csv_parse(&parser, file.data(), file.size(), on_cell, on_row, &rows);
  const bool whole = read == file.size() && csv_fini(&parser, on_cell, on_row, &rows) == 0;
  csv_free(&parser);
  if (!whole)
    return Invalid("line ", 1 + std::ranges::count(file.substr(0, read), '\n'),
                   " has a stray or unclosed quote");

  std::erase_if(rows, [](const Row& row) {
    return std::ranges::all_of(row, [](const auto& cell) { return cell->empty(); });
  });
  if (rows.empty()) return StringTable{};
  StringTable table{.rows = {rows.begin() + 1, rows.end()}};
  for (const auto& name : rows[0]) table.columns.emplace_back(absl::StripAsciiWhitespace(*name));
  for (const Row& row : table.rows) {
    if (row.size() <= table.columns.size()) continue;
    return Invalid("the row that starts \"", *row[0], "\" has ", row.size(),
                   " cells, and the header has ", table.columns.size(),
                   "; quote a string that holds the separator");
  }
  return table;
}

absl::Status SetCell(const std::string& column, const Json& value, StringTable& table) {
  if (value.is_structured())
    return Invalid("\"", column, "\" holds a list or an object, not a string");
  const size_t index = std::ranges::find(table.columns, column) - table.columns.begin();
  if (index == table.columns.size()) table.columns.push_back(column);
  RETURN_IF_ERROR(CheckRange("the columns", std::ssize(table.columns), 0, limits::kRegions));
  Row& row = table.rows.back();
  row.resize(std::max(row.size(), index + 1));
  if (!value.is_null()) row[index] = value.is_string() ? value.get<std::string>() : value.dump();
  return absl::OkStatus();
}

absl::StatusOr<StringTable> ReadJson(absl::string_view file) {
  Json json;
  try {
    json = Json::parse(file.begin(), file.end(), [](int depth, Json::parse_event_t, const Json&) {
      if (depth > limits::kNesting) throw std::length_error("it nests past the limit");
      return true;
    });
  } catch (const std::exception& error) {
    return Invalid(error.what());
  }
  StringTable table;
  if (!json.is_structured()) return table;
  for (const auto& item : json.items()) {
    table.rows.emplace_back();
    if (json.is_object()) RETURN_IF_ERROR(SetCell("key", item.key(), table));
    if (!item.value().is_object()) {
      if (json.is_array()) RETURN_IF_ERROR(SetCell("key", item.key(), table));
      RETURN_IF_ERROR(SetCell("text", item.value(), table));
      continue;
    }
    for (const auto& cell : item.value().items())
      RETURN_IF_ERROR(SetCell(cell.key(), cell.value(), table));
  }
  return table;
}

}  // namespace

absl::StatusOr<StringTable> ReadStringTable(absl::string_view name, absl::string_view file,
                                            char separator) {
  if (!IsUtf8(file)) return Invalid(name, ": this is not UTF-8; save the file in that encoding");
  file = WithoutByteOrderMark(file);
  ASSIGN_OR_RETURN(StringTable table,
                   At(name, absl::EndsWithIgnoreCase(name, ".json") ? ReadJson(file)
                                                                    : ReadCsv(file, separator)));
  if (table.rows.empty()) return Invalid(name, ": the table has no rows");
  return table;
}

}  // namespace frameproof
