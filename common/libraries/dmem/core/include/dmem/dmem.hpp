// Everything in dmem. docs/dmem.md is its manual.
#pragma once

#include <dmem/cuda_check.hpp>
#include <dmem/d_data.hpp>
#include <dmem/d_image.hpp>
#include <dmem/d_mem.hpp>
#include <dmem/h_data.hpp>
#include <dmem/reorder.hpp>
#include <dmem/stopwatch.hpp>

// A handout has only the parts that its chapters need.
#if __has_include(<dmem/cufft_check.hpp>)
#include <dmem/cufft_check.hpp>
#endif
#if __has_include(<dmem/fft_plan.hpp>)
#include <dmem/fft_plan.hpp>
#include <dmem/spectrum.hpp>
#endif
#if __has_include(<dmem/filters.hpp>)
#include <dmem/filters.hpp>
#endif
#if __has_include(<dmem/histogram.hpp>)
#include <dmem/histogram.hpp>
#endif
#if __has_include(<dmem/pipeline.hpp>)
#include <dmem/pipeline.hpp>
#endif
#if __has_include(<dmem/transpose.hpp>)
#include <dmem/transpose.hpp>
#endif

// The operations. Exercises are compiled without them.
#if __has_include(<dmem/distance.hpp>)
#include <dmem/distance.hpp>
#endif
#if __has_include(<dmem/labels.hpp>)
#include <dmem/labels.hpp>
#endif
#if __has_include(<dmem/linear_filters.hpp>)
#include <dmem/linear_filters.hpp>
#endif
#if __has_include(<dmem/median.hpp>)
#include <dmem/median.hpp>
#endif
#if __has_include(<dmem/morphology.hpp>)
#include <dmem/morphology.hpp>
#endif
#if __has_include(<dmem/pointwise.hpp>)
#include <dmem/pointwise.hpp>
#endif
#if __has_include(<dmem/projection.hpp>)
#include <dmem/projection.hpp>
#endif
#if __has_include(<dmem/registration.hpp>)
#include <dmem/registration.hpp>
#endif
#if __has_include(<dmem/resampling.hpp>)
#include <dmem/resampling.hpp>
#endif
#if __has_include(<dmem/statistics.hpp>)
#include <dmem/statistics.hpp>
#endif
#if __has_include(<dmem/map_pixels.hpp>) && defined(__CUDACC__)
#include <dmem/map_pixels.hpp>
#endif
