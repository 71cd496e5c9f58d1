// frameproofd: the daemon.

#include <CLI/CLI.hpp>
#include <csignal>
#include <iostream>

#include "server/rpc/grpc_server.h"

namespace frameproof {
namespace {

struct Flags {
  std::string listen = "127.0.0.1:7455";
  int threads = AvailableCores();
  int64_t cache_mib = 512;
  int drain_seconds = 30;
};

int Serve(const Flags& flags) {
  // Blocked before any thread starts, so that only sigwait sees them.
  sigset_t stop_signals;
  sigemptyset(&stop_signals);
  sigaddset(&stop_signals, SIGTERM);
  sigaddset(&stop_signals, SIGINT);
  pthread_sigmask(SIG_BLOCK, &stop_signals, nullptr);

  const int64_t half_cache = flags.cache_mib << 19;
  Engine engine({.threads = flags.threads, .scene_cache_bytes = half_cache});
  ContentStore content(half_cache);
  const auto server = GrpcServer::Start(flags.listen, engine, content);
  if (!server.ok()) {
    std::cerr << "frameproofd: " << server.status().message() << '\n';
    return 2;
  }
  std::cout << "frameproofd: listening on " << (*server)->address() << '\n' << std::flush;

  int received = 0;
  sigwait(&stop_signals, &received);
  std::cerr << "frameproofd: finishing the calls under way\n";
  (*server)->Drain(std::chrono::seconds(flags.drain_seconds));
  return 0;
}

}  // namespace
}  // namespace frameproof

int main(int argc, char** argv) try {
  frameproof::Flags flags;
  CLI::App app("Frameproof's daemon: renders and checks frames over gRPC.", "frameproofd");
  app.footer("Example:\n  frameproofd --listen 127.0.0.1:7455");
  app.option_defaults()->always_capture_default();
  app.add_option("--listen", flags.listen,
                 "HOST:PORT or unix:PATH, for gRPC. Port 0 picks a free one");
  app.add_option("--threads", flags.threads, "Worker threads")->check(CLI::Range(1, 1024));
  app.add_option("--cache-mib", flags.cache_mib, "Memory for compiled scenes and clients' files")
      ->check(CLI::Range(0, 1 << 20));
  app.add_option("--drain-seconds", flags.drain_seconds, "How long calls may go on after SIGTERM")
      ->check(CLI::Range(0, 86400));
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  return frameproof::Serve(flags);
} catch (const std::exception& error) {
  std::cerr << "frameproofd: " << error.what() << '\n';
  return 2;
}
