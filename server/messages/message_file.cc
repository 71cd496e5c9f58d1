#include "server/messages/message_file.h"

#include <memory>
#include <optional>
#include <stdexcept>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "google/protobuf/io/tokenizer.h"
#include "google/protobuf/text_format.h"
#include "google/protobuf/util/json_util.h"
#include "renderer/base/field_path.h"
#include "renderer/base/limits.h"
#include "renderer/base/unicode.h"
#include "server/messages/decimal_points.h"
#include "server/messages/json_lines.h"

namespace frameproof {
namespace {

namespace protobuf = google::protobuf;

bool IsJsonName(absl::string_view path) { return absl::EndsWithIgnoreCase(path, ".json"); }

class FirstError final : public protobuf::io::ErrorCollector {
 public:
  void AddError(int at_line, int /*column*/, const std::string& what) override {
    if (!message.empty()) return;
    line = std::max(at_line, 0) + 1;
    message = what;
  }

  int line = 1;
  std::string message;
};

bool ParseText(const std::string& text, protobuf::Message& out, FirstError& error,
               protobuf::TextFormat::ParseInfoTree* places) {
  protobuf::TextFormat::Parser parser;
  parser.RecordErrorsTo(&error);
  parser.SetRecursionLimit(limits::kNesting);
  parser.WriteLocationsTo(places);
  return parser.ParseFromString(std::string(WithoutByteOrderMark(text)), &out);
}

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

int TextLineOf(const std::string& text, const protobuf::Message& prototype,
               absl::string_view path) {
  protobuf::TextFormat::ParseInfoTree root;
  const std::unique_ptr<protobuf::Message> message = NewDecimalTwin(prototype);
  FirstError none;
  ParseText(text, *message, none, &root);
  int line = 0;
  const protobuf::TextFormat::ParseInfoTree* tree = &root;
  const protobuf::Descriptor* type = message->GetDescriptor();
  for (const absl::string_view step : absl::StrSplit(path, '.')) {
    const auto [name, subscript] =
        std::pair<std::string, absl::string_view>(absl::StrSplit(step, '['));
    const protobuf::FieldDescriptor* field = tree && type ? type->FindFieldByName(name) : nullptr;
    if (field == nullptr) break;
    int index = -1;
    if (field->is_repeated() && !absl::SimpleAtoi(absl::StripSuffix(subscript, "]"), &index))
      index = 0;
    // A list in brackets has one place for all its items.
    const int found = tree->GetLocation(field, index).line;
    line = std::max(line, found < 0 && index > 0 ? tree->GetLocation(field, 0).line : found);
    tree = tree->GetTreeForNested(field, index);
    type = field->message_type();
  }
  return line + 1;
}

// Protobuf's JSON errors start with "(layers[0].ops[1]) name: " or "(layers[0].name): ".
std::string FieldOfJsonError(absl::string_view error) {
  std::string path;
  for (const char c : error.substr(0, error.find(':'))) {
    if (c != '(' && c != ')') path += c == ' ' ? '.' : c;
  }
  return std::string(absl::StripPrefix(path, "."));
}

std::string Json(const protobuf::Message& message, bool indent) {
  protobuf::util::JsonPrintOptions options;
  options.add_whitespace = indent;
  options.always_print_primitive_fields = true;
  std::string json;
  const auto status = protobuf::util::MessageToJsonString(message, &json, options);
  // Only a message that can't be serialised fails, and ours always can be.
  if (!status.ok()) throw std::logic_error(status.ToString());
  return json;
}

}  // namespace

MessageFile::MessageFile(std::string path, Bytes text, const protobuf::Message& kind)
    : path_(std::move(path)),
      text_(std::move(text)),
      prototype_(
          protobuf::MessageFactory::generated_factory()->GetPrototype(kind.GetDescriptor())) {}

absl::StatusOr<MessageFile> MessageFile::Parse(const std::string& path, Bytes text,
                                               protobuf::Message& out) {
  // With CR alone for line ends, the first comment would run to the end of the file.
  if (!absl::StrContains(*text, '\n') && absl::StrContains(*text, '\r'))
    text = std::make_shared<const std::string>(absl::StrReplaceAll(*text, {{"\r", "\n"}}));
  MessageFile file(path, std::move(text), out);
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
  if (!IsJsonName(path_)) {
    FirstError error;
    if (ParseText(text(), out, error, nullptr)) return absl::OkStatus();
    return Invalid(path_, ":", error.line, ": ", error.message, HintFor(error.message));
  }
  const auto status =
      protobuf::util::JsonStringToMessage(std::string(WithoutByteOrderMark(text())), &out);
  if (status.ok()) return absl::OkStatus();
  const std::string message(status.message());
  return Invalid(Place(FieldOfJsonError(message)), ": ", message);
}

std::string MessageFile::Place(absl::string_view field) const {
  // Finding a line in text format takes a hundred times the file's size.
  constexpr size_t kLongestSearched = size_t{1} << 20;
  if (!IsJsonName(path_) && text_->size() > kLongestSearched) return path_;
  return absl::StrCat(
      path_, ":",
      IsJsonName(path_) ? JsonLineOf(*text_, field) : TextLineOf(*text_, *prototype_, field));
}

absl::Status MessageFile::Locate(const absl::Status& error, absl::string_view parent) const {
  const std::string field = FieldOf(error);
  return At(Place(absl::StrCat(parent, parent.empty() || field.empty() ? "" : ".", field)), error);
}

std::string ToJson(const protobuf::Message& message) { return Json(message, true); }

std::string ToJsonLine(const protobuf::Message& message) { return Json(message, false) + "\n"; }

}  // namespace frameproof
