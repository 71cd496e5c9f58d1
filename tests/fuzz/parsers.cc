// A target for each of our parsers. What one accepts is drawn too, since that is where a wrong
// size or index would do its harm.

#include <sstream>

#include "absl/strings/str_replace.h"
#include "clients/cli/flags/flag_values.h"
#include "clients/cli/flags/view_lines.h"
#include "clients/games/answers.h"
#include "google/protobuf/text_format.h"
#include "renderer/base/words.h"
#include "renderer/formats/fonts/opentype.h"
#include "renderer/formats/frame_file.h"
#include "renderer/formats/png/png_writer.h"
#include "server/checks/compare/digest.h"
#include "server/engine/jobs/engine.h"
#include "server/messages/scene_file.h"
#include "server/wire/address.h"
#include "server/wire/tokens.h"
#include "tests/fuzz/targets.h"

namespace frameproof::fuzz {
namespace {

void Require(bool holds) {
  if (!holds) std::abort();
}

Bytes Shared(const std::string& bytes) { return std::make_shared<const std::string>(bytes); }

// Every file is the input, but for PNGs.
absl::Status RunJob(const pb::Job& job, const std::string& input) {
  static Engine& engine = *new Engine({.threads = 1, .scene_cache_bytes = 0});
  OpenFiles open = [&](const pb::File& file) {
    return Shared(file.name().ends_with(".png") ? SmallPng() : input);
  };
  const FileSource files = [&](std::span<const pb::File* const> /*files*/) { return open; };
  return TaskGroup(engine.pool(), Impatience()).Run([&] {
    return engine.Run(job, files,
                      [](pb::RenderSequenceResponse& /*unused*/) { return absl::OkStatus(); });
  });
}

pb::Job JobOf(const std::string& text) {
  pb::Job job;
  Require(google::protobuf::TextFormat::ParseFromString(text, &job));
  if (job.claims().empty()) job.mutable_output()->set_format(pb::Output::NONE);
  job.mutable_frames()->add_targets(pb::COLOR);
  job.mutable_frames()->add_targets(pb::ONE_BIT);
  if (!job.scene().has_canvas()) Write(Size{40, 24}, job.mutable_scene()->mutable_canvas());
  return job;
}

Target AsFile(const std::string& job) {
  return [job = JobOf(job)](const std::string& input) { RunJob(job, input).IgnoreError(); };
}

Target AsFont() {
  return AsFile(R"(scene {
    fonts { name: "f" file: "f.fnt" }
    layers { name: "l" ops { text { text: "AV A\tB\né" font: "f" outline: "#000000" } } } })");
}

Target AsMap(absl::string_view name) {
  return AsFile(absl::StrReplaceAll(R"(
    scene { maps { name: "m" file: "$" } layers { map: "m" } } frames { view { tick: 7 } })",
                                    {{"$", name}}));
}

Target AsTable(absl::string_view name) {
  return AsFile(absl::StrReplaceAll(R"(
    scene { variables { key: "v" } layers { name: "l" ops { text { text: "{v}" wrap: true width: 30 } } } }
    claims { text_fits { layers: "l" table: "$" variable: "v" } })",
                                    {{"$", name}}));
}

Target AsScene(const std::string& name) {
  return [name](const std::string& input) {
    pb::Job job = JobOf("");
    const auto file = ReadScene(
        name, [&](const std::string& /*name*/) { return Shared(input); }, *job.mutable_scene());
    if (!file.ok() || !*file) return;
    Write(Size{40, 24}, job.mutable_scene()->mutable_canvas());
    const absl::Status status = RunJob(job, "");
    (*file)->Place(status.message().substr(std::min<size_t>(6, status.message().size())));
  };
}

Target AsFrame(const std::string& name) {
  return [name](const std::string& input) {
    Image image;
    if (ReadFrame(name, input, Fidelity::kExact, image).ok() && image.size().area() <= 1 << 16)
      Digest(image);
  };
}

// The fast path must give what libpng does, and writing must lose nothing.
void CheckPng(const std::string& file) {
  const absl::StatusOr<PngChunks> chunks = ReadPngChunks(file);
  if (chunks.ok() && chunks->size.area() > 1 << 16) return;
  Image ours;
  Image theirs;
  const bool read = ReadFrame("", file, Fidelity::kExact, ours).ok();
  if (!chunks.ok()) return;
  Require(read == ReadPngWithLibpng(file, Fidelity::kExact, theirs).ok());
  if (!read) return;
  Require(Digest(ours) == Digest(theirs));
  Require(ReadPngWithLibpng(WritePng(ours, Effort::kFastest), Fidelity::kExact, theirs).ok());
  Require(Digest(ours) == Digest(theirs));
}

