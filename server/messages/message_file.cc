#include "server/messages/message_file.h"

#include <array>
#include <memory>
#include <mutex>
#include <optional>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "google/protobuf/io/tokenizer.h"
#include "google/protobuf/text_format.h"
#include "google/protobuf/util/json_util.h"
#include "renderer/base/field_path.h"
#include "renderer/base/limits.h"
#include "renderer/base/unicode.h"
#include "server/messages/decimal_points.h"
#include "server/messages/json_lines.h"
#include "server/messages/text_lines.h"

namespace frameproof {
namespace {

namespace protobuf = google::protobuf;

bool IsJsonName(absl::string_view path) { return absl::EndsWithIgnoreCase(path, ".json"); }

class FirstError final : public protobuf::io::ErrorCollector {
 public:
  void AddError(int line, int column, const std::string& what) override {
    if (!message.empty()) return;
    line_ = std::max(line, 0);
    column_ = column;
    message = what;
  }

  int LineIn(absl::string_view text) const {
    // The parser gives these the place of the token after the one at fault, which may be far below.
    constexpr std::array kLate = {"Unknown enumeration value", "Invalid value for boolean",
                                  "has no field named", "is specified multiple times",
                                  "is specified along with"};
    const bool at_the_end =
        absl::EndsWith(message, "got: ") || absl::StrContains(message, "found \"\"");
    const bool late = std::ranges::any_of(
        kLate, [&](const char* words) { return absl::StrContains(message, words); });
    return late || at_the_end ? LineOfTokenBefore(text, line_, column_) : line_ + 1;
  }

  std::string message;

 private:
  int line_ = 0;
  int column_ = 0;
};

// What people mostly meant, when the parser says this.
std::string HintFor(absl::string_view error) {
  if (absl::StrContains(error, "escape sequence")) return " Write / in paths, or double the \\.";
  if (absl::StrContains(error, "non ascii")) return " Put text in straight quotes, not curly ones.";
  if (!absl::StrContains(error, "has no field named") ||
      !absl::ConsumePrefix(&error, "Message type \""))
    return "";
  const protobuf::Descriptor* type =
      protobuf::DescriptorPool::generated_pool()->FindMessageTypeByName(
          std::string(error.substr(0, error.find('"'))));
  std::string names;
  for (int i = 0; type != nullptr && i < type->field_count(); ++i)
    absl::StrAppend(&names, i == 0 ? " Its fields are " : ", ", type->field(i)->name());
  return names;
}

// Protobuf's JSON errors start with "(layers[0].ops[1]) name: " or "(layers[0].name): ".
std::string FieldOfJsonError(absl::string_view error) {
  std::string path;
  for (const char c : error.substr(0, error.find(':'))) {
    if (c != '(' && c != ')') path += c == ' ' ? '.' : c;
  }
  return std::string(absl::StripPrefix(path, "."));
}

}  // namespace

struct MessageFile::Index {
  std::once_flag made;
  FieldLines lines;
};

MessageFile::MessageFile(std::string path, Bytes text)
    : path_(std::move(path)), text_(std::move(text)), index_(std::make_shared<Index>()) {}

absl::StatusOr<MessageFile> MessageFile::Parse(const std::string& path, Bytes text,
                                               protobuf::Message& out) {
  // With CR alone for line ends, the first comment would run to the end of the file.
  if (!absl::StrContains(*text, '\n') && absl::StrContains(*text, '\r'))
    text = std::make_shared<const std::string>(absl::StrReplaceAll(*text, {{"\r", "\n"}}));
  MessageFile file(path, std::move(text));
  if (!IsUtf8(file.text())) {
    const std::vector<absl::string_view> lines = TextLines(file.text());
    return Invalid(path, ":", std::ranges::find_if_not(lines, IsUtf8) - lines.begin() + 1,
                   ": this is not UTF-8; save the file in that encoding");
  }
  // Protobuf's own reader gives no lines, and lets a repeated key silently replace the first.
  if (const std::optional<JsonFault> fault =
          IsJsonName(path) ? FindJsonFault(file.text()) : std::nullopt) {
    return Invalid(path, ":", fault->line, ": ", fault->message);
  }
  if (file.ParseInto(out).ok()) return file;
  // It may give a camera as a decimal.
  const std::unique_ptr<protobuf::Message> twin = NewDecimalTwin(out);
  RETURN_IF_ERROR(file.ParseInto(*twin));
  if (const absl::Status status = CopyFromDecimalTwin(*twin, out); !status.ok())
    return file.Locate(status);
  return file;
}

absl::Status MessageFile::ParseInto(protobuf::Message& out) const {
  const std::string content(WithoutByteOrderMark(text()));
  if (!IsJsonName(path_)) {
    FirstError error;
    protobuf::TextFormat::Parser parser;
    parser.RecordErrorsTo(&error);
    parser.SetRecursionLimit(limits::kNesting);
    if (parser.ParseFromString(content, &out)) return absl::OkStatus();
    return Invalid(path_, ":", error.LineIn(content), ": ", error.message, HintFor(error.message));
  }
  const auto status = protobuf::util::JsonStringToMessage(content, &out);
  if (status.ok()) return absl::OkStatus();
  const std::string message(status.message());
  return Invalid(Place(FieldOfJsonError(message)), ": ", message);
}

std::string MessageFile::Place(absl::string_view field) const {
  // The index takes many times the file's size.
  constexpr size_t kLongestIndexed = size_t{16} << 20;
  if (text_->size() > kLongestIndexed) return path_;
  std::call_once(index_->made, [&] {
    const absl::string_view content = WithoutByteOrderMark(text());
    index_->lines = IsJsonName(path_) ? JsonFieldLines(content) : TextFieldLines(content);
  });
  return absl::StrCat(path_, ":", index_->lines.LineOf(field));
}

absl::Status MessageFile::Locate(const absl::Status& error, absl::string_view parent) const {
  const std::string field = FieldOf(error);
  return At(Place(absl::StrCat(parent, parent.empty() || field.empty() ? "" : ".", field)), error);
}

}  // namespace frameproof
