// Messages as JSON. message_file.h declares these.

#include <map>
#include <memory>
#include <stdexcept>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "google/protobuf/util/field_mask_util.h"
#include "google/protobuf/util/json_util.h"
#include "server/messages/message_file.h"

namespace frameproof {
namespace {

namespace protobuf = google::protobuf;

// To write zeros out, protobuf builds a tree that is nearly a hundred times a message's size. So
// it is given about this much at a time.
constexpr size_t kBatchBytes = size_t{32} << 10;

std::string Json(const protobuf::Message& message, bool indent, bool zeros) {
  protobuf::util::JsonPrintOptions options;
  options.add_whitespace = indent;
  options.always_print_primitive_fields = zeros;
  std::string json;
  const auto status = protobuf::util::MessageToJsonString(message, &json, options);
  // Only a message that can't be serialised fails, and ours always can be.
  if (!status.ok()) throw std::logic_error(status.ToString());
  if (indent) json.pop_back();
  return json;
}

// Where the items of one of a message's own lists start, in its indented JSON.
size_t StartOfItems(const std::string& json, const protobuf::FieldDescriptor* list) {
  const std::string key = absl::StrCat("\n \"", list->json_name(), "\": [");
  return json.find(key) + key.size();
}

// `margin` is a new line, and the spaces that follow each.
void AppendAt(const std::string& margin, absl::string_view json, std::string& out) {
  out += absl::StrReplaceAll(json, {{"\n", margin}});
}

void AppendMessage(const protobuf::Message& message, const std::string& margin, std::string& out);

void AppendItems(const protobuf::Message& message, const protobuf::FieldDescriptor* list,
                 const std::string& margin, std::string& out) {
  const protobuf::Reflection& reflection = *message.GetReflection();
  const int count = reflection.FieldSize(message, list);
  const auto item = [&](int i) -> const protobuf::Message& {
    return reflection.GetRepeatedMessage(message, list, i);
  };
  for (int i = 0; i < count;) {
    if (i > 0) out += ',';
    const std::unique_ptr<protobuf::Message> batch(message.New());
    const int first = i;
    for (size_t bytes = 0; i < count && (bytes += item(i).ByteSizeLong() + 1) <= kBatchBytes; ++i)
      reflection.AddMessage(batch.get(), list)->CopyFrom(item(i));
    if (i == first) {
      out += margin + "  ";
      AppendMessage(item(i++), margin + "  ", out);
      continue;
    }
    const std::string json = Json(*batch, true, true);
    const size_t start = StartOfItems(json, list);
    AppendAt(margin, absl::string_view(json).substr(start, json.find("\n ]", start) - start), out);
  }
  out += margin + " ";
}

// Prints it with its lists of messages empty, and fills them in.
void AppendMessage(const protobuf::Message& message, const std::string& margin, std::string& out) {
  std::vector<const protobuf::FieldDescriptor*> lists;
  message.GetReflection()->ListFields(message, &lists);
  protobuf::FieldMask others;
  std::erase_if(lists, [&](const protobuf::FieldDescriptor* field) {
    const bool is_list =
        field->is_repeated() && field->message_type() != nullptr && !field->is_map();
    if (!is_list) others.add_paths(field->name());
    return !is_list;
  });
  const std::unique_ptr<protobuf::Message> shell(message.New());
  protobuf::util::FieldMaskUtil::MergeMessageTo(message, others, {}, shell.get());
  const std::string json = Json(*shell, true, true);
  std::map<size_t, const protobuf::FieldDescriptor*> by_place;
  for (const protobuf::FieldDescriptor* list : lists) by_place[StartOfItems(json, list)] = list;
  size_t done = 0;
  for (const auto& [place, list] : by_place) {
    AppendAt(margin, absl::string_view(json).substr(done, place - done), out);
    AppendItems(message, list, margin, out);
    done = place;
  }
  AppendAt(margin, absl::string_view(json).substr(done), out);
}

}  // namespace

std::string ToJson(const protobuf::Message& message) {
  const size_t bytes = message.ByteSizeLong();
  if (bytes <= kBatchBytes) return Json(message, true, true) + "\n";
  std::string json;
  // Growing would hold it twice. What is never written to takes no memory.
  json.reserve(8 * bytes);
  AppendMessage(message, "\n", json);
  json += '\n';
  return json;
}

std::string ToJsonLine(const protobuf::Message& message) {
  return Json(message, false, true) + "\n";
}

std::string ToShortJson(const protobuf::Message& message) { return Json(message, false, false); }

}  // namespace frameproof
