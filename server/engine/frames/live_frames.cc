#include "server/engine/frames/live_frames.h"

#include <mutex>

#include "server/engine/frames/live_source.h"

namespace frameproof {
namespace {

// Starting another copy isn't worth it for fewer frames than this.
constexpr int64_t kFramesForEachCopy = 64;

class GameProvider final : public FrameProvider {
 public:
  GameProvider(const GameSetup& setup, const Sequence& sequence) : shared_{setup, sequence} {}

  absl::Status Start() {
    ASSIGN_OR_RETURN(first_, shared_.setup.start());
    for (const std::string& name : first_->layers()) shared_.layers.push_back({.name = name});
    first_->Ask(shared_.FirstRequest());
    return first_->Receive(shared_.first_picture).status();
  }

  Origin origin() const override { return Origin::kGame; }
  std::span<const LayerInfo> layers() const override { return shared_.layers; }

  Pace pace() const override {
    const int64_t useful = CeilDiv(shared_.sequence.size(), kFramesForEachCopy);
    return {.frame_pixels = shared_.first_picture.size().area(),
            .most_threads = shared_.setup.copies > 0
                                ? std::min<int64_t>(shared_.setup.copies, useful)
                                : useful};
  }

  std::unique_ptr<FrameSource> MakeSource(int lowest_layer) const override {
    const std::scoped_lock lock(mutex_);
    return std::make_unique<LiveSource>(shared_, lowest_layer, std::move(first_));
  }

 private:
  LiveGame shared_;
  mutable std::mutex mutex_;
  // It is handed to the first source.
  mutable std::unique_ptr<Game> first_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<FrameProvider>> LiveFrames(const GameSetup& setup,
                                                          const Sequence& sequence) {
  for (size_t i = 0; i < sequence.listed().size(); ++i) {
    if (sequence.listed()[i].text().empty()) continue;
    return InvalidField(sequence.PathOfListed(i) + ".text", "a game draws only its own text");
  }
  if (sequence.target_count() > 1) return InvalidField("frames.targets", "a game has only one");
  auto provider = std::make_unique<GameProvider>(setup, sequence);
  RETURN_IF_ERROR(provider->Start());
  return provider;
}

}  // namespace frameproof
