// Undo a forward transform exactly.
// Lesson: chapters/12-fft-1d#the-way-back
//
// Use one execution of cufftExecC2C, and keep the data on the device. Wait for all the work
// before you return, for the plan must outlive it.
//
// The threads must share the work. None may take a whole row, a whole column or its whole block's
// part, and a large input must keep at least 400 of them busy, in more than one block.
#include <cufft.h>

#include <dmem/cuda_check.hpp>
#include <dmem/cufft_check.hpp>
#include <plan_owner.hpp>

namespace exercise {

// TODO: a kernel for the step that cuFFT leaves out.

// `bins` holds the spectra of `batch` signals of n points each, one after another, as a forward
// transform left them. Writes those signals to `samples`, and leaves `bins` as it was.
void restore_signals(cufftComplex* bins, cufftComplex* samples, int n, int batch) {
  // TODO: plan, execute, and launch your kernel.
}

}  // namespace exercise
