// Give every thread a number to square.
// Lesson: chapters/01-first-kernel#one-function-many-threads
//
// Welcome! Leave ./workbook running, edit this file at a TODO, and save. Each save is checked, and
// the verdict tells you what is still wrong. Repeat until it says PASSED.

namespace exercise {

// Every thread runs this same function, and each fills one element: thread 5 sets squares[5] to 25.
__global__ void square_own_number(int* squares) {
  const int i = threadIdx.x;
  // TODO 1: store i times i in this thread's element. Then save, and see what changes.
}

// `squares` is `count` ints, already on the device. `count` is between 1 and 1,024.
// The caller waits for the kernel and checks for errors.
void fill_squares(int* squares, int count) {
  // TODO 2: this starts one block of one thread. Start one thread for each element, with no loop.
  square_own_number<<<1, 1>>>(squares);
}

}  // namespace exercise
