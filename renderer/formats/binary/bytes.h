#pragma once

#include <cstdint>
#include <string>

#include "absl/strings/string_view.h"

// Integers in files. Readers require the bytes to be there.
namespace frameproof {

inline const uint8_t* Unsigned(absl::string_view bytes) {
  return reinterpret_cast<const uint8_t*>(bytes.data());
}

inline uint32_t LittleEndian(absl::string_view bytes, size_t at, int size = 4) {
  uint32_t value = 0;
  for (int i = 0; i < size; ++i) value |= uint32_t{Unsigned(bytes)[at + i]} << (8 * i);
  return value;
}

inline uint32_t BigEndian(absl::string_view bytes, size_t at) {
  return __builtin_bswap32(LittleEndian(bytes, at));
}

inline void AppendLittleEndian(std::string& out, uint32_t value) {
  for (int i = 0; i < 4; ++i) out += static_cast<char>(value >> (8 * i));
}

inline void AppendBigEndian(std::string& out, uint32_t value) {
  AppendLittleEndian(out, __builtin_bswap32(value));
}

}  // namespace frameproof
