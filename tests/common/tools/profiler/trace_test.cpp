#include "support.hpp"

namespace {

std::string traced(const Book& book, const Words& arguments) {
  Words words = {"trace"};
  words.insert(words.end(), arguments.begin(), arguments.end());
  const Result result = book.run(words);
  INFO(result.err);
  REQUIRE(result.status == 0);
  return result.out;
}

std::size_t times_in(const std::string& text, const std::string& part) {
  return (text.size() - sys::replace_all(text, part, "").size()) / part.size();
}

}  // namespace

TEST_CASE("a trace repeats the failed check, and follows the writer of the first wrong pixel") {
  const Book book;
  book.write(
      invert_file,
      invert_with("dim3(4, 1), dim3(16, 2)",
                  "for (; x < width && y < height; y += 2) {\n"
                  "  dst[y * pitch + x] = 255 - src[y * pitch + x] + (x == 40 && y >= 21);\n}"));
  const Result check = book.run({"check", "fixture_invert", "--seed", "77"});
  CHECK_SAYS(check.out, "first wrong pixel: x=40 y=21");
  CHECK_SAYS(check.out, "./workbook trace fixture_invert");
  const std::string got = sys::between(check.out, ", got ", " ");
  const std::string progress = book.read(progress_file);

  const std::string out = traced(book, {"fixture_invert"});
  CHECK_SAYS(out, "seed 77");
  CHECK_SAYS(out, "Thread (8,1) of block (2,0) in launch 1, flip<<<4, (16,2)>>>.");
  CHECK_SAYS(out, "It wrote the first wrong pixel (x=40 y=21 channel 0).");
  // It is the eleventh of eighteen turns, and is kept while those around it are left out.
  CHECK_SAYS(out, "store  dst row 21, byte 40 = " + got + "\n            ^ the first wrong pixel");
  CHECK_SAYS(out, "... 8 turns of the loop left out ...");
  CHECK_SAYS(out, "... 6 turns of the loop left out ...");
  CHECK_SAYS(out, "load   src row 35, byte 40");
  CHECK_SAYS(out, "--all");
  CHECK_SAYS(out, "./workbook trace fixture_invert --seed 77 --trial 1 --block 2,0 --warp 0");
  CHECK(book.read(progress_file) == progress);
}

TEST_CASE("for a pixel that nobody wrote, a trace says whose it would have been") {
  const Book book;
  const std::string store = "dst[y * pitch + x] = 255 - src[y * pitch + x];";
  book.write(invert_file, invert_with("dim3(4, 5), dim3(16, 8)",
                                      "if (x >= width - 1 || y >= height) return;\n" + store));
  std::string out = traced(book, {"fixture_invert"});
  CHECK_SAYS(out, "Thread (12,0) of block (3,0)");
  CHECK_SAYS(out, "It should probably have written the first wrong pixel (x=60 y=0 channel 0)");
  CHECK_SAYS(out, "6  if (x >= width - 1 || y >= height) return;\n     8  }\n            leaves");

  book.write(invert_file, invert_with("dim3(3, 4), dim3(16, 8)", store));
  out = traced(book, {"fixture_invert"});
  CHECK_SAYS(out, "the thread at x=48, but the grid has only 48 threads along x");
}

TEST_CASE("a warp's trace has its lanes, addresses, values and barriers") {
  const BookWithPrograms book;
  const std::string out = traced(book, {"steps.cu", "--warp", "0", "--all"});
  CHECK_SILENT_ON(out, "running");  // the program's own output goes to standard error
  CHECK_SAYS(out, "pairs: a cudaMalloc allocation of 64 bytes");
  CHECK_SAYS(out, "0-7    if (threadIdx.x >= 6) return;");
  CHECK_SAYS(out, "0-5    atomicAdd(numbers, i);");
  CHECK_SAYS(out, "load   lanes 0-7: pairs byte 0 to byte 56, in steps of 8");
  CHECK_SAYS(out, "(floats 0.5 and 10)");
  CHECK_SAYS(out, "0 5 10 15 20 25 30 35\n");
  CHECK_SAYS(out, "lanes 0-7 wait for the block at a barrier");
  CHECK_SAYS(out, "load   lanes 0,2,4: halves byte 40 to byte 8, in steps of -16");
  CHECK_SAYS(out, "-25 -15 -5\n");
  CHECK_SAYS(out, "0 (add 1), 1 (add 1), 2 (add 1)");
  CHECK(times_in(out, "atomic lanes 0-5: numbers byte 0") == 100);
  CHECK_SAYS(out, "leave the kernel");
  CHECK_SILENT_ON(out, "left out");
}

TEST_CASE("a program's trace follows the thread of its first finding") {
  const BookWithPrograms book;
  std::string out = traced(book, {"steps.cu", "overrun"});
  CHECK_SAYS(out, "Thread 2 of block 2 in launch 2, overrun<<<3, 4>>>.");
  CHECK_SAYS(out, "store  numbers byte 40 (outside it) = 7\n            ^ ");
  CHECK_SAYS(out, "./workbook trace steps.cu --launch 2 --block 2 --warp 0 -- overrun");

  out = traced(book, {"steps.cu", "wild", "--kernel", "wild"});
  CHECK_SAYS(out, "load   address 0x0 (in no allocation)\n");
  CHECK_SAYS(out, "The launch stopped with cudaErrorIllegalAddress.");
}
