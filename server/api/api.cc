#include "server/api/api.h"

#include <cstdio>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"
#include "absl/time/time.h"
#include "renderer/base/words.h"

namespace frameproof {
namespace {

// A status travels in metadata, of which stock clients accept 8 KiB, at up to three bytes a byte.
constexpr size_t kMaxErrorBytes = 2400;

constexpr size_t kMaxFieldBytes = 400;

absl::Status Shortened(const absl::Status& status) {
  const std::string message = Printable(status.message());
  if (message.size() <= kMaxErrorBytes) return {status.code(), message};
  // The start says where, and the end says why.
  return {status.code(),
          Printable(absl::StrCat(message.substr(0, kMaxErrorBytes / 2), "...",
                                 message.substr(message.size() - kMaxErrorBytes / 2)))};
}

absl::Status ForClient(const absl::Status& status) {
  if (status.ok()) return status;
  absl::Status error = Shortened(status);
  const std::string field = FieldOf(status);
  // gRPC's metadata holds only printable ASCII.
  if (field.empty() || field.size() > kMaxFieldBytes ||
      !std::ranges::all_of(field, absl::ascii_isprint))
    return error;
  return AtField(field, {error.code(), absl::StripPrefix(error.message(), field + ": ")});
}

std::string LogField(absl::string_view name, absl::string_view value) {
  return value.empty() ? "" : absl::StrCat(" ", name, "=\"", absl::Utf8SafeCEscape(value), "\"");
}

}  // namespace

Api::Api(const Options& options, Gatekeeper gatekeeper, History* history)
    : options_(options),
      gatekeeper_(std::move(gatekeeper)),
      engine_({.threads = options.threads,
               .scene_cache_bytes = options.memory_bytes / 8,
               .working_bytes = options.memory_bytes / 3}),
      content_(options.memory_bytes / 8),
      methods_(RenderMethods(engine_, content_)),
      slots_(options.max_calls, options.stall) {
  std::ranges::move(HistoryMethods(history, engine_.pool()), std::back_inserter(methods_));
  // The rest is for the network, the program itself and the allocator's slack.
  heap::SetLimit(options.memory_bytes / 8 * 5, [this] {
    engine_.ClearCache();
    content_.ClearCache();
  });
}

const Method* Api::FindMethod(absl::string_view path) const {
  const auto found = std::ranges::find(methods_, path, &Method::path);
  return found == methods_.end() ? nullptr : &*found;
}

absl::Status Api::Serve(const Method& method, Call& call) {
  const auto start = std::chrono::steady_clock::now();
  const absl::StatusOr<Caller> caller = gatekeeper_.Identify(call.authorization());
  absl::Status status = ForClient(caller.ok() ? Admit(method, call, *caller) : caller.status());
  Record(call, method.name, status, std::chrono::steady_clock::now() - start,
         caller.ok() ? caller->name : "");
  return status;
}

absl::Status Api::Admit(const Method& method, Call& call, const Caller& caller) {
  if (method.access == Access::kWrite && !caller.may_write)
    return absl::PermissionDeniedError("this token is read-only, so it can't publish or review");
  if (!slots_.Take()) {
    slots_.NoteRefusal();
    return absl::ResourceExhaustedError(absl::StrCat("the daemon is at its limit of ",
                                                     options_.max_calls, " calls; try again soon"));
  }
  const absl::Cleanup leave = [&] { slots_.Release(); };
  const int64_t number = slots_.ever_taken();
  const bool began_alone = slots_.taken() == 1;
  MemoryAccount account;
  absl::Status status = UnlessOutOfMemory([&] {
    const MemoryAccount::Use use(&account);
    return method.serve(call, caller);
  });
  if (absl::IsCancelled(status) && call.IsLate())
    return absl::DeadlineExceededError("the call's deadline passed");
  if (!absl::IsResourceExhausted(status)) return status;
  const bool was_alone = began_alone && slots_.ever_taken() == number;
  // What it has freed since it was refused is what it held then.
  const bool took_most = account.refused_at > account.balance &&
                         heap::IsTooMuchForOne(account.refused_at - account.balance);
  return MemoryError(!was_alone && !took_most);
}

absl::Status Api::MemoryError(bool may_fit) {
  const std::string limit =
      absl::StrCat("its limit of ", options_.memory_bytes >> 20, " MiB of memory (--memory-mib)");
  if (!may_fit)
    return absl::OutOfRangeError("this request alone would take the daemon past " + limit);
  slots_.NoteRefusal();
  return absl::ResourceExhaustedError("the daemon is at " + limit + "; try again soon");
}

void Api::Tidy() {
  const int64_t calls = slots_.ever_taken();
  const bool is_idle = std::exchange(calls_seen_, calls) == calls && slots_.taken() == 0;
  idle_rounds_ = is_idle ? idle_rounds_ + 1 : 0;
  // The network's buffers aren't counted, so a second after the last call it looks regardless.
  heap::ReturnFreed(idle_rounds_ == 10 ? INT64_MIN : heap::Limit() / 4);
}

void Api::Record(const Call& call, const std::string& what, const absl::Status& status,
                 std::chrono::duration<double> took, const std::string& caller) {
  metrics_.CountCall(call.protocol(), what, status.code(), took.count());
  if (!options_.log) return;
  const std::string line = absl::StrFormat(
      "time=%s protocol=%s method=%s code=%s ms=%.2f%s%s%s\n",
      absl::FormatTime("%Y-%m-%dT%H:%M:%E3SZ", absl::FromChrono(std::chrono::system_clock::now()),
                       absl::UTCTimeZone()),
      call.protocol(), what, absl::StatusCodeToString(status.code()), took.count() * 1000,
      LogField("peer", call.peer()), LogField("caller", caller),
      LogField("error", status.message()));
  std::fwrite(line.data(), 1, line.size(), stderr);
}

std::string Api::MetricsText() {
  return metrics_.Text({
      {"frameproof_calls", "Calls under way.", slots_.taken()},
      {"frameproof_calls_limit", "Past this many calls, more are refused.", options_.max_calls},
      {"frameproof_waiting_tasks", "Tasks that wait for a worker.", engine_.pool().waiting()},
      {"frameproof_heap_bytes", "Memory that calls and caches hold.", heap::Used()},
      {"frameproof_heap_limit_bytes", "Past this much, work is refused.", heap::Limit()},
      {"frameproof_scene_cache_bytes", "Compiled scenes.", engine_.cached_bytes()},
      {"frameproof_file_cache_bytes", "Clients' files.", content_.cached_bytes()},
  });
}

}  // namespace frameproof
