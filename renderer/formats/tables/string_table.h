#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace frameproof {

struct StringTable {
  // A row of a JSON table may lack cells, or stop short. A null is a cell that it lacks.
  using Row = std::vector<std::optional<std::string>>;

  std::vector<std::string> columns;
  // The column that names the rows: the first with a heading such as "key" or "id". A later "id"
  // column holds Indonesian strings.
  std::optional<size_t> key;
  std::vector<Row> rows;
  // The columns' names are the file's first row, which could be strings if it has no header.
  bool named_by_first_row = false;
  // It is Godot's CSV, so the game shows each string Unescaped().
  bool has_escapes = false;
};

// Errors start with `name`. Reads CSV with a header row; or, if the name ends in .json, a list or
// an object of rows. An object's keys become the column "key". A row is an object, or a string
// (the column "text"). A `separator` of 0 is taken from the file.
absl::StatusOr<StringTable> ReadStringTable(absl::string_view name, absl::string_view file,
                                            char separator);

// Turns \n and the like into the characters that they stand for, as Godot's importer does.
std::string Unescaped(std::string text);

}  // namespace frameproof
