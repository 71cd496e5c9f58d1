#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

// Each command, and its flags as they were typed.
namespace frameproof {

enum class Exit : uint8_t { kHolds = 0, kDiffers = 1, kError = 2 };

// An error is printed, and exits with kError.
using Outcome = absl::StatusOr<Exit>;

// A daemon, and how to reach it.
struct ServerFlags {
  std::string address;
  std::string token_file;
  std::string tls_ca;
  bool tls = false;
  bool plaintext = false;
};

struct CommonFlags {
  ServerFlags server;
  bool json = false;
};

struct PublishFlags {
  bool publish = false;
  // The daemon that keeps the history, if it isn't `server`.
  std::string history;
  std::string branch;
  std::string commit;
};

struct SceneFlags : CommonFlags {
  std::string scene;
  uint32_t seed = 0;
  int32_t tick = 0;
  std::vector<std::string> variables;
  std::vector<std::string> texts;
  std::string target;
  std::string size;
  std::string cells;
  std::vector<std::string> shrubs;
  std::vector<std::string> walkers;
  std::vector<std::string> stamps;
  std::string output;
  int32_t scale = 1;
  bool watch = false;
};

struct RenderFlags : SceneFlags {
  std::string camera;
  std::vector<std::string> pixels;
  bool phases = false;
};
Outcome RunRender(const RenderFlags& flags);

struct PanFlags : SceneFlags {
  std::string from;
  std::string to;
  uint32_t step = 1;
  std::string script;
  bool from_stdin = false;
  int32_t ticks_per_frame = 0;
  std::string contact_sheet;
  int32_t columns = 0;
  int32_t delay = 33;
  bool incremental = false;
  std::vector<std::string> may_cover;
  bool quiet = false;
};
Outcome RunPan(const PanFlags& flags);

// A font's file, or a built-in one's name, and how to read it.
struct FontFlags {
  std::string font;
  std::string cell;
  std::optional<int32_t> first;
  std::string key;
  int32_t size = 0;
  std::string image;
  bool proportional = false;
  bool inked_space = false;
};

struct TextFlags : CommonFlags, FontFlags {
  std::string text;
  std::vector<std::string> fallbacks;
  std::string color;
  std::string shadow;
  std::string outline;
  std::string background;
  int32_t padding = 0;
  bool own_colors = false;
  std::string tint;
  int32_t width = 0;
  int32_t height = 0;
  std::string align = "left";
  std::string vertical_align = "top";
  bool wrap = false;
  std::optional<int32_t> tab_size;
  int32_t tracking = 0;
  int32_t line_spacing = 0;
  int32_t scale = 1;
  int32_t wave = 0;
  int32_t tick = 0;
  std::string at;
  std::string target;
  bool measure = false;
  std::string output;
};
Outcome RunText(const TextFlags& flags);

struct FontCommandFlags : FontFlags {
  std::string output;
  std::string range;
  std::string nes;
  bool json = false;
};
Outcome RunFontCompile(const FontCommandFlags& flags);
Outcome RunFontInfo(const FontCommandFlags& flags);
Outcome RunFontExport(const FontCommandFlags& flags);

struct DiffFlags : CommonFlags {
  std::string golden;
  std::string actual;
  std::optional<int32_t> max_pixels;
  std::optional<int32_t> max_channel;
  std::vector<std::string> ignore;
  std::vector<std::string> regions;
  std::string output;
  std::string out;
};
Outcome RunDiff(const DiffFlags& flags);

Outcome RunHash(const std::vector<std::string>& files);

struct ConvertFlags {
  std::string input;
  std::string output;
  bool simulator = false;
  int32_t scale = 1;
  int32_t border = 0;
  std::string crop;
};
Outcome RunConvert(const ConvertFlags& flags);

struct SuiteFlags : CommonFlags {
  std::vector<std::string> suites;
  std::vector<std::string> filters;
  int jobs = 0;
};

struct CheckFlags : SuiteFlags, PublishFlags {
  std::string out;
  std::string shard;
  std::optional<int64_t> frame;
};
Outcome RunCheck(const CheckFlags& flags);

struct ApproveFlags : SuiteFlags {
  std::string from;
  std::string expect;
  int32_t run = 0;
  bool prune = false;
  bool dry_run = false;
};
Outcome RunApprove(const ApproveFlags& flags);

struct MergeFlags : CommonFlags, PublishFlags {
  std::vector<std::string> folders;
  std::string out;
};
Outcome RunMerge(const MergeFlags& flags);

struct RunsFlags : CommonFlags {
  std::string branch;
  std::string commit;
  std::string state;
  int32_t count = 20;
};
Outcome RunRuns(const RunsFlags& flags);

struct FetchFlags : CommonFlags {
  std::string frame;
  int32_t run = 0;
  std::string suite;
  bool golden = false;
  std::string output;
};
Outcome RunFetch(const FetchFlags& flags);

Outcome RunHealth(const CommonFlags& flags);

Outcome RunInit(const std::string& folder);

}  // namespace frameproof
