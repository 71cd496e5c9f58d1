#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace frameproof {

struct StringTable {
  // A row of a JSON table may lack cells. A null is a cell that it lacks.
  using Row = std::vector<std::optional<std::string>>;

  std::vector<std::string> columns;
  // The column that names the rows: the first with a heading such as "key" or "id". A later "id"
  // column holds Indonesian strings.
  std::optional<size_t> key;
  std::vector<Row> rows;
  // The columns' names are the file's first row, which could be strings if it has no header.
  bool named_by_first_row = false;
  bool keys_may_repeat = false;
  // Whether the game turns an escape in a cell into its character. Godot does: see Unescaped.
  enum Escapes : uint8_t { kUnknown, kGodot, kUndone } escapes = kUnknown;

  // Refuses a row past the limit.
  absl::Status AddRow(Row row);
  // Whether a column is for translators, and never shown.
  bool IsNote(size_t column) const;
};

struct TableOptions {
  // Of a CSV file. 0 takes it from the file.
  char separator = 0;
  // Whether a JSON table's rows and columns matter. If not, one that isn't a grid gives a row to
  // each string, keyed by its path.
  bool by_columns = false;
};

// Errors start with `name`, which tells the format: gettext, Playdate strings, JSON, or else CSV
// with a header row. JSON is a list or an object of rows. An object's keys become the column "key".
// A row is an object, or a string (the column "text").
absl::StatusOr<StringTable> ReadStringTable(absl::string_view name, absl::string_view file,
                                            const TableOptions& options);

// Such as "en", "pt_BR" or "zh-Hans".
bool IsLanguageTag(absl::string_view name);

// Turns \n and the like into the characters that they stand for, as Godot's importer does.
std::string Unescaped(std::string text);

}  // namespace frameproof
