#pragma once

#include <deque>
#include <map>
#include <memory>

#include "server/checks/compare/differ.h"
#include "server/engine/frames/game.h"
#include "server/engine/frames/stored_frame.h"
#include "server/engine/sequence/sequence.h"

namespace frameproof {

// What all the copies of one job's game share.
struct LiveGame {
  // For the whole picture of frame `index`, from `camera` or else the game's own.
  PictureRequest RequestFor(int64_t index, std::optional<Camera> camera) const;
  PictureRequest FirstRequest() const { return RequestFor(0, sequence.CameraOf(0)); }

  const GameSetup& setup;
  const Sequence& sequence;
  std::vector<LayerInfo> layers;
  // As the first copy drew it. Every other must draw the same.
  Image first_picture;
};

// One thread's frames, from its own copy of a game.
//
// It asks for a chunk's frames ahead of their use, in order of their ticks, so that the game draws
// while the checks run and seldom has to start again. It keeps each until its last use.
class LiveSource final : public FrameSource {
 public:
  // `game` may be null: it then starts its own. It asks for the layers from `lowest_layer` up,
  // and for all of them once one of those needs its ground.
  LiveSource(const LiveGame& shared, int lowest_layer, std::unique_ptr<Game> game)
      : shared_(shared), lowest_layer_(lowest_layer), game_(std::move(game)) {}

  using FrameSource::Get;
  absl::StatusOr<Frame*> Get(FrameId id) override;
  absl::StatusOr<Frame*> GetVariant(int64_t index,
                                    const std::map<std::string, std::string>& values) override;

  absl::Status BeginChunk(int64_t begin, int64_t end, const PartnerLister& list_partners) override;
  void BeginFrame(int64_t index) override;
  void Doubt(FrameId id) override;
  absl::Status EndChunk() override;

 private:
  struct Kept {
    // Null until it arrives.
    std::unique_ptr<StoredFrame> frame;
    // The last frame whose checks will want it.
    int64_t last_use = 0;
    bool is_queued = false;
  };
  struct Asked {
    FrameId id;
    PictureRequest request;
  };
  struct Doubted {
    PictureRequest request;
    Image picture;
  };

  absl::StatusOr<std::unique_ptr<Game>> StartCopy();
  void Queue(FrameId id, int64_t use);
  std::optional<PictureRequest> RequestFor(FrameId id) const;
  void AskAhead();
  void AskWithLayers(PictureRequest request);
  absl::Status ReceiveWithLayers(int64_t index, const PictureRequest& request, StoredFrame& out);
  absl::StatusOr<Camera> ReceivePicture(Game& game, Image& out) const;
  bool NeedsGround(StoredFrame& frame) const;
  absl::Status AskAgainWithAllLayers(FrameId received);
  absl::Status ReceiveNext();
  absl::Status ReceiveAllAsked();
  absl::Status CheckSame(const PictureRequest& request, const Image& first, const Image& second);

  const LiveGame& shared_;
  int lowest_layer_;
  std::unique_ptr<Game> game_;
  // A second copy, if every frame is to be drawn twice.
  std::unique_ptr<Game> witness_;

  int64_t current_ = 0;
  int64_t chunk_end_ = 0;
  std::map<FrameId, Kept> kept_;
  // The frames of kept_ that have arrived, by their last use when they did.
  std::multimap<int64_t, FrameId> expiring_;
  std::deque<FrameId> queued_;
  std::deque<Asked> asked_;
  // By frame, where the game chose the camera.
  std::map<int64_t, Camera> own_cameras_;
  std::map<FrameId, Doubted> doubted_;

  std::vector<std::unique_ptr<StoredFrame>> spare_;
  std::unique_ptr<StoredFrame> variant_;
  Image again_;
  Differ differ_;
};

}  // namespace frameproof
