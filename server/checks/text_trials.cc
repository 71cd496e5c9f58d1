#include "server/checks/text_trials.h"

#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "renderer/formats/tables/string_table.h"
#include "renderer/scene/assets.h"
#include "server/checks/words.h"

namespace frameproof {
namespace {

// Any other column may hold strings, and must not be passed over in silence.
bool IsLabelColumn(const std::string& name) {
  static const std::set<std::string> kLabels = {"",     "key",      "keys",  "id",
                                                "lang", "language", "locale"};
  return kLabels.contains(absl::AsciiStrToLower(name));
}

// Each column to use, with the variable that it sets.
using Uses = std::vector<std::pair<size_t, size_t>>;

absl::StatusOr<Uses> ChooseColumns(const pb::TextFits& message, const StringTable& table,
                                   const Variables& variables) {
  for (const std::string& name : message.columns()) {
    if (std::ranges::count(table.columns, name) == 0)
      return At("columns", UnknownName("column", name, table.columns));
  }
  if (table.columns.size() == 1 && table.columns[0].find_first_of(",;\t") != std::string::npos) {
    return Invalid("table: its one column is ", Quoted(table.columns[0]), "; set `separator`");
  }
  for (size_t column = 1; column < table.columns.size() && message.columns().empty(); ++column) {
    const auto has_text = [&](const auto& row) {
      return column < row.size() && !row[column].value_or("").empty();
    };
    if (table.columns[column].empty() && std::ranges::any_of(table.rows, has_text)) {
      return Invalid("table: column ", column + 1,
                     " has strings and no name; the first row must be the header");
    }
  }
  const bool each_in_turn = !message.variable().empty();
  Uses uses;
  for (size_t column = 0; column < table.columns.size(); ++column) {
    const std::string& name = table.columns[column];
    const bool listed = std::ranges::count(message.columns(), name) > 0;
    if (!listed && (!message.columns().empty() || (each_in_turn && IsLabelColumn(name)))) continue;
    const absl::StatusOr<size_t> variable =
        variables.Find(each_in_turn ? message.variable() : name);
    if (variable.ok()) {
      uses.emplace_back(column, *variable);
    } else if (listed || each_in_turn || !IsLabelColumn(name)) {
      // A misspelt column would go unchecked.
      return Invalid(each_in_turn ? "variable: "
                                  : "table: a column names no variable, so list those that do in "
                                    "`columns`, give `variable`, or set `separator`: ",
                     variable.status().message());
    }
  }
  if (!uses.empty()) return uses;
  return Invalid("table: no column has strings to try. Its columns are \"",
                 absl::StrJoin(table.columns, "\", \""), "\"; if that is wrong, set `separator`");
}

}  // namespace

absl::StatusOr<std::vector<Trial>> ReadTrials(const pb::TextFits& message, const FileReader& read,
                                              const Variables& variables) {
  if (message.table().empty()) {
    if (message.variable().empty() && message.columns().empty()) return std::vector<Trial>(1);
    return Invalid("table: `variable` and `columns` need one");
  }
  if (message.separator().size() > 1) return Invalid("separator: give one character");
  ASSIGN_OR_RETURN(const Bytes file, At("table", read(message.table())));
  ASSIGN_OR_RETURN(
      const StringTable table,
      At("table", ReadStringTable(message.table(), *file,
                                  message.separator().empty() ? '\0' : message.separator()[0])));
  ASSIGN_OR_RETURN(const Uses uses, ChooseColumns(message, table, variables));
  const bool each_in_turn = !message.variable().empty();
  std::vector<Trial> trials;
  // If nothing shows that the first row is a header, it may be strings.
  if (each_in_turn && message.columns().empty() &&
      std::ranges::none_of(table.columns, IsLabelColumn)) {
    for (const auto& [column, variable] : uses) {
      trials.push_back({"the first row (if it is a header, list its `columns`)",
                        {{variable, table.columns[column]}}});
    }
  }
  for (size_t i = 0; i < table.rows.size(); ++i) {
    const auto& row = table.rows[i];
    const std::string label =
        absl::StrCat("row ", i + 1, row.empty() || !row[0] ? "" : " " + Quoted(*row[0]));
    if (!each_in_turn) trials.push_back({label});
    for (const auto& [column, variable] : uses) {
      if (column >= row.size() || !row[column]) continue;
      if (each_in_turn)
        trials.push_back({absl::StrCat(label, ", column ", Quoted(table.columns[column]))});
      trials.back().values.push_back({variable, *row[column]});
    }
  }
  return trials;
}

}  // namespace frameproof
