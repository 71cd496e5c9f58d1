#include "clients/cli/output/pan_output.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"
#include "clients/cli/output/frame_format.h"
#include "clients/files/local_files.h"
#include "clients/files/output_set.h"
#include "renderer/formats/png/apng_writer.h"
#include "renderer/formats/png/png_reader.h"
#include "renderer/formats/png/png_writer.h"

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
    const std::string name = fs::path(path).filename();
    folder_ = named ? fs::path(path).parent_path() : fs::path(path);
    stem_ = named ? name.substr(0, name.rfind('.')) + "-" : "";
    extension_ = named ? name.substr(name.rfind('.')) : ".png";
  }

  pb::Output::Format format() const override { return format_; }
  absl::Status Add(const pb::Frame& frame) override {
    if (!files_) {
      ASSIGN_OR_RETURN(
          files_,
          OutputSet::Open(LocalDisk(), FilesRead(), folder_,
                          {.may_have = std::bind_front(&NumberedFiles::IsFrame, this),
                           .list = ".frameproof-" + stem_ + "frames" + extension_ + ".list"}));
    }
    return files_->Add(absl::StrFormat("%s%0*d%s", stem_, digits_, count_++, extension_),
                       frame.data());
  }
  absl::Status Pause() override { return files_ ? files_->Commit() : absl::OkStatus(); }

 private:
  bool IsFrame(const std::string& name) const {
    absl::string_view number = name;
    return absl::ConsumePrefix(&number, stem_) && absl::ConsumeSuffix(&number, extension_) &&
           !number.empty() && std::ranges::all_of(number, absl::ascii_isdigit);
  }

  int64_t count_ = 0;
  int digits_;
  pb::Output::Format format_;
  fs::path folder_;
  std::string stem_;
  std::string extension_;
  std::unique_ptr<OutputSet> files_;
};

// One file that grows with each frame.
class GrowingFile : public PanOutput {
 public:
  absl::Status Finish() override { return file_ ? file_->Commit() : absl::OkStatus(); }

 protected:
  explicit GrowingFile(std::string path) : path_(std::move(path)) {}

  absl::Status Append(const std::string& bytes) {
    if (!file_) {
      ASSIGN_OR_RETURN(file_, OpenOutput(path_));
    }
    return file_->Append(bytes);
  }

 private:
  std::string path_;
  std::unique_ptr<OutputFile> file_;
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
    return WriteOutput(path_, WritePng(indexed ? *indexed : sheet_, Effort::kFastest));
  }

 private:
  std::string path_;
  int64_t count_;
  int64_t columns_;
  Image image_;
  Image sheet_;
};

}  // namespace

bool PanOutput::NeedsCount(const PanDestination& to) {
  return !to.contact_sheet.empty() || HasExtension(to.path, ".apng");
}

std::unique_ptr<PanOutput> PanOutput::For(const PanDestination& to, int64_t count) {
  if (!to.contact_sheet.empty())
    return std::make_unique<ContactSheet>(to.contact_sheet, count, to.columns);
  if (to.path.empty()) return std::make_unique<Nowhere>();
  if (HasExtension(to.path, ".apng")) return std::make_unique<Animation>(to.path, count, to.delay);
  if (HasExtension(to.path, ".rows")) return std::make_unique<RowsFile>(to.path);
  return std::make_unique<NumberedFiles>(to.path, count);
}

}  // namespace frameproof
