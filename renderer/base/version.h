#pragma once

namespace frameproof {

inline constexpr char kVersion[] = "0.1.0";

}  // namespace frameproof
