#include "server/http/http_server.h"

#include <microhttpd.h>
#include <netdb.h>
#include <poll.h>

#include <array>
#include <thread>

namespace frameproof {
namespace {

struct Request {
  Exchange exchange;
  // Why its body was dropped.
  absl::Status refusal;
  int64_t received = 0;
};

std::string PeerOf(MHD_Connection* connection) {
  std::array<char, NI_MAXHOST> host{};
  getnameinfo(MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr,
              sizeof(sockaddr_in6), host.data(), host.size(), nullptr, 0, NI_NUMERICHOST);
  return host.data();
}

Exchange::Connection ConnectionOf(MHD_Connection* connection) {
  const int socket =
      MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
  return {.header = [connection](const char* name) -> absl::string_view {
            return absl::NullSafeStringView(
                MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name));
          },
          .has_closed =
              [socket] {
                pollfd watched{.fd = socket, .events = POLLRDHUP};
                return poll(&watched, 1, 0) > 0;
              },
          .peer = PeerOf(connection)};
}

MHD_Result Send(MHD_Connection* connection, HttpResponse response) {
  // Kept on our heap, where it is counted until it has been sent.
  auto* body = new std::string(std::move(response.body));
  MHD_Response* reply = MHD_create_response_from_buffer_with_free_callback_cls(
      body->size(), body->data(), [](void* sent) { delete static_cast<std::string*>(sent); }, body);
  MHD_add_response_header(reply, "Content-Type", response.type.c_str());
  for (const auto& [name, value] : response.headers)
    MHD_add_response_header(reply, name.c_str(), value.c_str());
  const MHD_Result queued = MHD_queue_response(connection, response.code, reply);
  MHD_destroy_response(reply);
  return queued;
}

// It is called with the headers, then with each part of the body, and then with nothing.
MHD_Result Handle(void* context, MHD_Connection* connection, const char* path, const char* verb,
                  const char* /*version*/, const char* data, size_t* size, void** state) {
  auto& [site, requests] = *static_cast<HttpServer::Shared*>(context);
  auto* request = static_cast<Request*>(*state);
  if (request == nullptr) {
    *state = request = new Request{{verb, path, ConnectionOf(connection)}};
    // Before it is screened, so that a drain either waits for it or refuses it.
    ++requests;
    request->refusal = site.Screen(request->exchange);
    // Answering now closes the connection, and a client that is still sending may then miss the
    // answer. So only a long body is cut off.
    if (request->refusal.ok() || request->exchange.header("Content-Length").size() < 8)
      return MHD_YES;
  } else if (*size > 0) {
    const absl::string_view part(data, std::exchange(*size, 0));
    if (request->refusal.ok()) request->refusal = request->exchange.Append(part);
    request->received += std::ssize(part);
    return request->received <= 2 * kRequestBytes ? MHD_YES : MHD_NO;
  }
  return Send(connection, request->refusal.ok() ? site.Respond(request->exchange)
                                                : site.Refuse(request->exchange, request->refusal));
}

void Forget(void* context, MHD_Connection* /*connection*/, void** state,
            MHD_RequestTerminationCode /*why*/) {
  if (*state == nullptr) return;
  delete static_cast<Request*>(std::exchange(*state, nullptr));
  --static_cast<HttpServer::Shared*>(context)->requests;
}

}  // namespace

absl::StatusOr<std::unique_ptr<HttpServer>> HttpServer::Start(const ListenAddress& address,
                                                              const Tls& tls, int max_connections,
                                                              std::chrono::seconds patience,
                                                              Site& site) {
  std::unique_ptr<HttpServer> server(new HttpServer(site));
  const auto pointer = [](const void* to) { return const_cast<void*>(to); };
  unsigned flags = MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC;
  if (address.socket.ss_family == AF_INET6) flags |= MHD_USE_DUAL_STACK;
  std::vector<MHD_OptionItem> options = {
      {MHD_OPTION_SOCK_ADDR, 0, pointer(&address.socket)},
      {MHD_OPTION_CONNECTION_LIMIT, max_connections, nullptr},
      {MHD_OPTION_CONNECTION_TIMEOUT, patience.count(), nullptr},
      {MHD_OPTION_NOTIFY_COMPLETED, reinterpret_cast<intptr_t>(&Forget), &server->shared_},
  };
  if (!tls.key.empty()) {
    flags |= MHD_USE_TLS;
    options.insert(options.end(), {{MHD_OPTION_HTTPS_MEM_CERT, 0, pointer(tls.certificate.c_str())},
                                   {MHD_OPTION_HTTPS_MEM_KEY, 0, pointer(tls.key.c_str())},
                                   {MHD_OPTION_HTTPS_PRIORITIES, 0,
                                    pointer("NORMAL:-VERS-ALL:+VERS-TLS1.3:+VERS-TLS1.2")}});
  }
  options.push_back({MHD_OPTION_END, 0, nullptr});
  server->daemon_ = MHD_start_daemon(flags, 0, nullptr, nullptr, Handle, &server->shared_,
                                     MHD_OPTION_ARRAY, options.data(), MHD_OPTION_END);
  if (server->daemon_ != nullptr) return server;
  return absl::UnavailableError(
      absl::StrCat("can't listen on ", address.WithPort(address.port), "; is it in use?"));
}

HttpServer::~HttpServer() {
  if (daemon_ != nullptr) MHD_stop_daemon(daemon_);
}

void HttpServer::AwaitRequests(std::chrono::system_clock::time_point deadline) const {
  while (shared_.requests > 0 && std::chrono::system_clock::now() < deadline)
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
}

int HttpServer::port() const {
  return MHD_get_daemon_info(daemon_, MHD_DAEMON_INFO_BIND_PORT)->port;
}

}  // namespace frameproof
