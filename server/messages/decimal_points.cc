#include "server/messages/decimal_points.h"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "frameproof/v1/view.pb.h"
#include "google/protobuf/descriptor.pb.h"
#include "google/protobuf/dynamic_message.h"
#include "renderer/scene/proto_geometry.h"

namespace frameproof {
namespace {

namespace protobuf = google::protobuf;

// In a twin, x and y take the numbers and the type of the fractions, and so arrive in them.
void AddTwin(const protobuf::FileDescriptor& file, protobuf::DescriptorPool& pool) {
  if (pool.FindFileByName(file.name()) != nullptr) return;
  for (int i = 0; i < file.dependency_count(); ++i) AddTwin(*file.dependency(i), pool);
  protobuf::FileDescriptorProto twin;
  file.CopyTo(&twin);
  if (&file == pb::Point::descriptor()->file()) {
    auto& fields = *twin.mutable_message_type(pb::Point::descriptor()->index())->mutable_field();
    fields[2].set_name(fields[0].name());
    fields[3].set_name(fields[1].name());
    fields.DeleteSubrange(0, 2);
  }
  pool.BuildFile(twin);
}

// Moves the whole part of a decimal from a fraction to its coordinate.
std::pair<int32_t, double> Split(double decimal) {
  // What doesn't fit is left past the limit on coordinates, for its reader to refuse.
  if (!(std::abs(decimal) < INT32_MAX)) return {INT32_MAX, 0};
  const double whole = std::floor(decimal);
  return {static_cast<int32_t>(whole), std::min(decimal - whole, std::nextafter(1.0, 0.0))};
}

// Cameras are the Points of views and of captured frames.
bool HoldsCamera(const protobuf::FieldDescriptor& field) {
  return field.file() == pb::View::descriptor()->file() || field.name() == "camera";
}

absl::Status SplitPoints(protobuf::Message& message, bool is_camera) {
  if (auto* const point = protobuf::DynamicCastToGenerated<pb::Point>(&message)) {
    const auto [x, fraction_x] = Split(point->fraction_x());
    const auto [y, fraction_y] = Split(point->fraction_y());
    point->Clear();
    point->set_x(x);
    point->set_y(y);
    if (fraction_x != 0) point->set_fraction_x(fraction_x);
    if (fraction_y != 0) point->set_fraction_y(fraction_y);
    return is_camera ? absl::OkStatus() : ReadPoint(*point).status();
  }
  const protobuf::Reflection& reflection = *message.GetReflection();
  std::vector<const protobuf::FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  for (const protobuf::FieldDescriptor* field : fields) {
    if (field->message_type() == nullptr || field->is_map()) continue;
    if (!field->is_repeated()) {
      RETURN_IF_ERROR(In(field->name(), SplitPoints(*reflection.MutableMessage(&message, field),
                                                    HoldsCamera(*field))));
      continue;
    }
    for (int i = 0; i < reflection.FieldSize(message, field); ++i) {
      RETURN_IF_ERROR(In(Item(field->name(), i),
                         SplitPoints(*reflection.MutableRepeatedMessage(&message, field, i),
                                     HoldsCamera(*field))));
    }
  }
  return absl::OkStatus();
}

}  // namespace

std::unique_ptr<protobuf::Message> NewDecimalTwin(const protobuf::Message& message) {
  static std::mutex mutex;
  static auto& pool = *new protobuf::DescriptorPool;
  static auto& factory = *new protobuf::DynamicMessageFactory;
  const std::scoped_lock lock(mutex);
  AddTwin(*message.GetDescriptor()->file(), pool);
  return std::unique_ptr<protobuf::Message>(
      factory.GetPrototype(pool.FindMessageTypeByName(message.GetTypeName()))->New());
}

absl::Status CopyFromDecimalTwin(const protobuf::Message& twin, protobuf::Message& out) {
  out.ParseFromString(twin.SerializeAsString());
  return SplitPoints(out, false);
}

}  // namespace frameproof
