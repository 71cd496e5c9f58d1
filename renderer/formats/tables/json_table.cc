#include "renderer/formats/tables/json_table.h"

#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "renderer/base/limits.h"
#include "renderer/base/words.h"

namespace frameproof {
namespace {

using Json = nlohmann::json;

// Every string repeats the path to it.
constexpr int64_t kLongestPath = 1000;

// A value that is neither a list nor an object.
struct Leaf {
  // Which of the file's outermost members or items it is in, and its path within that.
  size_t row;
  std::string path;
  std::optional<std::string> text;
};

// Takes the parser's events. A parsed document would have lost all but one of a repeated member.
class LeafLister final : public Json::json_sax_t {
 public:
  bool null() override { return Add(std::nullopt); }
  bool boolean(bool value) override { return Add(value ? "true" : "false"); }
  bool number_integer(int64_t value) override { return Add(absl::StrCat(value)); }
  bool number_unsigned(uint64_t value) override { return Add(absl::StrCat(value)); }
  bool number_float(double /*value*/, const std::string& text) override { return Add(text); }
  bool string(std::string& value) override { return Add(std::move(value)); }
  // JSON text has none.
  bool binary(Json::binary_t& /*value*/) override { return true; }
  bool start_object(size_t /*size*/) override { return Open(false); }
  bool start_array(size_t /*size*/) override { return Open(true); }
  bool end_object() override { return Close(); }
  bool end_array() override { return Close(); }

  bool key(std::string& name) override {
    if (levels_.back().members.insert(name).second) return Enter(name);
    return Check(Invalid("the key ", Quoted(name), " is given twice",
                         levels_.size() > 1 ? absl::StrCat(" in row ", rows.size()) : ""));
  }

  bool parse_error(size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    return Check(Invalid(error.what()));
  }

  absl::Status status;
  // Whether the file is an object, and not a list.
  bool keyed = false;
  bool is_nested = false;
  // The names of the outermost members, or the numbers of the items.
  std::vector<std::string> rows;
  std::vector<Leaf> leaves;

 private:
  struct Level {
    bool is_list;
    size_t path_length;
    int64_t items = 0;
    std::set<std::string> members;
  };

  bool Check(const absl::Status& more) {
    status.Update(more);
    return status.ok();
  }

  bool Enter(absl::string_view step) {
    path_.resize(levels_.back().path_length);
    if (levels_.size() == 1) {
      rows.emplace_back(step);
    } else {
      absl::StrAppend(&path_, levels_.size() > 2 ? "." : "", step);
    }
    return Check(CheckRange("the table's strings", std::ssize(rows), 0, limits::kTableCells));
  }

  bool EnterItem() {
    return levels_.empty() || !levels_.back().is_list ||
           Enter(absl::StrCat(levels_.back().items++));
  }

  bool Open(bool is_list) {
    if (!EnterItem()) return false;
    if (levels_.empty()) keyed = !is_list;
    is_nested |= levels_.size() > (is_list ? 0 : 1);
    levels_.push_back({is_list, path_.size()});
    const size_t length = path_.size() + (rows.empty() ? 0 : rows.back().size());
    return Check(CheckRange("the nesting", std::ssize(levels_), 0, limits::kNesting)) &&
           Check(CheckRange("the bytes of a string's path", static_cast<int64_t>(length), 0,
                            kLongestPath));
  }

  bool Close() {
    levels_.pop_back();
    return true;
  }

  bool Add(std::optional<std::string> text) {
    if (levels_.empty()) return true;
    if (!EnterItem()) return false;
    leaves.push_back({rows.size() - 1, path_, std::move(text)});
    return Check(CheckRange("the table's strings", std::ssize(leaves), 0, limits::kTableCells));
  }

  std::vector<Level> levels_;
  std::string path_;
};

absl::string_view ColumnOf(const Leaf& leaf) {
  return leaf.path.empty() ? absl::string_view("text") : leaf.path;
}

// In a table of translations, a row that lacks a language is a mistake worth reporting.
bool HasLanguageColumns(const std::vector<std::string>& columns) {
  return std::ranges::all_of(columns, IsLanguageTag) &&
         std::ranges::any_of(columns, [](absl::string_view name) {
           return name.substr(0, name.find_first_of("-_")) == "en";
         });
}

}  // namespace

absl::StatusOr<StringTable> ReadJsonTable(absl::string_view file, bool by_columns) {
  LeafLister found;
  Json::sax_parse(file.begin(), file.end(), &found);
  RETURN_IF_ERROR(found.status);
  StringTable table;
  std::map<absl::string_view, size_t> columns;
  for (const Leaf& leaf : found.leaves) {
    if (columns.try_emplace(ColumnOf(leaf), columns.size() + found.keyed).second)
      table.columns.emplace_back(ColumnOf(leaf));
  }
  const int64_t cells = std::ssize(found.rows) * std::ssize(columns);
  const bool is_full = cells == std::ssize(found.leaves) && std::ssize(columns) <= limits::kRegions;
  if (!by_columns &&
      (found.is_nested || (found.keyed && !is_full && !HasLanguageColumns(table.columns)))) {
    table = {.columns = {"key", "text"}, .keys_may_repeat = true};
    for (Leaf& leaf : found.leaves) {
      table.rows.push_back(
          {absl::StrCat(found.rows[leaf.row], leaf.path.empty() ? "" : ".", leaf.path),
           std::move(leaf.text)});
    }
    return table;
  }
  RETURN_IF_ERROR(CheckRange("the columns", std::ssize(columns), 0, limits::kRegions));
  RETURN_IF_ERROR(CheckRange("the table's strings", cells, 0, limits::kTableCells));
  if (found.keyed) table.columns.insert(table.columns.begin(), "key");
  for (std::string& key : found.rows) {
    StringTable::Row& row = table.rows.emplace_back(table.columns.size());
    if (found.keyed) row[0] = std::move(key);
  }
  for (Leaf& leaf : found.leaves)
    table.rows[leaf.row][columns[ColumnOf(leaf)]] = std::move(leaf.text);
  return table;
}

}  // namespace frameproof
