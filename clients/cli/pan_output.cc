#include "clients/cli/pan_output.h"

#include <fstream>

#include "absl/strings/str_format.h"
#include "clients/cli/files.h"
#include "clients/cli/scene_job.h"
#include "renderer/formats/apng_writer.h"
#include "renderer/formats/png_reader.h"
#include "renderer/formats/png_writer.h"

namespace frameproof {
namespace {

class Nowhere final : public PanOutput {
 public:
  pb::Output::Format format() const override { return pb::Output::NONE; }
  absl::Status Add(const pb::Frame& /*frame*/) override { return absl::OkStatus(); }
};

// "out" gives out/0000.png, and "out/f.bin" gives out/f-0000.bin.
class NumberedFiles final : public PanOutput {
 public:
  NumberedFiles(const std::string& path, int64_t count)
      : digits_(std::max(4, static_cast<int>(absl::StrCat(count - 1).size()))),
        format_(FormatFor(path).value_or(pb::Output::PNG)) {
    const bool named = FormatFor(path).ok();
    stem_ = named ? path.substr(0, path.rfind('.')) + "-" : (fs::path(path) / "").native();
    extension_ = named ? path.substr(path.rfind('.')) : ".png";
  }

  pb::Output::Format format() const override { return format_; }
  absl::Status Add(const pb::Frame& frame) override {
    return WriteFile(PathOf(count_++), frame.data());
  }

  // An earlier, longer pan's frames would pass for this one's.
  void Finish() override {
    for (std::error_code ignored; fs::remove(PathOf(count_), ignored);) ++count_;
  }

 private:
  std::string PathOf(int64_t index) const {
    return absl::StrFormat("%s%0*d%s", stem_, digits_, index, extension_);
  }

  int64_t count_ = 0;
  int digits_;
  pb::Output::Format format_;
  std::string stem_;
  std::string extension_;
};

// One file that grows with each frame.
class GrowingFile : public PanOutput {
 protected:
  explicit GrowingFile(std::string path) : path_(std::move(path)) {}

  absl::Status Append(const std::string& bytes) {
    if (!file_.is_open()) {
      RETURN_IF_ERROR(WriteFile(path_, ""));
      file_.open(path_, std::ios::binary);
    }
    return file_ << bytes << std::flush ? absl::OkStatus() : SystemError(path_);
  }

 private:
  std::string path_;
  std::ofstream file_;
};

// For each frame, a byte that counts its runs; for each run, a byte each for its first and last
// rows, and then those rows.
class RowsFile final : public GrowingFile {
 public:
  explicit RowsFile(const std::string& path) : GrowingFile(path) {}

  pb::Output::Format format() const override { return pb::Output::PLAYDATE_ROWS; }
  absl::Status Add(const pb::Frame& frame) override {
    std::string bytes(1, static_cast<char>(frame.rows_size()));
    size_t used = 0;
    for (const pb::RowRun& run : frame.rows()) {
      const size_t size = 52 * static_cast<size_t>(run.last() - run.first() + 1);
      bytes += {static_cast<char>(run.first()), static_cast<char>(run.last())};
      bytes.append(frame.data(), std::exchange(used, used + size), size);
    }
    return Append(bytes);
  }
};

class Animation final : public GrowingFile {
 public:
  Animation(const std::string& path, int64_t count, int32_t delay)
      : GrowingFile(path), count_(count), delay_(delay) {}

  pb::Output::Format format() const override { return pb::Output::PNG; }
  absl::Status Add(const pb::Frame& frame) override {
    RETURN_IF_ERROR(ReadPng(frame.data(), Fidelity::kExact, image_));
    if (!writer_) writer_.emplace(image_.size(), count_, delay_);
    return Append(writer_->Add(image_));
  }

 private:
  int64_t count_;
  uint16_t delay_;
  Image image_;
  std::optional<ApngWriter> writer_;
};

class ContactSheet final : public PanOutput {
 public:
  ContactSheet(std::string path, int64_t count, int64_t columns)
      : path_(std::move(path)), count_(count), columns_(columns) {
    while (columns == 0 && columns_ * columns_ < count) ++columns_;
    columns_ = std::min(columns_, count);
  }

  pb::Output::Format format() const override { return pb::Output::PNG; }
  absl::Status Add(const pb::Frame& frame) override {
    constexpr Coord kGap = 2;
    RETURN_IF_ERROR(ReadPng(frame.data(), Fidelity::kExact, image_));
    const Size cell{image_.size().width + kGap, image_.size().height + kGap};
    const Size size{columns_ * cell.width - kGap, CeilDiv(count_, columns_) * cell.height - kGap};
    RETURN_IF_ERROR(At("--sheet: it has too many frames", CheckImageSize(size.width, size.height)));
    Surface<Color>& pixels = sheet_.MakeColor(size);
    if (frame.index() == 0) std::fill_n(pixels.Row(0), size.area(), kClear);
    const Point at{frame.index() % columns_ * cell.width, frame.index() / columns_ * cell.height};
    ActiveKernels().colors.copy(pixels.From(at), ColorsOf(image_).From({}), image_.size());
    if (frame.index() + 1 < count_) return absl::OkStatus();
    const std::optional<Image> indexed = Indexed(sheet_);
    return WriteFile(path_, WritePng(indexed ? *indexed : sheet_, Effort::kFastest));
  }

 private:
  std::string path_;
  int64_t count_;
  int64_t columns_;
  Image image_;
  Image sheet_;
};

}  // namespace

bool PanOutput::NeedsCount(const PanFlags& flags) {
  return !flags.contact_sheet.empty() || HasExtension(flags.output, ".apng");
}

std::unique_ptr<PanOutput> PanOutput::For(const PanFlags& flags, int64_t count) {
  if (!flags.contact_sheet.empty())
    return std::make_unique<ContactSheet>(flags.contact_sheet, count, flags.columns);
  if (flags.output.empty()) return std::make_unique<Nowhere>();
  if (HasExtension(flags.output, ".apng"))
    return std::make_unique<Animation>(flags.output, count, flags.delay);
  if (HasExtension(flags.output, ".rows")) return std::make_unique<RowsFile>(flags.output);
  return std::make_unique<NumberedFiles>(flags.output, count);
}

}  // namespace frameproof
