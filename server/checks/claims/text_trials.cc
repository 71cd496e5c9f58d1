#include "server/checks/claims/text_trials.h"

#include <algorithm>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "renderer/base/room.h"
#include "renderer/base/words.h"
#include "renderer/formats/tables/string_table.h"
#include "renderer/scene/assets.h"

namespace frameproof {
namespace {

// A column to try, and the variable that it sets.
struct ColumnUse {
  size_t column;
  size_t variable;
};

bool HasText(const StringTable& table, size_t column) {
  return std::ranges::any_of(table.rows, [&](const StringTable::Row& row) {
    return column < row.size() && !row[column].value_or("").empty();
  });
}

// Those that the claim lists, or else all that could hold strings.
absl::StatusOr<std::vector<size_t>> ChooseColumns(const pb::TextFits& message,
                                                  const StringTable& table,
                                                  const VariableFinder& variables) {
  for (const std::string& name : message.columns()) {
    if (std::ranges::count(table.columns, name) == 0)
      return AtField("columns", UnknownName("column", name, table.columns));
  }
  if (table.columns.size() == 1 && table.columns[0].find_first_of(",;\t") != std::string::npos) {
    return InvalidField("table", "its one column is ", Quoted(table.columns[0]),
                        "; set `separator`");
  }
  std::vector<size_t> chosen;
  for (size_t column = 0; column < table.columns.size(); ++column) {
    const std::string& name = table.columns[column];
    if (!message.columns().empty()) {
      if (std::ranges::count(message.columns(), name) > 0) chosen.push_back(column);
    } else if (column == table.key) {
      if (message.variable().empty() && variables.knows_names && variables.find(name).ok())
        chosen.push_back(column);
    } else if (table.IsNote(column)) {
      continue;
    } else if (!name.empty()) {
      chosen.push_back(column);
    } else if (HasText(table, column)) {
      return InvalidField("table", "column ", column + 1,
                          " has strings and no name; the first row must be the header");
    }
  }
  if (std::ranges::any_of(chosen, [&](size_t column) { return HasText(table, column); }))
    return chosen;
  return InvalidField("table", "no column has strings to try. Its columns are \"",
                      absl::StrJoin(table.columns, "\", \""),
                      "\"; if that is wrong, set `separator`");
}

absl::StatusOr<std::vector<ColumnUse>> ChooseUses(const pb::TextFits& message,
                                                  const StringTable& table,
                                                  const VariableFinder& variables) {
  ASSIGN_OR_RETURN(const std::vector<size_t> columns, ChooseColumns(message, table, variables));
  std::vector<ColumnUse> uses;
  std::set<size_t> taken;
  for (const size_t column : columns) {
    if (!message.variable().empty()) {
      ASSIGN_OR_RETURN(const size_t variable,
                       AtField("variable", variables.find(message.variable())));
      uses.push_back({column, variable});
      continue;
    }
    const std::string& name = table.columns[column];
    ASSIGN_OR_RETURN(
        const size_t variable,
        AtField("table", At("a column names no variable, so list those that do in `columns`, "
                            "give `variable`, or set `separator`",
                            variables.find(name))));
    if (!taken.insert(variable).second)
      return InvalidField("table", "two columns are named ", Quoted(name));
    uses.push_back({column, variable});
  }
  return uses;
}

// "Key" and "Language" are strings of many games, so a key's name alone doesn't prove a header.
bool MayBeAString(const std::string& name, const pb::TextFits& message, const StringTable& table) {
  if (!table.named_by_first_row || message.variable().empty() || !message.columns().empty())
    return false;
  if (name.starts_with('?')) return false;
  return !table.key || !(IsLanguageTag(name) || name == "text" || name == message.variable());
}

absl::StatusOr<std::string> AsShown(const std::string& text, const pb::TextFits& message,
                                    const StringTable& table) {
  if (table.escapes == StringTable::kUndone) return text;
  if (message.has_escapes()) return message.escapes() ? Unescaped(text) : text;
  std::string unescaped = Unescaped(text);
  if (table.escapes == StringTable::kGodot || unescaped == text) return unescaped;
  return Invalid(
      "it has an escape such as \\n; set `escapes: true` if the game turns that into the "
      "character, "
      "or `escapes: false` if it shows the backslash");
}

// For a language with no string, Godot falls back on English, and then on the key itself.
bool ShowsItsKey(const StringTable& table, const StringTable::Row& row,
                 const std::vector<ColumnUse>& uses) {
  const size_t english = std::ranges::find(table.columns, "en") - table.columns.begin();
  return table.escapes == StringTable::kGodot && (english == row.size() || row[english] == "") &&
         std::ranges::any_of(uses, [&](const ColumnUse& use) { return row[use.column] == ""; });
}

absl::StatusOr<std::vector<Trial>> ListTrials(const pb::TextFits& message, const StringTable& table,
                                              const std::vector<ColumnUse>& uses) {
  std::vector<Trial> trials;
  for (const auto& [column, variable] : uses) {
    if (!MayBeAString(table.columns[column], message, table)) continue;
    const std::string label = "the first row (if it is a header, list its `columns`)";
    ASSIGN_OR_RETURN(std::string text, At(label, AsShown(table.columns[column], message, table)));
    trials.push_back({label, {{variable, std::move(text)}}});
  }
  const bool each_in_turn = !message.variable().empty();
  const size_t key = table.key.value_or(0);
  for (size_t i = 0; i < table.rows.size(); ++i) {
    const StringTable::Row& row = table.rows[i];
    const auto has = [&](size_t column) { return column < row.size() && row[column]; };
    const std::string label = absl::StrCat("row ", i + 1, has(key) ? " " + Quoted(*row[key]) : "");
    if (!each_in_turn) trials.push_back({label});
    for (size_t column = 0; each_in_turn && column < row.size(); ++column) {
      if ((column == key || table.columns[column] == "?plural") && ShowsItsKey(table, row, uses))
        trials.push_back(
            {label + ", untranslated", {{uses[0].variable, row[column].value_or("")}}});
    }
    for (const auto& [column, variable] : uses) {
      const std::string cell = absl::StrCat(label, ", column ", Quoted(table.columns[column]));
      if (!has(column)) return Invalid(cell, ": it has no string; give one, or list `columns`");
      ASSIGN_OR_RETURN(std::string text, At(cell, AsShown(*row[column], message, table)));
      if (each_in_turn) trials.push_back({cell});
      trials.back().values.push_back({variable, std::move(text)});
    }
  }
  return trials;
}

}  // namespace

absl::StatusOr<std::vector<Trial>> ReadTrials(const pb::TextFits& message, const FileReader& read,
                                              const VariableFinder& variables) {
  if (message.table().empty()) {
    if (message.variable().empty() && message.columns().empty()) return std::vector<Trial>(1);
    return InvalidField("table", "`variable` and `columns` need one");
  }
  if (message.separator().size() > 1) return InvalidField("separator", "give one character");
  ASSIGN_OR_RETURN(const Bytes file, AtField("table", read(message.table())));
  const Refusable refusable;
  ASSIGN_OR_RETURN(
      const StringTable table,
      AtField("table",
              ReadStringTable(
                  message.table(), *file,
                  {.separator = message.separator().empty() ? '\0' : message.separator()[0],
                   .by_columns = message.variable().empty() || !message.columns().empty()})));
  ASSIGN_OR_RETURN(const std::vector<ColumnUse> uses, ChooseUses(message, table, variables));
  return AtField("table", At(message.table(), ListTrials(message, table, uses)));
}

const Trial& OwnText() {
  static const auto* const own = new Trial{.label = "the frame's own text"};
  return *own;
}

std::string ListFailures(std::span<const Trial* const> failed, absl::string_view trouble) {
  constexpr size_t kMostListed = 10;
  std::string reason =
      absl::StrCat(failed[0]->label, failed[0]->label.empty() ? "" : ": ", trouble);
  if (failed.size() == 1) return reason;
  const auto label = [](std::string* out, const Trial* trial) { out->append(trial->label); };
  return absl::StrCat(
      reason, "; ", Grouped(std::ssize(failed) - 1), " more fail: ",
      absl::StrJoin(failed.subspan(1, std::min(failed.size() - 1, kMostListed)), "; ", label),
      failed.size() > kMostListed + 1 ? " and others" : "");
}

std::string Overflow(const Rect& taken, const Rect& limit) {
  const Rect both = Union(limit, taken);
  return both.width > limit.width ? Counted(both.width - limit.width, "pixel") + " across"
                                  : Counted(both.height - limit.height, "pixel") + " down";
}

}  // namespace frameproof
