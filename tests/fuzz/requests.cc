// The request handler, with every method behind it.

#include <cmath>
#include <random>

#include "renderer/base/room.h"
#include "renderer/pixels/buffer.h"
#include "server/api/api.h"
#include "tests/fuzz/targets.h"

extern "C" size_t __sanitizer_get_current_allocated_bytes();

namespace frameproof::fuzz {
namespace {

namespace protobuf = google::protobuf;
using Field = protobuf::FieldDescriptor;

Api& TheApi() {
  // In the working directory, which is the fuzzer's scratch folder.
  static History* const kHistory = History::Open("history", 1 << 20)->release();
  static Api& api = *new Api({.threads = 1, .memory_bytes = 64 << 20}, {}, kHistory);
  // Only the daemon's `new` counts memory, so here AddressSanitizer's count limits the pixels.
  static const size_t kMostBytes = __sanitizer_get_current_allocated_bytes() + (256 << 20);
  has_room = [](int64_t bytes) {
    return __sanitizer_get_current_allocated_bytes() + bytes <= kMostBytes;
  };
  return api;
}

const Method& MethodOf(const std::string& input) {
  return TheApi().methods()[static_cast<uint8_t>(input[0]) % TheApi().methods().size()];
}

// After the request, it uploads one picture for whatever is asked.
class OneRequest final : public Call {
 public:
  explicit OneRequest(std::string bytes) : bytes_(std::move(bytes)) {}

  absl::string_view protocol() const override { return "fuzz"; }
  std::string peer() const override { return ""; }
  absl::string_view authorization() const override { return ""; }
  bool IsCancelled() override { return impatience_(); }
  bool IsLate() const override { return false; }

  absl::Status Read(protobuf::Message& request) override {
    pb::RenderSequenceRequest next;
    next.mutable_upload()->set_data(SmallPng());
    next.mutable_upload()->set_last(true);
    return ParseRequest(std::exchange(bytes_, next.SerializeAsString()), request);
  }

  // A reply with text that isn't UTF-8 would fail in every client.
  absl::Status Write(const protobuf::Message& response) override {
    if (!std::unique_ptr<protobuf::Message>(response.New())
             ->ParseFromString(response.SerializeAsString()))
      std::abort();
    return absl::OkStatus();
  }

 private:
  std::string bytes_;
  Cancelled impatience_ = Impatience();
};

class Mutator {
 public:
  explicit Mutator(unsigned seed) : random_(seed) {}

  void Mutate(protobuf::Message& root) {
    Collect(root);
    protobuf::Message& message = *Pick(messages_);
    const protobuf::Descriptor& type = *message.GetDescriptor();
    const Field* field = type.field(static_cast<int>(random_() % type.field_count()));
    if (random_() % 8 == 0) return message.GetReflection()->ClearField(&message, field);
    Set(message, field);
  }

 private:
  template <typename List>
  typename List::value_type Pick(const List& list) {
    return list[random_() % list.size()];
  }

  // The names that a request already uses are those that it may refer to.
  void Collect(protobuf::Message& message) {
    messages_.push_back(&message);
    const protobuf::Reflection& access = *message.GetReflection();
    std::vector<const Field*> fields;
    access.ListFields(message, &fields);
    for (const Field* field : fields) {
      if (field->type() == Field::TYPE_STRING && !field->is_repeated())
        words_.push_back(access.GetString(message, field));
      if (field->cpp_type() != Field::CPPTYPE_MESSAGE) continue;
      if (!field->is_repeated()) Collect(*access.MutableMessage(&message, field));
      for (int i = 0; field->is_repeated() && i < access.FieldSize(message, field); ++i)
        Collect(*access.MutableRepeatedMessage(&message, field, i));
    }
  }

  int64_t Number() {
    if (random_() % 3 != 0) return static_cast<int64_t>(random_() % 40) - 4;
    const int64_t edge = (int64_t{1} << random_() % 33) - static_cast<int64_t>(random_() % 2);
    return random_() % 4 == 0 ? -edge : edge;
  }

  void Set(protobuf::Message& message, const Field* field) {
    using Access = protobuf::Reflection;
    const Access* access = message.GetReflection();
    const auto put = [&](auto add, auto set, auto value) {
      (access->*(field->is_repeated() ? add : set))(&message, field, std::move(value));
    };
    switch (field->cpp_type()) {
      case Field::CPPTYPE_INT32:
        return put(&Access::AddInt32, &Access::SetInt32, static_cast<int32_t>(Number()));
      case Field::CPPTYPE_UINT32:
        return put(&Access::AddUInt32, &Access::SetUInt32, static_cast<uint32_t>(Number()));
      case Field::CPPTYPE_INT64:
        return put(&Access::AddInt64, &Access::SetInt64,
                   Number() * (random_() % 8 == 0 ? INT32_MAX : 1));
      case Field::CPPTYPE_DOUBLE:
        return put(&Access::AddDouble, &Access::SetDouble,
                   Pick(std::array{Number() / 8.0, 1e300, std::nan("")}));
      case Field::CPPTYPE_BOOL:
        return put(&Access::AddBool, &Access::SetBool, true);
      case Field::CPPTYPE_ENUM:
        return put(&Access::AddEnumValue, &Access::SetEnumValue, static_cast<int>(random_() % 8));
      case Field::CPPTYPE_STRING:
        return put(&Access::AddString, &Access::SetString,
                   field->type() == Field::TYPE_BYTES ? SmallPng() : Pick(words_));
      default:
        break;
    }
    protobuf::Message& inner = *(field->is_repeated() ? access->AddMessage(&message, field)
                                                      : access->MutableMessage(&message, field));
    const protobuf::Descriptor& type = *inner.GetDescriptor();
    for (int i = 0; i < type.field_count(); ++i) {
      if (random_() % 3 == 0 && type.field(i)->cpp_type() != Field::CPPTYPE_MESSAGE)
        Set(inner, type.field(i));
    }
  }

  std::mt19937 random_;
  std::vector<protobuf::Message*> messages_;
  std::vector<std::string> words_ = {"",     "#FF000080", "#FFFFFF",  "readout",
                                     "8x16", "{v}",       "Dither50", "é\n\t中"};
};

}  // namespace

void ServeRequest(const std::string& input) {
  if (input.empty()) return;
  OneRequest call(input.substr(1));
  TheApi().Serve(MethodOf(input), call).IgnoreError();
}

std::string MutateRequest(const std::string& input, unsigned seed) {
  const protobuf::Descriptor* type =
      protobuf::DescriptorPool::generated_pool()->FindMessageTypeByName(
          "frameproof.v1." + MethodOf(input).name + "Request");
  const std::unique_ptr<protobuf::Message> request(
      protobuf::MessageFactory::generated_factory()->GetPrototype(type)->New());
  if (!request->ParseFromString(input.substr(1))) request->Clear();
  Mutator(seed).Mutate(*request);
  return input[0] + request->SerializeAsString();
}

}  // namespace frameproof::fuzz
