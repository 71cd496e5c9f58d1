#include "server/engine/jobs/unary.h"

#include "renderer/scene/scene.h"
#include "server/engine/jobs/job_inputs.h"
#include "server/messages/absent_files.h"
#include "server/messages/scene_file.h"
#include "server/messages/shown_variables.h"

namespace frameproof {
namespace {

template <typename Request>
pb::Job JobWithScene(const Request& request) {
  pb::Job job;
  if (request.has_scene()) *job.mutable_scene() = request.scene();
  *job.mutable_files() = request.files();
  return job;
}

// Runs a job, and gathers its messages into one.
template <typename Response, typename Job>
absl::StatusOr<Response> Gather(Engine& engine, const Job& job, const FileSource& files,
                                const Cancelled& cancelled) {
  Response all;
  bool is_first = true;
  const auto gather = [&](Response& response) {
    // A swap spares the usual single message a copy.
    std::exchange(is_first, false) ? all.Swap(&response) : all.MergeFrom(response);
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(engine.Run(job, files, gather, cancelled));
  return all;
}

// The same, for a job of one frame or one pair. It is handed to the pool once, whole.
template <typename Response, typename Job>
absl::StatusOr<Response> GatherOne(Engine& engine, const Job& job, const FileSource& files,
                                   const Cancelled& cancelled) {
  return TaskGroup(engine.pool(), cancelled).Run([&] {
    return Gather<Response>(engine, job, files, nullptr);
  });
}

absl::StatusOr<pb::ReadSceneResponse> ReadAndCompile(Engine& engine,
                                                     const pb::ReadSceneRequest& request,
                                                     const FileSource& files) {
  pb::Job job;
  // The scene's own file is left out, as it will be from the jobs that follow.
  for (const pb::File& file : request.files()) {
    if (file.name() != request.name()) *job.add_files() = file;
  }
  std::optional<MessageFile> source;
  AbsentFiles absent;
  if (request.name().empty()) {
    job.mutable_scene()->mutable_world();
  } else {
    ASSIGN_OR_RETURN(const FileReader read, OpenByName(request.files(), files));
    ASSIGN_OR_RETURN(
        source, ReadScene(request.name(), read, *job.mutable_scene(), limits::kSceneTextBytes));
    if (!source) *job.mutable_files() = request.files();
    if (request.list_absent()) {
      std::set<std::string> given;
      for (const pb::File& file : request.files()) given.insert(file.name());
      absent = AbsentFiles::Of(job.scene(), given, read);
    }
  }
  if (request.has_canvas()) *job.mutable_scene()->mutable_canvas() = request.canvas();

  absl::StatusOr<pb::ReadSceneResponse> described =
      absent.missing.empty() ? engine.CompileScene(job, files) : pb::ReadSceneResponse();
  if (const std::optional<absl::Status> error = OutOf("scene", described.status())) {
    // The user wrote neither the scene around a map, nor a canvas that the request gave.
    if (request.has_canvas() && OutOf("canvas", *error)) return *error;
    return source ? source->Locate(*error) : OutOf("maps[0].file", *error).value_or(*error);
  }
  RETURN_IF_ERROR(described.status());
  described->mutable_absent()->Assign(absent.tried.begin(), absent.tried.end());
  described->mutable_missing()->Assign(absent.missing.begin(), absent.missing.end());
  if (!source) return described;
  for (const auto& [name, field] : ShownVariables(described->scene())) {
    pb::ReadSceneResponse::ShownVariable& variable = *described->add_variables();
    variable.set_name(name);
    variable.set_place(source->Place(field));
  }
  return described;
}

}  // namespace

absl::StatusOr<pb::RenderResponse> Answer(Engine& engine, const pb::RenderRequest& request,
                                          const FileSource& files, const Cancelled& cancelled) {
  pb::Job job = JobWithScene(request);
  *job.mutable_frames()->mutable_view() = request.view();
  *job.mutable_output() = request.output();
  auto all = GatherOne<pb::RenderSequenceResponse>(engine, job, files, cancelled);
  if (!all.ok()) return OutOf("frames", all.status()).value_or(all.status());
  pb::RenderResponse response;
  response.mutable_frame()->Swap(all->mutable_frames(0));
  response.mutable_warnings()->Swap(all->mutable_warnings());
  if (!request.has_offset()) return response;
  constexpr size_t kPartBytes = size_t{3} << 20;
  std::string& data = *response.mutable_frame()->mutable_data();
  response.set_size(std::ssize(data));
  RETURN_IF_ERROR(CheckRange("offset", request.offset(), 0, response.size()));
  data = data.substr(request.offset(), kPartBytes);
  return response;
}

absl::StatusOr<pb::CheckClaimsResponse> Answer(Engine& engine,
                                               const pb::CheckClaimsRequest& request,
                                               const FileSource& files,
                                               const Cancelled& cancelled) {
  pb::Job job = JobWithScene(request);
  *job.mutable_frames() = request.frames();
  *job.mutable_claims() = request.claims();
  job.set_counterexample_images(request.counterexample_images());
  ASSIGN_OR_RETURN(auto all, Gather<pb::RenderSequenceResponse>(engine, job, files, cancelled));
  pb::CheckClaimsResponse response;
  response.set_passed(std::ranges::all_of(all.claims(), &pb::ClaimResult::passed));
  response.mutable_claims()->Swap(all.mutable_claims());
  response.mutable_warnings()->Swap(all.mutable_warnings());
  return response;
}

pb::Job JobFor(const pb::MeasureTextRequest& request) {
  pb::Job job;
  pb::Scene& scene = *job.mutable_scene();
  Write(Size{1, 1}, scene.mutable_canvas());
  scene.add_layers()->set_name("paper");
  *scene.mutable_fonts() = request.fonts();
  *job.mutable_files() = request.files();
  *job.mutable_frames()->mutable_view()->add_text() = request.text();
  job.mutable_output()->set_format(pb::Output::NONE);
  job.mutable_output()->add_texts(std::string(kViewTextLayer));
  return job;
}

absl::StatusOr<pb::MeasureTextResponse> Answer(Engine& engine,
                                               const pb::MeasureTextRequest& request,
                                               const FileSource& files,
                                               const Cancelled& cancelled) {
  auto all = GatherOne<pb::RenderSequenceResponse>(engine, JobFor(request), files, cancelled);
  if (!all.ok()) {
    if (const auto in_text = OutOf("frames.view.text[0]", all.status()))
      return In("text", *in_text);
    return OutOf("scene", all.status()).value_or(all.status());
  }
  pb::MeasureTextResponse response;
  *response.mutable_metrics() = all->frames(0).texts(0);
  response.mutable_warnings()->Swap(all->mutable_warnings());
  return response;
}

absl::StatusOr<pb::ReadSceneResponse> Answer(Engine& engine, const pb::ReadSceneRequest& request,
                                             const FileSource& files, const Cancelled& cancelled) {
  return TaskGroup(engine.pool(), cancelled).Run([&] {
    return ReadAndCompile(engine, request, files);
  });
}

absl::StatusOr<pb::DiffResponse> Answer(Engine& engine, const pb::DiffRequest& request,
                                        const FileSource& files, const Cancelled& cancelled) {
  if (!IsGiven(request.before())) return InvalidField("before", "a file is needed");
  if (!IsGiven(request.after())) return InvalidField("after", "a file is needed");
  pb::DiffJob job;
  pb::DiffJob::Pair& pair = *job.add_pairs();
  *pair.mutable_before() = request.before();
  *pair.mutable_after() = request.after();
  if (request.before().name().empty()) pair.mutable_before()->set_name("before");
  if (request.after().name().empty()) pair.mutable_after()->set_name("after");
  *job.mutable_options() = request.options();
  ASSIGN_OR_RETURN(auto all, GatherOne<pb::DiffManyResponse>(engine, job, files, cancelled));
  pb::Comparison& comparison = *all.mutable_comparisons(0);
  if (comparison.verdict() == pb::UNREADABLE) return Invalid(comparison.error());
  pb::DiffResponse response;
  response.set_verdict(comparison.verdict());
  response.mutable_difference()->Swap(comparison.mutable_difference());
  return response;
}

}  // namespace frameproof
