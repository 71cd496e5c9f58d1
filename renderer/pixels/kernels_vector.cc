// The kernels, written once for every instruction set. Highway includes this file once for each.

#include <array>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "renderer/pixels/kernels.h"

// With these, Highway's x86 targets are the psABI's levels, which the compiler can test for.
#define HWY_DISABLE_PCLMUL_AES
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "renderer/pixels/kernels_vector.cc"
#include "hwy/foreach_target.h"
#include "hwy/highway.h"

#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
HWY_BEFORE_NAMESPACE();
namespace frameproof::HWY_NAMESPACE {
namespace {

// Each uses those before it.
// clang-format off
#include "renderer/pixels/vector/basics-inl.h"
#include "renderer/pixels/vector/pixels-inl.h"
#include "renderer/pixels/vector/colors-inl.h"
#include "renderer/pixels/vector/indices-inl.h"
#include "renderer/pixels/vector/samples-inl.h"
#include "renderer/pixels/vector/png_filters-inl.h"
#include "renderer/pixels/vector/bits-inl.h"
// clang-format on

template <typename Pixel>
constexpr PixelKernels<Pixel> kPixelKernels = {Fill<Pixel>,      FillMasked<Pixel>, Copy<Pixel>,
                                               CopyTiles<Pixel>, CopyKeyed<Pixel>,  Mirror<Pixel>,
                                               Differ<Pixel>};

constexpr absl::string_view kName = HWY_TARGET == HWY_AVX3   ? "avx512"
                                    : HWY_TARGET == HWY_AVX2 ? "avx2"
                                    : HWY_TARGET == HWY_SSE4 ? "sse4"
                                                             : "neon";

constexpr Kernels kKernels = {kName,
                              kPixelKernels<Index>,
                              kPixelKernels<Color>,
                              Blend,
                              BlendOnOpaque,
                              OpacityOf,
                              Expand,
                              Tint,
                              SwapBytes,
                              LookUp,
                              Largest,
                              PackNibbles,
                              UnpackNibbles,
                              ReverseEachByte,
                              FromSamples,
                              ToSamples,
                              Unfilter,
                              Filter,
                              GreyLevels,
                              FillBits,
                              PaintBits,
                              CopyBits,
                              OrStrips,
                              PaintGlyphs,
                              CountBits,
                              PaintIndices};

}  // namespace
}  // namespace frameproof::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace frameproof {
namespace {

// Highway's own dispatch lives in its shared library, which takes 3 ms to load.
std::vector<const Kernels*> DetectKernels() {
  std::vector<const Kernels*> found;
#if HWY_ARCH_X86
  __builtin_cpu_init();
  if (__builtin_cpu_supports("x86-64-v4")) found.push_back(&N_AVX3::kKernels);
  if (__builtin_cpu_supports("x86-64-v3")) found.push_back(&N_AVX2::kKernels);
  if (__builtin_cpu_supports("x86-64-v2")) found.push_back(&N_SSE4::kKernels);
#elif HWY_ARCH_ARM_A64
  found.push_back(&HWY_STATIC_DISPATCH(kKernels));
#endif
  found.push_back(&PlainKernels());
  return found;
}

const Kernels* ChooseKernels() noexcept {
  const char* wanted = std::getenv("FRAMEPROOF_KERNELS");
  for (const Kernels* kernels : SupportedKernels()) {
    if (wanted != nullptr && kernels->name == wanted) return kernels;
  }
  return SupportedKernels().front();
}

}  // namespace

const Kernels* internal::active_kernels = ChooseKernels();

std::span<const Kernels* const> SupportedKernels() {
  static const std::vector<const Kernels*> kSupported = DetectKernels();
  return kSupported;
}

void UseKernels(const Kernels& kernels) { internal::active_kernels = &kernels; }

}  // namespace frameproof
#endif
