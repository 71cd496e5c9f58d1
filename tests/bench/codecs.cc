#include <png.h>

#include <vector>

#include "absl/strings/str_format.h"
#include "renderer/formats/png_reader.h"
#include "renderer/formats/png_writer.h"
#include "server/checks/differ.h"
#include "server/checks/words.h"
#include "tests/bench/harness.h"

namespace frameproof::bench {
namespace {

// A pan across a valley that fills the frame. They have 16 colours.
std::vector<Image> ValleyFrames(Size size) {
  pb::Scene scene;
  Write(size, scene.mutable_canvas());
  Write(Size{100, 60}, scene.mutable_world()->mutable_cells());
  Stage stage(scene);
  std::vector<Image> frames;
  for (int frame = 0; frame < kFrames; ++frame) {
    stage.Draw({.seed = 7, .tick = Coord{9} * frame, .camera = {Coord{13} * frame, frame}});
    frames.push_back(std::exchange(stage.image, {}));
  }
  return frames;
}

// libpng at its fastest: a palette, no filter, level 1.
std::string WriteWithLibpng(const Image& image, int depth) {
  std::string file;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  png_set_write_fn(
      png, &file,
      [](png_structp to, png_bytep data, size_t size) {
        static_cast<std::string*>(png_get_io_ptr(to))->append(reinterpret_cast<char*>(data), size);
      },
      nullptr);
  png_set_IHDR(png, info, image.size().width, image.size().height, depth, PNG_COLOR_TYPE_PALETTE,
               PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  std::vector<png_color> palette;
  for (const Color color : image.palette().colors()) {
    palette.push_back({static_cast<png_byte>(Red(color)), static_cast<png_byte>(Green(color)),
                       static_cast<png_byte>(Blue(color))});
  }
  png_set_PLTE(png, info, palette.data(), palette.size());
  png_set_filter(png, 0, PNG_FILTER_NONE);
  png_set_compression_level(png, 1);
  png_set_check_for_invalid_index(png, 0);
  png_write_info(png, info);
  png_set_packing(png);
  for (Coord y = 0; y < image.size().height; ++y) png_write_row(png, image.indices().Row(y));
  png_write_end(png, nullptr);
  png_destroy_write_struct(&png, &info);
  return file;
}

}  // namespace

void RacePngEncoding() {
  for (const Size size : {Size{256, 144}, Size{400, 240}, Size{1920, 1080}}) {
    const std::vector<Image> frames = ValleyFrames(size);
    const auto libpng_at = [&](int depth) -> Work {
      return [&frames, depth](int frame) { WriteWithLibpng(frames[frame], depth); };
    };
    const int depth = Time(libpng_at(4)) < Time(libpng_at(8)) ? 4 : 8;
    double our_bytes = 0;
    double their_bytes = 0;
    for (const Image& frame : frames) {
      const std::string png = WritePng(frame, Effort::kFastest);
      Image back;
      Require(ReadPngWithLibpng(png, Fidelity::kExact, back).ok() &&
                  Differ().Compare(frame, back).Count() == 0,
              "libpng reads back what we wrote");
      our_bytes += png.size();
      their_bytes += WriteWithLibpng(frame, depth).size();
    }
    Race(
        "PNG encode, 16 colours, " + Spelled(size), "libpng",
        [&](int frame) { WritePng(frames[frame], Effort::kFastest); }, libpng_at(depth),
        absl::StrFormat("%.2fx its bytes (at most 1.2x)", our_bytes / their_bytes));
  }
}

}  // namespace frameproof::bench
