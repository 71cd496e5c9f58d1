#pragma once

#include <freetype/freetype.h>
#include <freetype/ftsystem.h>

namespace frameproof {

// Gives FreeType its memory from `new`, where a program's limit counts it.
class FreeTypeMemory {
 public:
  FreeTypeMemory();
  FreeTypeMemory(const FreeTypeMemory&) = delete;
  FreeTypeMemory& operator=(const FreeTypeMemory&) = delete;

  FT_Memory get() { return &record_; }
  // Throws std::bad_alloc if any was refused. FreeType may have blamed the font for that, or gone
  // on without a part of it.
  void ThrowIfRefused() const;

 private:
  FT_MemoryRec_ record_;
  bool refused_ = false;
};

}  // namespace frameproof
