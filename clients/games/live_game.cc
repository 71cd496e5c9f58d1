#include "clients/games/live_game.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

#include <chrono>
#include <deque>
#include <random>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "clients/games/answers.h"
#include "clients/games/commands.h"
#include "clients/games/process.h"
#include "renderer/base/stop.h"
#include "renderer/base/words.h"

namespace frameproof {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double kDefaultTimeoutSeconds = 30;
constexpr int kMostCopies = 1024;
constexpr int kPollMilliseconds = 50;
// A game's connection closes a moment before its end is known.
constexpr std::chrono::milliseconds kWaitForEnding{500};

std::string RandomKey() {
  std::random_device random;
  std::string key;
  for (int i = 0; i < 4; ++i) absl::StrAppend(&key, absl::Hex(random(), absl::kZeroPad8));
  return key;
}

absl::StatusOr<std::pair<Descriptor, int>> ListenOnLoopback() {
  Descriptor listener(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof(address);
  auto* const general = reinterpret_cast<sockaddr*>(&address);
  if (bind(listener.get(), general, size) != 0 || listen(listener.get(), 1) != 0 ||
      getsockname(listener.get(), general, &size) != 0) {
    return absl::ErrnoToStatus(errno, "can't listen for the game");
  }
  return std::pair(std::move(listener), int{ntohs(address.sin_port)});
}

class RunningGame final : public Game {
 public:
  explicit RunningGame(const pb::Game& game)
      : timeout_seconds_(game.has_timeout_seconds() ? game.timeout_seconds()
                                                    : kDefaultTimeoutSeconds),
        program_(game.command(0)),
        commands_(game),
        answers_([this](char* buffer, size_t size) { return Read(buffer, size); }) {}

  absl::Status Start(const pb::Game& game, const std::string& directory) {
    ASSIGN_OR_RETURN(const auto listening, ListenOnLoopback());
    const auto& [listener, port] = listening;
    const std::string key = RandomKey();
    ASSIGN_OR_RETURN(process_,
                     Process::Start({game.command().begin(), game.command().end()}, directory,
                                    {absl::StrCat("FRAMEPROOF_GAME=127.0.0.1:", port),
                                     "FRAMEPROOF_GAME_KEY=" + key}));
    Expect("connect to FRAMEPROOF_GAME");
    while (socket_.get() < 0) {
      RETURN_IF_ERROR(WithOutput(WaitFor(listener.get(), POLLIN)));
      socket_ = Descriptor(accept4(listener.get(), nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK));
    }
    const int on = 1;
    setsockopt(socket_.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof(on));
    Expect("say \"ready\"");
    absl::StatusOr<std::vector<std::string>> layers = answers_.ReadGreeting(key);
    RETURN_IF_ERROR(WithOutput(layers.status()));
    layers_ = *std::move(layers);
    return absl::OkStatus();
  }

  const std::vector<std::string>& layers() const override { return layers_; }

  void Ask(const PictureRequest& request) override {
    commands_.Append(request, unsent_);
    is_layer_.push_back(request.layer.has_value());
  }

  absl::StatusOr<Camera> Receive(Image& out) override {
    Expect("send a whole picture");
    const bool is_layer = is_layer_.front();
    is_layer_.pop_front();
    absl::StatusOr<Camera> camera = answers_.ReadPicture(/*opaque=*/is_layer, out);
    RETURN_IF_ERROR(WithOutput(camera.status()));
    return camera;
  }

 private:
  // Starts the clock. `deed` completes "the game didn't ...".
  void Expect(absl::string_view deed) {
    awaited_ = deed;
    deadline_ = Clock::now() + std::chrono::duration_cast<Clock::duration>(
                                   std::chrono::duration<double>(timeout_seconds_));
  }

  // Returns whether `descriptor` is ready. Meanwhile it listens to the process.
  bool Poll(int descriptor, int16_t events) {
    std::array<pollfd, 3> watched = {{{descriptor, events},
                                      {process_->output_descriptor(), POLLIN},
                                      {process_->ending_descriptor(), POLLIN}}};
    poll(watched.data(), watched.size(), kPollMilliseconds);
    if (watched[1].revents != 0 || watched[2].revents != 0) process_->Update();
    return watched[0].revents != 0;
  }

  absl::Status Ended() const {
    const std::string& ending = process_->ending();
    const std::string name = "the game, " + Quoted(Printable(program_)) + ", ";
    if (absl::StartsWith(ending, "can't")) return Invalid(name, ending);
    return Invalid(name, ending.empty() ? "closed the connection" : ending, " and didn't ",
                   awaited_);
  }

  absl::Status TimedOut() const {
    return Invalid("the game didn't ", awaited_, " within ", timeout_seconds_,
                   " seconds; see `timeout_seconds`");
  }

  absl::Status WaitFor(int descriptor, int16_t events) {
    // What it sent before it ended, such as an error, is still read.
    while (!Poll(descriptor, events)) {
      if (ShouldStop()) return absl::CancelledError("the run was cancelled");
      if (!process_->ending().empty()) return Ended();
      if (Clock::now() > deadline_) return TimedOut();
    }
    return absl::OkStatus();
  }

  // It sends while it waits, since the game may not read again until its answer has been taken.
  absl::StatusOr<size_t> Read(char* buffer, size_t size) {
    while (true) {
      if (!unsent_.empty()) {
        const ssize_t sent = send(socket_.get(), unsent_.data(), unsent_.size(), MSG_NOSIGNAL);
        unsent_.erase(0, sent >= 0 ? sent : errno == EAGAIN ? 0 : unsent_.size());
      }
      const ssize_t count = recv(socket_.get(), buffer, size, 0);
      if (count > 0 && Clock::now() > deadline_) return TimedOut();
      if (count > 0) return count;
      if (count == 0 || (errno != EAGAIN && errno != EINTR)) break;
      RETURN_IF_ERROR(WaitFor(socket_.get(), unsent_.empty() ? POLLIN : POLLIN | POLLOUT));
    }
    for (const auto end = Clock::now() + kWaitForEnding;
         process_->ending().empty() && Clock::now() < end;)
      Poll(-1, 0);
    return Ended();
  }

  absl::Status WithOutput(const absl::Status& status) {
    if (status.ok() || absl::IsCancelled(status)) return status;
    process_->Update();
    // It is no fault of any field of the suite.
    return absl::FailedPreconditionError(absl::StrCat(status.message(), process_->OutputInWords()));
  }

  double timeout_seconds_;
  std::string program_;
  CommandWriter commands_;
  AnswerReader answers_;
  std::vector<std::string> layers_;
  // The socket is closed first, which tells the game to exit.
  std::unique_ptr<Process> process_;
  Descriptor socket_;

  std::string unsent_;
  // For each picture that is still to come.
  std::deque<bool> is_layer_;
  absl::string_view awaited_;
  Clock::time_point deadline_;
};

absl::Status CheckInput(const pb::Game::Input& input) {
  RETURN_IF_ERROR(CheckRange("ticks", input.ticks(), 1, limits::kTick));
  for (const std::string& button : input.buttons()) {
    const auto breaks_word = [](char c) { return c == ' ' || absl::ascii_iscntrl(c); };
    if (!button.empty() && std::ranges::none_of(button, breaks_word)) continue;
    return InvalidField("buttons", Quoted(Printable(button)), " is not one word");
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<GameSetup> SetUpGame(const pb::Game& game, const std::string& directory) {
  if (game.command().empty() || game.command(0).empty()) {
    return InvalidField("command", R"(give the program and its arguments, as in ["love", "."])");
  }
  if (game.has_timeout_seconds())
    RETURN_IF_ERROR(AtField("timeout_seconds", Process::CheckTimeout(game.timeout_seconds())));
  RETURN_IF_ERROR(CheckRange("copies", game.copies(), 0, kMostCopies));
  for (int i = 0; i < game.inputs_size(); ++i)
    RETURN_IF_ERROR(In(Item("inputs", i), CheckInput(game.inputs(i))));
  RETURN_IF_ERROR(
      AtField("inputs", CheckRange("their ticks", TicksOfInputs(game), 0, limits::kTick)));
  const auto start = [game, directory]() -> absl::StatusOr<std::unique_ptr<Game>> {
    auto running = std::make_unique<RunningGame>(game);
    RETURN_IF_ERROR(running->Start(game, directory));
    return running;
  };
  return GameSetup{.start = start, .copies = game.copies()};
}

void AddPlayedTicks(const pb::Game& game, pb::Sequence& frames) {
  const bool has_moments = frames.view().has_tick() || !frames.ticks().empty() ||
                           frames.has_tick_range() || !frames.views().empty() ||
                           frames.has_script();
  if (has_moments || game.inputs().empty()) return;
  frames.mutable_tick_range()->set_to(static_cast<uint32_t>(TicksOfInputs(game)));
}

}  // namespace frameproof
