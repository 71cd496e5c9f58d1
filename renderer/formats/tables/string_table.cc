#include "renderer/formats/tables/string_table.h"

#include <csv.h>

#include <algorithm>
#include <map>
#include <span>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "renderer/base/limits.h"
#include "renderer/base/unicode.h"
#include "renderer/formats/tables/json_table.h"
#include "renderer/formats/tables/quoted_tables.h"

namespace frameproof {
namespace {

using Row = StringTable::Row;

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
  const size_t header_end = file.find_first_of("\r\n", file.find_first_not_of("\r\n"));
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

absl::StatusOr<std::vector<Row>> SplitCsv(absl::string_view file, char separator) {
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
  const absl::Cleanup free_parser = [&] { csv_free(&parser); };
  csv_set_delim(&parser, separator);
  // Spaces are part of a string, and take room.
  csv_set_space_func(&parser, [](unsigned char) { return 0; });
  const size_t read = csv_parse(&parser, file.data(), file.size(), on_cell, on_row, &rows);
  const bool whole = read == file.size() && csv_fini(&parser, on_cell, on_row, &rows) == 0;
  if (!whole)
    return Invalid("line ", 1 + std::ranges::count(file.substr(0, read), '\n'),
                   " has a stray or unclosed quote");

  return rows;
}

// For Godot, any quote starts or ends a quoted part, even in the middle of a cell.
absl::StatusOr<std::vector<Row>> SplitAsGodot(absl::string_view file, char separator) {
  std::vector<Row> rows = {{""}};
  std::optional<size_t> opened;
  for (size_t i = 0; i < file.size(); ++i) {
    if (file[i] == '"' && !(opened && file.substr(i + 1, 1) == "\"")) {
      opened = opened ? std::nullopt : std::optional(i);
    } else if (!opened && file[i] == separator) {
      rows.back().emplace_back("");
    } else if (!opened && (file[i] == '\n' || file[i] == '\r')) {
      rows.push_back({""});
    } else {
      *rows.back().back() += file[i];
      i += file[i] == '"';
    }
  }
  if (!opened) return rows;
  return Invalid("line ", 1 + std::ranges::count(file.substr(0, *opened), '\n'),
                 " has a stray or unclosed quote");
}

absl::StatusOr<StringTable> ReadCsv(absl::string_view file, char given_separator) {
  ASSIGN_OR_RETURN(const char separator, TakeSeparator(file, given_separator));
  // Counted first, since a cell takes many times the room of its separator.
  const auto ends_cell = [&](char c) { return c == separator || c == '\n' || c == '\r'; };
  RETURN_IF_ERROR(CheckRange("the table's cells", std::ranges::count_if(file, ends_cell), 0,
                             limits::kTableCells));
  const bool is_godots = absl::StartsWith(file, std::string("keys") + separator);
  ASSIGN_OR_RETURN(std::vector<Row> rows, (is_godots ? SplitAsGodot : SplitCsv)(file, separator));
  std::erase_if(rows, [](const Row& row) {
    return std::ranges::all_of(row, [](const auto& cell) { return cell->empty(); });
  });
  if (rows.empty()) return StringTable{};
  StringTable table{
      .rows = {std::make_move_iterator(rows.begin() + 1), std::make_move_iterator(rows.end())},
      .named_by_first_row = true};
  for (const auto& name : rows[0]) table.columns.emplace_back(absl::StripAsciiWhitespace(*name));
  if (table.columns[0] == "keys") table.escapes = StringTable::kGodot;
  // Godot's rows for plural forms and contexts repeat a key, and one row has the rule for plurals.
  table.keys_may_repeat = std::ranges::count(table.columns, "?context") > 0;
  std::erase_if(table.rows, [](const Row& row) { return row[0] == "?pluralrule"; });
  for (const Row& row : table.rows) {
    if (row.size() == table.columns.size()) continue;
    return Invalid("the row that starts \"", *row[0], "\" has ", row.size(),
                   row.size() == 1 ? " cell" : " cells", ", and the header has ",
                   table.columns.size(),
                   row.size() > table.columns.size() ? "; quote a string that holds the separator"
                                                     : "; give it a cell for each column");
  }
  return table;
}

bool IsOneOf(absl::string_view name, std::initializer_list<absl::string_view> names) {
  return std::ranges::count(names, absl::AsciiStrToLower(name)) > 0;
}

absl::Status CheckKeysDiffer(const std::vector<Row>& rows, size_t key) {
  std::map<absl::string_view, const Row*> seen;
  for (const Row& row : rows) {
    if (key >= row.size() || !row[key] || row[key]->empty()) continue;
    // A row that is merely repeated leaves no doubt.
    if (*seen.emplace(*row[key], &row).first->second != row)
      return Invalid("the key \"", *row[key], "\" is given twice");
  }
  return absl::OkStatus();
}

absl::Status FindKey(StringTable& table) {
  for (size_t column = 0; column < table.columns.size(); ++column) {
    const std::string& name = table.columns[column];
    // A language has many strings, so its name may repeat.
    const bool is_language = IsOneOf(name, {"lang", "language", "locale"});
    // After a language, "id" is Indonesian.
    const auto is_tag = [](const std::string& other) {
      return IsLanguageTag(absl::AsciiStrToLower(other));
    };
    const bool has_a_twin = name != "id" && std::ranges::count(table.columns, "id") > 0;
    if (IsOneOf(name, {"id"}) && !has_a_twin &&
        std::ranges::any_of(std::span(table.columns).first(column), is_tag))
      continue;
    const bool is_corner = column == 0 && name.empty();
    if (!is_language && !is_corner && !IsOneOf(name, {"key", "keys", "id"})) continue;
    table.key = column;
    return is_language || table.keys_may_repeat ? absl::OkStatus()
                                                : CheckKeysDiffer(table.rows, column);
  }
  return absl::OkStatus();
}

absl::StatusOr<StringTable> ReadAnyTable(absl::string_view name, absl::string_view file,
                                         const TableOptions& options) {
  const absl::string_view extension = name.substr(name.rfind('.') + 1);
  if (IsOneOf(extension,
              {"arb", "ftl", "ini", "js", "lua", "mo", "ods", "properties", "resx", "toml",
               "translation", "ts", "xlf", "xliff", "xls", "xlsx", "xml", "yaml", "yml"})) {
    return Invalid("a .", extension,
                   " table is not read; use CSV, JSON, gettext's .po or .strings");
  }
  if (!IsUtf8(file)) return Invalid("this is not UTF-8; save the file in that encoding");
  file = WithoutByteOrderMark(file);
  if (IsOneOf(extension, {"json"})) return ReadJsonTable(file, options.by_columns);
  if (IsOneOf(extension, {"po", "pot"})) return ReadPoTable(file);
  if (IsOneOf(extension, {"strings"})) return ReadStringsTable(file);
  if (!IsOneOf(extension, {"csv", "tsv"}) && file.find_first_of("{[<") == 0)
    return Invalid("this doesn't look like CSV; name it .json if it is JSON, or .csv if it is CSV");
  return ReadCsv(file, options.separator);
}

}  // namespace

absl::Status StringTable::AddRow(Row row) {
  rows.push_back(std::move(row));
  return CheckRange("the table's strings", std::ssize(rows), 0, limits::kTableCells);
}

bool StringTable::IsNote(size_t column) const {
  // The rule is Godot's. If its keys are in a language, they and their plurals are strings too.
  if (columns[column] == "?plural" && IsLanguageTag(columns[0])) return false;
  if (!named_by_first_row || column == 0 || columns[column].find_first_of("_?") != 0) return false;
  // Only Godot is known to leave out a language that is marked so.
  if (IsLanguageTag(columns[column].substr(1))) return escapes == kGodot;
  return std::ranges::any_of(columns, IsLanguageTag);
}

bool IsLanguageTag(absl::string_view name) {
  const std::vector<absl::string_view> parts = absl::StrSplit(name, absl::ByAnyChar("-_"));
  const auto is_subtag = [](absl::string_view part) {
    return part.size() >= 2 && part.size() <= 4 && std::ranges::all_of(part, absl::ascii_isalnum);
  };
  return parts.size() <= 3 && std::ranges::all_of(parts, is_subtag) && parts[0].size() <= 3 &&
         std::ranges::all_of(parts[0], absl::ascii_islower);
}

absl::StatusOr<StringTable> ReadStringTable(absl::string_view name, absl::string_view file,
                                            const TableOptions& options) {
  ASSIGN_OR_RETURN(StringTable table, At(name, ReadAnyTable(name, file, options)));
  if (table.rows.empty()) return Invalid(name, ": the table has no rows");
  RETURN_IF_ERROR(At(name, FindKey(table)));
  return table;
}

std::string Unescaped(std::string text) {
  // Godot replaces one kind at a time, the backslash last, so a doubled one doesn't shield an n.
  constexpr absl::string_view kLetters = "abfnrtv'\"\\";
  constexpr absl::string_view kMeanings = "\a\b\f\n\r\t\v'\"\\";
  for (size_t i = 0; i < kLetters.size() && absl::StrContains(text, '\\'); ++i) {
    const std::string escape = {'\\', kLetters[i]};
    absl::StrReplaceAll({{escape, kMeanings.substr(i, 1)}}, &text);
  }
  return text;
}

}  // namespace frameproof
