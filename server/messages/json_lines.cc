#include "server/messages/json_lines.h"

#include <nlohmann/json.hpp>
#include <set>
#include <sstream>
#include <vector>

#include "renderer/base/limits.h"

namespace frameproof {
namespace {

// Walks a file, noting the first fault, and the fields' lines if `lines` isn't null.
class Walker final : public nlohmann::json_sax<nlohmann::json> {
 public:
  Walker(absl::string_view json, FieldLines* lines)
      : json_(json), stream_(std::string(json)), lines_(lines) {
    nlohmann::json::sax_parse(stream_, this);
  }

  bool null() override { return Value(); }
  bool boolean(bool /*value*/) override { return Value(); }
  bool number_integer(number_integer_t /*value*/) override { return Value(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return Value(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return Value(); }
  bool string(string_t& /*value*/) override { return Value(); }
  bool binary(binary_t& /*value*/) override { return Value(); }
  bool start_object(size_t /*size*/) override { return Open(false); }
  bool start_array(size_t /*size*/) override { return Open(true); }
  bool end_object() override { return Close(); }
  bool end_array() override { return Close(); }

  bool key(string_t& name) override {
    Level& level = levels_.back();
    if (!level.keys.insert(level.is_map ? name : NormalizedName(name)).second)
      return Fail(absl::StrCat("\"", name, "\" is given twice"));
    key_ = name;
    if (lines_ != nullptr) node_ = lines_->AddField(level.node, name, Line());
    return true;
  }

  bool parse_error(size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    const absl::string_view what = error.what();
    fault = {LineAt(position), std::string(what.substr(what.find(": ") + 2))};
    return false;
  }

  std::optional<JsonFault> fault;

 private:
  struct Level {
    bool is_array;
    // In the schema's maps, the keys are users' own names.
    bool is_map;
    FieldLines::Node node;
    std::set<std::string> keys;
  };

  // `end` never goes back.
  int LineAt(size_t end) {
    for (; counted_ + 1 < end && counted_ < json_.size(); ++counted_)
      line_ += json_[counted_] == '\n' ? 1 : 0;
    return line_;
  }
  int Line() { return LineAt(stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in)); }

  bool Fail(std::string message) {
    fault = {Line(), std::move(message)};
    return false;
  }

  bool Value() {
    if (levels_.empty() || !levels_.back().is_array) return true;
    key_.clear();
    if (lines_ != nullptr) node_ = lines_->AddItem(levels_.back().node, Line());
    return true;
  }

  bool Open(bool is_array) {
    Value();
    const bool is_map = key_ == "variables" || key_ == "counters" || key_ == "colors";
    levels_.push_back({is_array, is_map, node_, {}});
    return levels_.size() <= limits::kNesting ||
           Fail(absl::StrCat("nesting is past the limit of ", limits::kNesting));
  }

  bool Close() {
    levels_.pop_back();
    return true;
  }

  absl::string_view json_;
  std::istringstream stream_;
  FieldLines* lines_;
  std::vector<Level> levels_;
  // Of the value that comes next.
  std::string key_;
  FieldLines::Node node_ = FieldLines::kRoot;
  size_t counted_ = 0;
  int line_ = 1;
};

}  // namespace

std::optional<JsonFault> FindJsonFault(absl::string_view json) {
  return Walker(json, nullptr).fault;
}

FieldLines JsonFieldLines(absl::string_view json) {
  FieldLines lines;
  const Walker walker(json, &lines);
  return lines;
}

}  // namespace frameproof
