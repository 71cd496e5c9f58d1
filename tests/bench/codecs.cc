#include <png.h>
#include <spng.h>

#include <vector>

#include "absl/strings/str_format.h"
#include "renderer/formats/png/png_reader.h"
#include "renderer/formats/png/png_writer.h"
#include "renderer/pixels/geometry_words.h"
#include "tests/bench/harness.h"
#include "tests/bench/scenes.h"

namespace frameproof::bench {
namespace {

constexpr Size kSizes[] = {{256, 144}, {400, 240}, {1920, 1080}};

struct LibpngSetting {
  int depth = 8;
  int filter = PNG_FILTER_NONE;
};

// At level 1, the lowest that compresses. True colours are written without alpha.
std::string WriteWithLibpng(const Image& image, LibpngSetting setting) {
  const bool indexed = image.format() == Image::Format::kIndexed;
  std::string file;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  png_set_write_fn(
      png, &file,
      [](png_structp to, png_bytep data, size_t size) {
        static_cast<std::string*>(png_get_io_ptr(to))->append(reinterpret_cast<char*>(data), size);
      },
      nullptr);
  png_set_IHDR(png, info, image.size().width, image.size().height, setting.depth,
               indexed ? PNG_COLOR_TYPE_PALETTE : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  std::vector<png_color> palette;
  for (const Color color : image.palette().colors()) {
    palette.push_back({static_cast<png_byte>(Red(color)), static_cast<png_byte>(Green(color)),
                       static_cast<png_byte>(Blue(color))});
  }
  if (indexed) png_set_PLTE(png, info, palette.data(), palette.size());
  png_set_filter(png, 0, setting.filter);
  png_set_compression_level(png, 1);
  png_set_check_for_invalid_index(png, 0);
  png_write_info(png, info);
  if (indexed) {
    png_set_packing(png);
  } else {
    png_set_bgr(png);
    png_set_filler(png, 0, PNG_FILLER_AFTER);
  }
  for (Coord y = 0; y < image.size().height; ++y) {
    png_write_row(png, indexed ? image.indices().Row(y)
                               : reinterpret_cast<png_const_bytep>(image.colors().Row(y)));
  }
  png_write_end(png, nullptr);
  png_destroy_write_struct(&png, &info);
  return file;
}

// libpng takes whichever of the settings is fastest. `most` limits our bytes, as a note.
void RaceEncoding(const std::string& work, const std::vector<Image>& frames,
                  std::initializer_list<LibpngSetting> settings, absl::string_view most) {
  const auto libpng_with = [&](LibpngSetting setting) -> Work {
    return [&frames, setting](int frame) { WriteWithLibpng(frames[frame], setting); };
  };
  const LibpngSetting fastest =
      std::ranges::min(settings, {}, [&](LibpngSetting tried) { return Time(libpng_with(tried)); });
  double our_bytes = 0;
  double their_bytes = 0;
  for (const Image& frame : frames) {
    const std::string ours = WritePng(frame, Effort::kFastest);
    const std::string theirs = WriteWithLibpng(frame, fastest);
    for (const std::string* file : {&ours, &theirs}) {
      Image back;
      Require(ReadPngWithLibpng(*file, Fidelity::kExact, back).ok(), "libpng reads both files");
      RequireEqual(frame, back);
    }
    our_bytes += ours.size();
    their_bytes += theirs.size();
  }
  Race(
      work + Spelled(frames[0].size()), "libpng",
      [&](int frame) { WritePng(frames[frame], Effort::kFastest); }, libpng_with(fastest),
      absl::StrFormat("%.2fx its bytes%s", our_bytes / their_bytes, most));
}

// With every checksum checked, as we do.
void ReadWithSpng(const std::string& file, spng_format format, std::vector<uint8_t>& out) {
  spng_ctx* context = spng_ctx_new(0);
  spng_set_png_buffer(context, file.data(), file.size());
  Require(spng_decode_image(context, out.data(), out.size(), format, 0) == 0, "libspng reads it");
  spng_ctx_free(context);
}

}  // namespace

void RacePngEncoding() {
  for (const Size size : kSizes) {
    RaceEncoding("PNG encode, 16 colours, ", ValleyFrames(size), {{.depth = 4}, {.depth = 8}},
                 " (at most 1.2x)");
  }
}

void RaceTruecolorEncoding() {
  RaceEncoding("PNG encode, true colour, ", TownFrames({400, 240}),
               {{.filter = PNG_FILTER_NONE}, {.filter = PNG_FILTER_SUB}, {.filter = PNG_FILTER_UP}},
               "");
}

// Each decodes to pixels that can be compared as they are: we to a byte each and a palette, and
// libspng to RGBA. The note gives the ratio if libspng stops at the file's packed samples.
void RacePngDecoding() {
  for (const Size size : kSizes) {
    std::vector<std::string> files;
    Image ours;
    Image theirs;
    std::vector<uint8_t> samples(4 * size.area());
    for (const Image& frame : ValleyFrames(size)) {
      files.push_back(WritePng(frame, Effort::kFastest));
      Require(ReadPng(files.back(), Fidelity::kExact, ours).ok(), "we read it");
      ReadWithSpng(files.back(), SPNG_FMT_RGBA8, samples);
      PlainKernels().from_samples(theirs.MakeColor(size).Row(0), samples.data(), size.area(), true);
      RequireEqual(ours, theirs);
    }
    const Work read = [&](int frame) {
      ReadPng(files[frame], Fidelity::kExact, ours).IgnoreError();
    };
    const double packed =
        Time([&](int frame) { ReadWithSpng(files[frame], SPNG_FMT_PNG, samples); });
    Race(
        "PNG decode, 16 colours, " + Spelled(size), "libspng", read,
        [&](int frame) { ReadWithSpng(files[frame], SPNG_FMT_RGBA8, samples); },
        absl::StrFormat("%.1fx if it leaves the samples packed", packed / Time(read)));
  }
}

}  // namespace frameproof::bench
