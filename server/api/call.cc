#include "server/api/call.h"

#include "google/protobuf/io/zero_copy_stream_impl_lite.h"
#include "renderer/base/version.h"

namespace frameproof {
namespace {

namespace io = google::protobuf::io;

// Hands bytes on a little at a time, for as long as memory lasts.
class RationedInput final : public io::ZeroCopyInputStream {
 public:
  explicit RationedInput(io::ZeroCopyInputStream& source) : source_(source) {}

  bool Next(const void** data, int* size) override {
    constexpr int kRation = 64 << 10;
    // Jobs copy what they are asked, so as much again must fit.
    room_ = heap::CheckRoom(
        ByteCount() < kRation ? 0 : MemoryAccount::CurrentBalance() - balance_at_first_);
    if (!room_.ok() || !source_.Next(data, size)) return false;
    if (*size > kRation) source_.BackUp(std::exchange(*size, kRation) - kRation);
    return true;
  }
  // Parsing to the end of a stream calls neither.
  void BackUp(int count) override { source_.BackUp(count); }
  bool Skip(int count) override { return source_.Skip(count); }
  int64_t ByteCount() const override { return source_.ByteCount(); }

  const absl::Status& room() const { return room_; }

 private:
  io::ZeroCopyInputStream& source_;
  const int64_t balance_at_first_ = MemoryAccount::CurrentBalance();
  absl::Status room_;
};

// A daemon that skipped a newer client's claim or operation could pass a wrong frame.
absl::Status CheckAllKnown(google::protobuf::Message& request) {
  const size_t size = request.ByteSizeLong();
  request.DiscardUnknownFields();
  if (request.ByteSizeLong() == size) return absl::OkStatus();
  return Invalid("the request has a field that this daemon, version ", kVersion,
                 ", doesn't know; upgrade the daemon");
}

}  // namespace

absl::Status ParseRequest(io::ZeroCopyInputStream& bytes, google::protobuf::Message& out) {
  RationedInput rationed(bytes);
  const bool parsed = out.ParseFromZeroCopyStream(&rationed);
  // Input that was cut short may still parse.
  RETURN_IF_ERROR(rationed.room());
  if (parsed) return CheckAllKnown(out);
  return Invalid("the request is not a ", out.GetTypeName(),
                 " whose text is UTF-8 and whose nesting is within the limit of ",
                 limits::kNesting);
}

absl::Status ParseRequest(absl::string_view bytes, google::protobuf::Message& out) {
  io::ArrayInputStream input(bytes.data(), static_cast<int>(bytes.size()));
  return ParseRequest(input, out);
}

}  // namespace frameproof