// Random bytes never get past a checksum or through inflate, so those are supplied: each chunk is a
// type, a byte of length and its content, and the content of IDAT is compressed here.
void PngFromParts(absl::string_view parts) {
  std::string file(kPngSignature);
  while (parts.size() >= 5) {
    const absl::string_view type = parts.substr(0, 4);
    std::string content(parts.substr(5, static_cast<uint8_t>(parts[4])));
    parts.remove_prefix(5 + content.size());
    if (type == "IDAT") {
      const std::string rows = std::exchange(content, "");
      AppendDeflatedQuickly({reinterpret_cast<const uint8_t*>(rows.data()), rows.size()}, content);
    }
    AppendPngChunk(type, content, file);
  }
  CheckPng(file);
}

void ReadOpenTypeTables(const std::string& input) {
  constexpr std::array<uint32_t, 6> kGlyphs = {0, 1, 2, 3, 40, 65535};
  CheckTablesAreWhole(input).IgnoreError();
  ReadGposKerning(input, kGlyphs, [](int16_t units) { return units; }).IgnoreError();
}

// Everything that is typed on a command line, or into it.
void ReadTypedText(const std::string& input) {
  pb::Text text;
  pb::Rect rect;
  pb::Size size;
  ParseFlag("", input, &text).IgnoreError();
  ParseFlag("", input, &rect).IgnoreError();
  ParseFlag("", input, &size).IgnoreError();
  ParseTokens("", input).IgnoreError();
  IsLoopback(HostOf(input));
  std::istringstream lines(input);
  pb::Job job = JobOf(
      R"(scene { variables { key: "v" } layers { name: "l" ops { text { text: "{v:^9}" } } } })");
  if (!ViewLines(lines, 0, 1).Read(true, *job.mutable_frames()->mutable_script()).ok()) {
    job.mutable_frames()->clear_script();
    job.mutable_scene()->mutable_layers(0)->mutable_ops(0)->mutable_text()->set_text(
        Printable(input));
  }
  RunJob(job, "").IgnoreError();
}

// All that a game sends, from its greeting on.
void ReadGameAnswers(const std::string& input) {
  absl::string_view rest = input;
  AnswerReader reader([&](char* buffer, size_t size) -> absl::StatusOr<size_t> {
    if (rest.empty()) return absl::OutOfRangeError("the end");
    const size_t count = rest.copy(buffer, std::min(size, rest.size() % 61 + 1));
    rest.remove_prefix(count);
    return count;
  });
  if (!reader.ReadGreeting("key").ok()) return;
  for (Image image; reader.ReadPicture(false, image).ok();) Digest(image);
}

}  // namespace

std::map<std::string, Target> ParserTargets() {
  return {
      {"ascii-art", AsFont()},
      {"aseprite", AsFile(R"(scene { sheets { name: "s" file: "s.json" } layers { name: "l"
         ops { blit { sheet: "s" flip_x: true } } ops { blit { sheet: "s" animation { tag: "t" } } } } }
         frames { view { tick: 9 } })")},
      {"atlas", AsFile(R"(scene { sheets { name: "s" file: "s.atlas" }
         layers { name: "l" ops { blit { sheet: "s" animation {} } } } } frames { view { tick: 1 } })")},
      {"bdf", AsFont()},
      {"bmp", AsFrame("f.bmp")},
      {"netpbm", AsFrame("f.pnm")},
      {"qoi", AsFrame("f.qoi")},
      {"tga", AsFrame("f.tga")},
      {"table-po", AsTable("t.po")},
      {"table-strings", AsTable("t.strings")},
      {"bmfont", AsFont()},
      {"game", ReadGameAnswers},
      {"opentype", ReadOpenTypeTables},
      {"palette", AsFile(R"(scene { layers { name: "l" } } claims { palette { file: "p.gpl" } })")},
      {"playdate-font", AsFont()},
      {"png", [](const std::string& input) { CheckPng(input), PngFromParts(input); }},
      {"psf", AsFont()},
      {"scene-json", AsScene("scene.json")},
      {"scene-text", AsScene("scene.txtpb")},
      {"table-csv", AsTable("t.csv")},
      {"table-json", AsTable("t.json")},
      {"tiled-json", AsMap("m.tmj")},
      {"tiled-xml", AsMap("m.tmx")},
      {"typed-text", ReadTypedText},
      {"unifont", AsFont()},
  };
}

}  // namespace frameproof::fuzz
