#include "server/checks/claims/claim.h"

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"

namespace frameproof {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;

struct Kind {
  // Not called until it is needed, since making descriptors would slow every start.
  const Descriptor* (*type)();
  PrepareFunction prepare;
  FileFieldsFunction file_fields;
};

std::vector<Kind>& Kinds() {
  static std::vector<Kind> kinds;
  return kinds;
}

const FieldDescriptor* KindOf(const pb::Claim& message) {
  return pb::Claim::descriptor()->FindFieldByNumber(message.kind_case());
}

const Kind* Find(const FieldDescriptor* field) {
  const auto is_it = [&](const Kind& kind) { return kind.type() == field->message_type(); };
  const auto found = field == nullptr ? Kinds().end() : std::ranges::find_if(Kinds(), is_it);
  return found == Kinds().end() ? nullptr : &*found;
}

}  // namespace

bool RegisterClaim(const Descriptor* (*type)(), PrepareFunction prepare,
                   FileFieldsFunction file_fields) {
  Kinds().push_back({type, std::move(prepare), std::move(file_fields)});
  return true;
}

absl::StatusOr<Claim> PrepareClaim(const pb::Claim& message, ClaimContext context) {
  const FieldDescriptor* const field = KindOf(message);
  if (field == nullptr) return InvalidField("kind", "the claim is empty");
  const Kind* const kind = Find(field);
  if (kind == nullptr) return InvalidField(field->name(), "no file registers this claim");
  context.may_be_absent = message.may_be_absent();
  return In(field->name(),
            kind->prepare(pb::Claim::GetReflection()->GetMessage(message, field), context));
}

std::vector<std::string*> FileFieldsOf(pb::Claim& message) {
  const FieldDescriptor* const field = KindOf(message);
  const Kind* const kind = Find(field);
  if (kind == nullptr) return {};
  return kind->file_fields(*pb::Claim::GetReflection()->MutableMessage(&message, field));
}

std::string NameOf(const pb::Claim& message) {
  if (!message.name().empty()) return message.name();
  const FieldDescriptor* const field = KindOf(message);
  return field == nullptr ? "" : absl::StrReplaceAll(field->name(), {{"_", "-"}});
}

// Follows the rules that the message Figures states, so a new figure needs no code here.
void Accumulate(const pb::Figures& next, pb::Figures& total) {
  const pb::Figures before = total;
  total.MergeFrom(next);
  if (before.has_box()) *total.mutable_box() = before.box();
  const google::protobuf::Reflection& fields = *pb::Figures::GetReflection();
  std::vector<const FieldDescriptor*> known;
  fields.ListFields(before, &known);
  for (const FieldDescriptor* field : known) {
    if (field->cpp_type() == FieldDescriptor::CPPTYPE_INT64) {
      fields.SetInt64(&total, field, fields.GetInt64(before, field) + fields.GetInt64(next, field));
    } else if (absl::StartsWith(field->name(), "most_")) {
      fields.SetInt32(&total, field,
                      std::max(fields.GetInt32(before, field), fields.GetInt32(next, field)));
    } else if (absl::StartsWith(field->name(), "first_")) {
      fields.SetInt32(&total, field, fields.GetInt32(before, field));
    }
  }
}

}  // namespace frameproof
