#include "server/rpc/call_threads.h"

#include <thread>

namespace frameproof {
namespace {

// With fewer, threads would be ended and started again between calls.
constexpr int kMostIdle = 16;
// Beyond the limit on calls. They send replies, and the API's refusals.
constexpr int kSpareThreads = 32;

}  // namespace

CallThreads::CallThreads(grpc::ServerBuilder& builder, Api& api)
    : api_(api), arrivals_(builder.AddCompletionQueue()) {
  builder.RegisterAsyncGenericService(&service_);
}

void CallThreads::Start() {
  const std::lock_guard lock(mutex_);
  if (!AddThread()) throw std::runtime_error("can't start a thread");
}

void CallThreads::Stop() {
  std::unique_lock lock(mutex_);
  stopping_ = true;
  arrivals_->Shutdown();
  thread_ended_.wait(lock, [&] { return threads_ == 0; });
}

bool CallThreads::AddThread() try {
  if (threads_ >= api_.options().max_calls + kSpareThreads) return false;
  std::thread(&CallThreads::Work, this).detach();
  ++threads_;
  ++idle_;
  return true;
} catch (const std::system_error&) {
  return false;
}

void CallThreads::Work() {
  std::unique_lock lock(mutex_);
  // Each idle thread asks for one call, and owns whichever call the queue gives it.
  while (!stopping_ && idle_ <= kMostIdle) {
    new GrpcCall(api_, service_, *arrivals_);
    lock.unlock();
    void* tag = nullptr;
    bool arrived = false;
    arrivals_->Next(&tag, &arrived);
    std::unique_ptr<GrpcCall> call(static_cast<GrpcCall*>(tag));
    lock.lock();
    // The server is shutting down.
    if (!arrived) break;
    const bool can_serve = --idle_ > 0 || AddThread();
    lock.unlock();
    if (can_serve) {
      call->Serve();
    } else {
      api_.slots().NoteRefusal();
      call->Finish(absl::ResourceExhaustedError("the daemon has no thread free; try again soon"));
    }
    call.reset();
    lock.lock();
    ++idle_;
  }
  --idle_;
  --threads_;
  thread_ended_.notify_all();
}

}  // namespace frameproof
