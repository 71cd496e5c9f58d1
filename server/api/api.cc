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
      methods_(RenderMethods(engine_, content_)) {
  std::ranges::move(HistoryMethods(history, engine_.pool()), std::back_inserter(methods_));
  // The rest is for the network, the program itself and the allocator's slack.
  heap::SetLimit(options.memory_bytes / 8 * 5);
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
  const int others = calls_++;
  const int64_t number = ++calls_begun_;
  const absl::Cleanup leave = [&] { --calls_; };
  if (others >= options_.max_calls) {
    return absl::ResourceExhaustedError(absl::StrCat("the daemon is at its limit of ",
                                                     options_.max_calls, " calls; try again soon"));
  }
  const bool had_caches = engine_.cached_bytes() + content_.cached_bytes() > 0;
  absl::Status status = UnlessOutOfMemory([&] { return method.serve(call, caller); });
  if (absl::IsCancelled(status) && call.IsLate())
    return absl::DeadlineExceededError("the call's deadline passed");
  if (!absl::IsResourceExhausted(status)) return status;
  const std::string limit =
      absl::StrCat("its limit of ", options_.memory_bytes >> 20, " MiB of memory (--memory-mib)");
  if (others == 0 && calls_begun_ == number) {
    // It had the daemon to itself, so only the caches' room can help the next attempt.
    engine_.ClearCache();
    content_.ClearCache();
    if (!had_caches)
      return absl::OutOfRangeError("this request alone would take the daemon past " + limit);
  }
  return absl::ResourceExhaustedError("the daemon is at " + limit + "; try again soon");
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
      {"frameproof_calls", "Calls under way.", calls_},
      {"frameproof_calls_limit", "Past this many calls, more are refused.", options_.max_calls},
      {"frameproof_waiting_tasks", "Tasks that wait for a worker.", engine_.pool().waiting()},
      {"frameproof_heap_bytes", "Memory that calls and caches hold.", heap::Used()},
      {"frameproof_heap_limit_bytes", "Past this much, work is refused.", heap::Limit()},
      {"frameproof_scene_cache_bytes", "Compiled scenes.", engine_.cached_bytes()},
      {"frameproof_file_cache_bytes", "Clients' files.", content_.cached_bytes()},
  });
}

}  // namespace frameproof
