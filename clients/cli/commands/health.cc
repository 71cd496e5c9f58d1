#include "clients/cli/commands/health.h"

#include "clients/cli/flags/common_flags.h"
#include "clients/cli/output/terminal.h"
#include "clients/cpp/connection.h"
#include "grpc/health/v1/health.pb.h"
#include "server/messages/message_file.h"

namespace frameproof {
namespace {

Outcome RunHealth(const CommonFlags& flags) {
  using grpc::health::v1::HealthCheckResponse;
  ASSIGN_OR_RETURN(const std::unique_ptr<Connection> connection, Connection::Open(flags.server));
  HealthCheckResponse health;
  RETURN_IF_ERROR(connection->Call("/grpc.health.v1.Health/Check",
                                   grpc::health::v1::HealthCheckRequest(), health));
  flags.json ? PrintRaw(ToJson(health))
             : Print(HealthCheckResponse::ServingStatus_Name(health.status()));
  return health.status() == HealthCheckResponse::SERVING ? Exit::kHolds : Exit::kDiffers;
}

}  // namespace

void AddHealthCommand(Command program) {
  auto [command, flags] = program.Add("health", "Ask whether a daemon is serving",
                                      "frameproof health --server 127.0.0.1:7455", RunHealth);
  AddCommonFlags(command, flags);
}

}  // namespace frameproof
