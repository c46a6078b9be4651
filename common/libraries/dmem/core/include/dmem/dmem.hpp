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
