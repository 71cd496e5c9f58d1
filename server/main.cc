// frameproofd: the daemon.

#include <CLI/CLI.hpp>
#include <csignal>
#include <iostream>
#include <thread>

#include "absl/strings/strip.h"
#include "renderer/base/version.h"
#include "server/dashboard_files.h"
#include "server/forge/outbox.h"
#include "server/history/backup.h"
#include "server/http/http_server.h"
#include "server/rpc/grpc_server.h"
#include "server/secrets.h"

namespace frameproof {
namespace {

struct Flags {
  std::string listen = "127.0.0.1:7455";
  std::string http;
  std::string public_url;
  std::vector<std::string> hosts;
  std::string data_dir;
  std::string backup;
  int64_t history_mib = 10240;
  std::string token_file;
  std::string read_token_file;
  std::string tls_cert;
  std::string tls_key;
  std::string forge_url;
  std::string forge_token_file;
  std::string forge_host;
  std::string forge_ca;
  int threads = AvailableCores();
  int64_t memory_mib = std::max(2048, 256 * AvailableCores());
  int max_calls = 256;
  int stall_seconds = 20;
  int drain_seconds = 30;
  bool quiet = false;
};

void Declare(CLI::App& app, Flags& flags) {
  app.footer(
      "FRAMEPROOF_TOKEN, FRAMEPROOF_READ_TOKEN and FRAMEPROOF_FORGE_TOKEN give tokens too.\n"
      "Example:\n  frameproofd --http 127.0.0.1:7456 --data-dir history");
  app.set_version_flag("--version", kVersion);
  app.option_defaults()->always_capture_default();
  const auto add = [&](const char* name, auto& value, const char* form, const char* help) {
    // An unset variable in a script must not leave the daemon without its token or its key.
    return app.add_option(name, value, help)->type_name(form)->check([](const std::string& given) {
      return given.empty() ? "it is empty" : "";
    });
  };
  const auto within = [](int low, int high) { return CLI::Range(low, high).description(""); };
  add("--listen", flags.listen, "ADDR",
      "HOST:PORT or unix:PATH, for gRPC. Port 0 picks a free one");
  add("--http", flags.http, "ADDR", "HOST:PORT, for the dashboard, JSON calls and metrics");
  add("--public-url", flags.public_url, "URL", "Where people reach the dashboard, for links")
      ->needs("--http");
  add("--host", flags.hosts, "NAME", "Another name that HTTP requests may use")
      ->default_str("")
      ->needs("--http");
  add("--data-dir", flags.data_dir, "DIR", "Keep the history of runs here");
  add("--backup", flags.backup, "FILE",
      "Copy the history, even one in use, to a new file, and exit")
      ->needs("--data-dir");
  add("--history-mib", flags.history_mib, "N", "Past this size, the oldest runs are evicted")
      ->check(within(1, INT32_MAX));
  add("--token-file", flags.token_file, "FILE", "Tokens that may do anything, one on each line");
  add("--read-token-file", flags.read_token_file, "FILE", "Tokens that can't publish or review");
  add("--tls-cert", flags.tls_cert, "FILE", "A PEM certificate chain, for gRPC and HTTP alike");
  add("--tls-key", flags.tls_key, "FILE", "Its PEM key")->needs("--tls-cert");
  app.get_option("--tls-cert")->needs("--tls-key");
  add("--forge-url", flags.forge_url, "URL", "GitHub's or Gitea's API, for statuses and comments")
      ->needs("--data-dir");
  add("--forge-token-file", flags.forge_token_file, "FILE", "The token for it")
      ->needs("--forge-url");
  add("--forge-host", flags.forge_host, "NAME", "Its host in git remotes, if that is another")
      ->needs("--forge-url");
  add("--forge-ca", flags.forge_ca, "FILE", "PEM certificates to trust for it")
      ->needs("--forge-url");
  add("--threads", flags.threads, "N", "Worker threads")->check(within(1, 1024));
  add("--memory-mib", flags.memory_mib, "N", "Work that would take more memory is refused")
      ->check(within(128, INT32_MAX));
  add("--max-calls", flags.max_calls, "N", "Calls at once; more are refused")
      ->check(within(1, 10000));
  add("--stall-seconds", flags.stall_seconds, "N", "How long a silent client may keep others out")
      ->check(within(1, 86400));
  add("--drain-seconds", flags.drain_seconds, "N", "How long calls may go on after SIGTERM")
      ->check(within(0, 86400));
  app.add_flag("--quiet", flags.quiet, "Log no line for each request");
}

absl::StatusOr<ListenAddress> Permit(absl::string_view flag, const std::string& authority,
                                     const Gatekeeper& gatekeeper, const Tls& tls) {
  ASSIGN_OR_RETURN(ListenAddress address, At(flag, ListenAddress::Resolve(authority)));
  if (IsLoopback(address.host)) return address;
  if (gatekeeper.is_open()) {
    return Invalid(flag, ": other machines can reach ", authority,
                   ", so it needs a token; give --token-file, or set FRAMEPROOF_TOKEN");
  }
  if (tls.key.empty())
    std::cerr << "frameproofd: " << authority
              << " has no TLS, so keep it behind a proxy that has\n";
  return address;
}

// The names, besides localhost and IP addresses, that HTTP requests may use.
absl::StatusOr<std::vector<std::string>> HostNames(const Flags& flags) {
  std::vector<std::string> names = flags.hosts;
  if (!flags.http.empty()) names.push_back(flags.http);
  if (absl::string_view url = flags.public_url; !url.empty()) {
    if (!absl::ConsumePrefix(&url, "https://") && !absl::ConsumePrefix(&url, "http://"))
      return Invalid("--public-url: start it with https:// or http://");
    names.emplace_back(url.substr(0, url.find('/')));
  }
  for (std::string& name : names) name = HostOf(name);
  return names;
}

bool IsEveryAddress(const std::string& host) { return host == "0.0.0.0" || host == "::"; }

std::string DashboardUrl(const Flags& flags, const Tls& tls, int port) {
  if (!flags.public_url.empty()) return absl::StrCat(absl::StripSuffix(flags.public_url, "/"), "/");
  const std::string host = flags.http.substr(0, flags.http.rfind(':'));
  return absl::StrCat(tls.key.empty() ? "http://" : "https://",
                      IsEveryAddress(HostOf(flags.http)) ? "localhost" : host, ":", port, "/");
}

// Null if there is no forge.
absl::StatusOr<std::unique_ptr<Outbox>> MakeOutbox(const Flags& flags) {
  if (flags.forge_url.empty()) return nullptr;
  ForgeAccess access;
  ASSIGN_OR_RETURN(access.address,
                   At("--forge-url", ForgeAddress::Parse(flags.forge_url, flags.forge_host)));
  ASSIGN_OR_RETURN(access.token, ReadForgeToken(flags.forge_token_file));
  ASSIGN_OR_RETURN(access.authorities, ReadCertificates(flags.forge_ca));
  if (flags.forge_url.starts_with("http://") && !IsLoopback(access.address.api_host))
    std::cerr << "frameproofd: --forge-url has no TLS, so keep it on a network that you trust\n";
  return std::make_unique<Outbox>(std::move(access));
}

absl::Status Serve(const Flags& flags) {
  // Blocked before any thread starts, so that only this thread sees them.
  sigset_t stop_signals;
  sigemptyset(&stop_signals);
  sigaddset(&stop_signals, SIGTERM);
  sigaddset(&stop_signals, SIGINT);
  pthread_sigmask(SIG_BLOCK, &stop_signals, nullptr);
  // The log is written by this thread, so that no reply waits for it.
  static std::array<char, 1 << 16> log_buffer;
  std::setvbuf(stderr, log_buffer.data(), _IOFBF, log_buffer.size());
  // A closed log or a limit on files' size is an error to handle, not a reason to die.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);

  ASSIGN_OR_RETURN(const Gatekeeper gatekeeper,
                   ReadTokens(flags.token_file, flags.read_token_file));
  ASSIGN_OR_RETURN(const Tls tls, ReadTls(flags.tls_cert, flags.tls_key));
  ASSIGN_OR_RETURN(std::vector<std::string> names, HostNames(flags));
  if (gatekeeper.is_open() && !std::ranges::all_of(names, IsLoopback) &&
      (!flags.public_url.empty() || !flags.hosts.empty())) {
    return Invalid(
        "a daemon that other machines reach through a proxy needs a token; give "
        "--token-file, or set FRAMEPROOF_TOKEN");
  }
  std::string listen = flags.listen;
  if (!listen.starts_with("unix:")) {
    ASSIGN_OR_RETURN(const ListenAddress address, Permit("--listen", listen, gatekeeper, tls));
    listen = address.WithPort(address.port);
  }
  ASSIGN_OR_RETURN(const std::unique_ptr<Outbox> outbox, MakeOutbox(flags));
  std::unique_ptr<History> history;
  if (!flags.data_dir.empty()) {
    History::Listener on_change;
    if (outbox) on_change = [&](int32_t /*run*/) { outbox->Wake(); };
    ASSIGN_OR_RETURN(history, History::Open(flags.data_dir, flags.history_mib << 20, on_change));
  }
  Api api({.threads = flags.threads,
           .memory_bytes = flags.memory_mib << 20,
           .max_calls = flags.max_calls,
           .stall = std::chrono::seconds(flags.stall_seconds),
           .log = !flags.quiet},
          gatekeeper, history.get());

  Site site(api, DashboardFiles(), std::move(names));
  std::unique_ptr<HttpServer> http;
  std::string dashboard;
  if (!flags.http.empty()) {
    ASSIGN_OR_RETURN(const ListenAddress address, Permit("--http", flags.http, gatekeeper, tls));
    // Browsers keep several idle connections open.
    ASSIGN_OR_RETURN(
        http, HttpServer::Start(address, tls, flags.max_calls + 256, api.options().stall, site));
    dashboard = DashboardUrl(flags, tls, http->port());
  }
  ASSIGN_OR_RETURN(const auto grpc, GrpcServer::Start(listen, tls, api));
  // Behind a proxy, or on every address, it can't know how clients reach it.
  const bool direct = flags.public_url.empty() && !IsEveryAddress(HostOf(flags.listen)) &&
                      !listen.starts_with("unix:");
  if (history) history->SetAddresses(dashboard, direct ? grpc->address() : "");
  // Not before runs have their links.
  std::jthread delivery;
  if (outbox)
    delivery = std::jthread([&](const std::stop_token& stop) { outbox->Deliver(*history, stop); });
  std::cout << "frameproofd: listening on " << grpc->address() << '\n';
  if (http) std::cout << "frameproofd: dashboard at " << dashboard << '\n';
  std::cout.flush();

  constexpr timespec kBetweenChores{.tv_nsec = 100'000'000};
  while (sigtimedwait(&stop_signals, nullptr, &kBetweenChores) < 0) {
    std::fflush(stderr);
    grpc->UpdateHealth();
    api.Tidy();
  }
  std::cerr << "frameproofd: finishing the calls under way\n";
  const auto deadline =
      std::chrono::system_clock::now() + std::chrono::seconds(flags.drain_seconds);
  grpc->Drain(deadline);
  if (http) http->AwaitRequests(deadline);
  return absl::OkStatus();
}

}  // namespace
}  // namespace frameproof

int main(int argc, char** argv) try {
  frameproof::Flags flags;
  CLI::App app("Frameproof's daemon: renders and checks frames, and keeps runs for review.",
               "frameproofd");
  frameproof::Declare(app, flags);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  const absl::Status status = flags.backup.empty()
                                  ? frameproof::Serve(flags)
                                  : frameproof::BackUpHistory(flags.data_dir, flags.backup);
  if (!status.ok()) std::cerr << "frameproofd: " << status.message() << '\n';
  return status.ok() ? 0 : 2;
} catch (const std::exception& error) {
  std::cerr << "frameproofd: " << error.what() << '\n';
  return 2;
}
