#pragma once

#include <grpcpp/grpcpp.h>

#include <condition_variable>
#include <memory>
#include <mutex>

#include "server/rpc/grpc_call.h"

namespace frameproof {

// Gives each gRPC call a thread to be served on. One thread is always left to take the next call.
class CallThreads {
 public:
  // Registers with `builder` for every method that no other service has. Borrows `api`.
  CallThreads(grpc::ServerBuilder& builder, Api& api);

  // Requires that the server has started.
  void Start();
  // Waits for the threads to end. Requires that the server has shut down.
  void Stop();

 private:
  void Work();
  // Starts a thread, and says whether it could. Requires the lock.
  bool AddThread();

  Api& api_;
  grpc::AsyncGenericService service_;
  std::unique_ptr<grpc::ServerCompletionQueue> arrivals_;
  std::mutex mutex_;
  std::condition_variable thread_ended_;
  int threads_ = 0;
  // The threads that aren't serving a call.
  int idle_ = 0;
  bool stopping_ = false;
};

}  // namespace frameproof
