#include "renderer/base/file_reader.h"

#include <algorithm>
#include <filesystem>

namespace frameproof {

std::string ResolveName(const std::string& referrer, std::string path) {
  std::ranges::replace(path, '\\', '/');
  return (std::filesystem::path(referrer).parent_path() / path).lexically_normal();
}

}  // namespace frameproof
