#include "server/messages/shown_variables.h"

#include "absl/strings/match.h"
#include "renderer/base/field_path.h"
#include "renderer/text/text_template.h"

namespace frameproof {
namespace {

namespace protobuf = google::protobuf;

using FieldsByName = std::map<std::string, std::string>;

void AddText(const std::string& text, const std::string& path, FieldsByName& out) {
  const absl::StatusOr<TextTemplate> words = TextTemplate::Parse(text);
  if (!words.ok()) return;
  for (const TextTemplate::Field& field : words->fields()) out.try_emplace(field.name, path);
}

void AddTexts(const protobuf::Message& message, const std::string& parent, FieldsByName& out) {
  const protobuf::Reflection& reflection = *message.GetReflection();
  std::vector<const protobuf::FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  for (const protobuf::FieldDescriptor* field : fields) {
    const std::string path = absl::StrCat(parent, ".", field->name());
    const bool is_text = field->type() == protobuf::FieldDescriptor::TYPE_STRING;
    if (!is_text && field->message_type() == nullptr) continue;
    if (!field->is_repeated()) {
      is_text ? AddText(reflection.GetString(message, field), path, out)
              : AddTexts(reflection.GetMessage(message, field), path, out);
      continue;
    }
    for (int i = 0; i < reflection.FieldSize(message, field); ++i) {
      is_text ? AddText(reflection.GetRepeatedString(message, field, i), Item(path, i), out)
              : AddTexts(reflection.GetRepeatedMessage(message, field, i), Item(path, i), out);
    }
  }
}

}  // namespace

FieldsByName ShownVariables(const pb::Scene& scene) {
  FieldsByName fields;
  for (int i = 0; i < scene.layers_size(); ++i)
    AddTexts(scene.layers(i), Item("layers", i), fields);
  return fields;
}

absl::Status BlameTextForUnsetVariable(const pb::Scene& scene, const absl::Status& error) {
  // The error may have come from a daemon, so its words are all there is to go by.
  constexpr absl::string_view kEnd = "}, which has no value";
  if (!absl::EndsWith(error.message(), kEnd)) return error;
  for (const auto& [name, field] : ShownVariables(scene)) {
    if (absl::EndsWith(error.message(), absl::StrCat("{", name, kEnd)))
      return AtField("scene." + field, ReasonOf(error));
  }
  return error;
}

}  // namespace frameproof
