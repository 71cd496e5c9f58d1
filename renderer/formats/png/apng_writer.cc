#include "renderer/formats/png/apng_writer.h"

#include "renderer/formats/binary/bytes.h"
#include "renderer/formats/png/png_chunks.h"
#include "renderer/formats/png/png_writer.h"

namespace frameproof {

std::string ApngWriter::Add(const Image& frame) {
  const bool first = added_ == 0;
  std::string out;
  if (first) {
    // One header serves every frame, and the later frames' colours aren't known yet.
    out = StartPng(size_, 8, kPngRgba);
    std::string animation;
    AppendBigEndian(animation, frame_count_);
    AppendBigEndian(animation, 0);  // No limit on the number of plays.
    AppendPngChunk("acTL", animation, out);
  }

  std::string control;
  AppendBigEndian(control, sequence_++);
  for (const Coord value : {size_.width, size_.height, Coord{0}, Coord{0}}) {
    AppendBigEndian(control, value);
  }
  AppendBigEndian(control, uint32_t{delay_} << 16 | 1000);  // A fraction of a second.
  control.append(2, '\0');  // No disposal and no blending: each frame replaces the last.
  AppendPngChunk("fcTL", control, out);

  std::string data;
  if (!first) AppendBigEndian(data, sequence_++);
  AppendRgbaData(frame, Effort::kFastest, data);
  AppendPngChunk(first ? "IDAT" : "fdAT", data, out);
  if (++added_ == frame_count_) AppendPngChunk("IEND", "", out);
  return out;
}

}  // namespace frameproof
