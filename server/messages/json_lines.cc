#include "server/messages/json_lines.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "renderer/base/limits.h"

namespace frameproof {
namespace {

// flip_x and flipX are one field.
std::string Normalized(absl::string_view name) {
  return absl::AsciiStrToLower(absl::StrReplaceAll(name, {{"_", ""}}));
}

// Walks a file, noting the first fault and the deepest point on the way to one field.
class Walker final : public nlohmann::json_sax<nlohmann::json> {
 public:
  Walker(absl::string_view json, absl::string_view field)
      : json_(json),
        stream_(std::string(json)),
        wanted_(absl::StrCat(".", Normalized(field), ".")) {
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
    // In the schema's maps, the keys are users' own names.
    const bool in_map =
        std::ranges::any_of(std::array{".variables", ".counters", ".colors"}, [&](const char* map) {
          return absl::EndsWith(absl::string_view(path_).substr(0, levels_.back().path_length),
                                map);
        });
    if (!levels_.back().keys.insert(in_map ? name : Normalized(name)).second)
      return Fail(absl::StrCat("\"", name, "\" is given twice"));
    Enter(absl::StrCat(".", Normalized(name)));
    return true;
  }

  bool parse_error(size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    const absl::string_view what = error.what();
    fault = {LineAt(position), std::string(what.substr(what.find(": ") + 2))};
    return false;
  }

  std::optional<JsonFault> fault;
  int line = 1;

 private:
  struct Level {
    bool is_array;
    size_t path_length;
    int items = 0;
    std::set<std::string> keys;
  };

  int LineAt(size_t end) const {
    return 1 + static_cast<int>(std::ranges::count(json_.substr(0, end - 1), '\n'));
  }
  int Line() { return LineAt(stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in)); }

  bool Fail(std::string message) {
    fault = {Line(), std::move(message)};
    return false;
  }

  void Enter(const std::string& step) {
    path_.resize(levels_.back().path_length);
    path_ += step;
    if (wanted_.starts_with(path_) && absl::StrContains(".[", wanted_[path_.size()])) line = Line();
  }

  bool Value() {
    if (!levels_.empty() && levels_.back().is_array)
      Enter(absl::StrCat("[", levels_.back().items++, "]"));
    return true;
  }

  bool Open(bool is_array) {
    Value();
    levels_.push_back({is_array, path_.size()});
    return levels_.size() <= limits::kNesting ||
           Fail(absl::StrCat("nesting is past the limit of ", limits::kNesting));
  }

  bool Close() {
    levels_.pop_back();
    return true;
  }

  absl::string_view json_;
  std::istringstream stream_;
  std::string wanted_;
  std::string path_;
  std::vector<Level> levels_;
};

}  // namespace

std::optional<JsonFault> FindJsonFault(absl::string_view json) { return Walker(json, "").fault; }

int JsonLineOf(absl::string_view json, absl::string_view field) { return Walker(json, field).line; }

}  // namespace frameproof
