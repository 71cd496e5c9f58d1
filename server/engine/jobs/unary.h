#pragma once

#include "absl/status/statusor.h"
#include "server/engine/jobs/engine.h"

// The requests that have one answer, as jobs for the engine.
namespace frameproof {

// A job whose one frame has the text's metrics.
pb::Job JobFor(const pb::MeasureTextRequest& request);

// `files` must not wait for a client.
absl::StatusOr<pb::RenderResponse> Answer(Engine& engine, const pb::RenderRequest& request,
                                          const FileSource& files, const Cancelled& cancelled);
absl::StatusOr<pb::CheckClaimsResponse> Answer(Engine& engine,
                                               const pb::CheckClaimsRequest& request,
                                               const FileSource& files, const Cancelled& cancelled);
absl::StatusOr<pb::MeasureTextResponse> Answer(Engine& engine,
                                               const pb::MeasureTextRequest& request,
                                               const FileSource& files, const Cancelled& cancelled);
absl::StatusOr<pb::ReadSceneResponse> Answer(Engine& engine, const pb::ReadSceneRequest& request,
                                             const FileSource& files, const Cancelled& cancelled);
absl::StatusOr<pb::DiffResponse> Answer(Engine& engine, const pb::DiffRequest& request,
                                        const FileSource& files, const Cancelled& cancelled);

}  // namespace frameproof
