#pragma once

#include <random>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "renderer/formats/png/png_writer.h"
#include "renderer/scene/testing.h"
#include "server/engine/frames/captured_frames.h"
#include "server/engine/frames/rendered_frames.h"
#include "server/engine/jobs/claim_runner.h"

namespace frameproof::testing {

using Files = std::map<std::string, std::string>;

// Checks the job's claims a few frames at a time, as the engine's threads would.
inline pb::RenderSequenceResponse Check(const pb::Job& job, const Sequence& sequence,
                                        const FrameProvider& provider, const Files& files = {}) {
  std::vector<Claim> claims;
  for (const pb::Claim& claim : job.claims()) {
    claims.push_back(PrepareClaim(claim, {provider.layers(), sequence, ReaderOf(files),
                                          provider.origin(), provider.scene()})
                         .value());
  }
  const std::unique_ptr<FrameSource> frames = provider.MakeSource(0);
  frames->UseFiles(ReaderOf(files));
  ClaimRunner runner(job, sequence, provider, claims);
  Findings all = NoFindings(claims);
  for (int64_t index = 0; index < sequence.size() && !all.is_settled();) {
    Findings some = all.Continued();
    for (const int64_t end = std::min(index + 3, sequence.size()); index < end; ++index)
      EXPECT_EQ(runner.Examine(*frames, index, some), absl::OkStatus());
    all.Add(std::move(some));
  }
  pb::RenderSequenceResponse response;
  EXPECT_EQ(Conclude(job, sequence, claims, std::move(all), response), absl::OkStatus());
  return response;
}

inline std::unique_ptr<FrameProvider> Render(const pb::Scene& scene, const Sequence& sequence) {
  return RenderedFrames(std::make_shared<SharedScene>(Scene::Compile(scene, ReaderOf({})).value()),
                        sequence)
      .value();
}

inline pb::RenderSequenceResponse CheckRendered(const pb::Job& job, const Files& files = {}) {
  const Sequence sequence = Sequence::Of(job).value();
  return Check(job, sequence, *Render(job.scene(), sequence), files);
}

// Frames as another engine would hand them over.
struct Captured {
  Captured() = default;
  // Saves every frame, and each layer over black and over white.
  Captured(const Sequence& sequence, const FrameProvider& provider,
           const std::string& prefix = "") {
    const std::unique_ptr<FrameSource> frames = provider.MakeSource(0);
    for (int64_t index = 0; index < sequence.size(); ++index) {
      Frame& frame = *frames->Get(index).value();
      const std::string stem = absl::StrCat(prefix, index);
      pb::CapturedFrame& entry = Add(stem, frame.image(), frame.view().camera, frame.view().tick);
      entry.set_seed(frame.view().seed);
      // The last layer is the view's text.
      for (int layer = 0; layer + 1 < std::ssize(provider.layers()); ++layer) {
        pb::CapturedLayer& saved = *entry.add_layers();
        saved.set_name(provider.layers()[layer].name);
        const LayerOutput& output = frame.Output(layer, frame.image().bounds());
        saved.set_over_black(Save(stem + saved.name() + "-black", OverGround(output, kBlack)));
        saved.set_over_white(Save(stem + saved.name() + "-white", OverGround(output, kWhite)));
      }
    }
  }

  std::string Save(const std::string& stem, const Image& image) {
    files[stem + ".png"] = WritePng(image, Effort::kFastest);
    return stem + ".png";
  }

  pb::CapturedFrame& Add(const std::string& stem, const Image& image, Point camera, int64_t tick) {
    pb::CapturedFrame& entry = *manifest.add_frames();
    entry.set_file(Save(stem, image));
    Write(camera, entry.mutable_camera());
    entry.set_tick(static_cast<int32_t>(tick));
    if (image.format() == Image::Format::kOneBit) manifest.set_target(pb::ONE_BIT);
    return entry;
  }

  pb::RenderSequenceResponse Check(const pb::Job& claims) const {
    pb::Job job;
    *job.mutable_capture() = manifest;
    *job.mutable_claims() = claims.claims();
    const Sequence sequence = Sequence::Of(job).value();
    return testing::Check(job, sequence, *CapturedFrames(job, sequence).value(), files);
  }

  pb::Capture manifest;
  Files files;
};

inline Captured Capture(const pb::Job& job, const std::string& prefix = "") {
  const Sequence sequence = Sequence::Of(job).value();
  return {sequence, *Render(job.scene(), sequence), prefix};
}

inline int Between(std::mt19937& random, int low, int high) {
  return low + static_cast<int>(random() % (high - low + 1));
}

}  // namespace frameproof::testing
