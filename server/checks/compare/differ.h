#pragma once

#include "renderer/pixels/image.h"

namespace frameproof {

// Finds the pixels whose values differ, whatever the images' formats. It keeps working memory.
// Results are the size of `area`, and last until the next call.
class Differ {
 public:
  // Where a(p + shift) differs from b(p), for each p in `area`, which must be inside both.
  Bitmap& Compare(const Image& a, const Image& b, const Rect& area, Point shift = {});
  // Requires equal sizes.
  Bitmap& Compare(const Image& a, const Image& b) { return Compare(a, b, b.bounds()); }

  // Where the image is not `ground`, which is black or white, or for an indexed one clear.
  Bitmap& Unlike(const Image& image, Color ground, const Rect& area);

 private:
  bool CompareIndices(const Image& a, Point in_a, const Image& b, const Rect& area);

  Bitmap mask_;
  Buffer<Index> indices_;
  Buffer<Color> a_row_;
  Buffer<Color> b_row_;
};

}  // namespace frameproof
