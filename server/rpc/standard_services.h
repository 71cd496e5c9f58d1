#pragma once

#include <grpcpp/support/server_interceptor.h>

#include <atomic>
#include <memory>

#include "server/wire/tokens.h"

// gRPC's own health and reflection services. Their calls don't pass through the API.
namespace frameproof {

// Call it before making a ServerBuilder.
void EnableStandardServices();

// Makes reflection ask for a token and list the API's services, and ends each health Watch once it
// has been told of a drain. Borrows both arguments.
std::unique_ptr<grpc::experimental::ServerInterceptorFactoryInterface> StandardServiceRules(
    const Gatekeeper& gatekeeper, const std::atomic<bool>& draining);

}  // namespace frameproof
