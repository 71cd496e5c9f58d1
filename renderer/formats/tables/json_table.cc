#include "renderer/formats/tables/json_table.h"

#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "renderer/base/limits.h"

namespace frameproof {
namespace {

using Json = nlohmann::json;

// Takes the parser's events. A parsed document would have lost all but one of a repeated member.
class TableBuilder final : public Json::json_sax_t {
 public:
  absl::StatusOr<StringTable> Finish() && {
    RETURN_IF_ERROR(status_);
    return std::move(table_);
  }

  bool null() override { return AddValue(std::nullopt); }
  bool boolean(bool value) override { return AddValue(value ? "true" : "false"); }
  bool number_integer(int64_t value) override { return AddValue(absl::StrCat(value)); }
  bool number_unsigned(uint64_t value) override { return AddValue(absl::StrCat(value)); }
  bool number_float(double /*value*/, const std::string& text) override { return AddValue(text); }
  bool string(std::string& value) override { return AddValue(std::move(value)); }
  // JSON text has none.
  bool binary(Json::binary_t& /*value*/) override { return true; }

  bool start_object(size_t /*size*/) override {
    if (place_ == kInRow) return RefuseNesting();
    if (place_ == kInTable) {
      StartRow();
      place_ = kInRow;
      return true;
    }
    keyed_ = true;
    table_.columns.emplace_back("key");
    place_ = kInTable;
    return true;
  }
  bool start_array(size_t /*size*/) override {
    if (place_ != kOutside) return RefuseNesting();
    place_ = kInTable;
    return true;
  }
  bool end_object() override {
    place_ = place_ == kInRow ? kInTable : kOutside;
    return true;
  }
  bool end_array() override { return true; }

  bool key(std::string& name) override {
    member_ = name;
    if ((place_ == kInRow ? members_of_row_ : members_of_table_).insert(name).second) return true;
    return Check(Invalid("the key \"", name, "\" is given twice",
                         place_ == kInRow ? absl::StrCat(" in row ", table_.rows.size()) : ""));
  }

  bool parse_error(size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    return Check(Invalid(error.what()));
  }

 private:
  enum Place : uint8_t { kOutside, kInTable, kInRow };

  bool Check(const absl::Status& status) {
    status_.Update(status);
    return status_.ok();
  }

  bool RefuseNesting() {
    return Check(Invalid(keyed_ || place_ == kInRow ? "\"" + member_ + "\""
                                                    : absl::StrCat("row ", table_.rows.size() + 1),
                         " holds a list or an object, not a string"));
  }

  void StartRow() {
    members_of_row_.clear();
    table_.rows.emplace_back();
    if (keyed_) table_.rows.back().emplace_back(member_);
  }

  bool AddValue(std::optional<std::string> value) {
    if (place_ == kOutside) return true;
    if (place_ == kInTable) StartRow();
    const auto [entry, is_new] =
        columns_.try_emplace(place_ == kInRow ? member_ : "text", table_.columns.size());
    const auto& [name, column] = *entry;
    if (is_new) table_.columns.push_back(name);
    StringTable::Row& row = table_.rows.back();
    row.resize(std::max(row.size(), column + 1));
    row[column] = std::move(value);
    return Check(CheckRange("the columns", std::ssize(table_.columns), 0, limits::kRegions));
  }

  StringTable table_;
  absl::Status status_;
  Place place_ = kOutside;
  // Whether the table is an object, and not a list.
  bool keyed_ = false;
  std::string member_;
  std::set<std::string> members_of_table_;
  std::set<std::string> members_of_row_;
  // Leaves out the table's own keys, since a row may have a member called "key" too.
  std::map<std::string, size_t> columns_;
};

}  // namespace

absl::StatusOr<StringTable> ReadJsonTable(absl::string_view file) {
  TableBuilder builder;
  Json::sax_parse(file.begin(), file.end(), &builder);
  return std::move(builder).Finish();
}

}  // namespace frameproof
