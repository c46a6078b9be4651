#include "support.hpp"

namespace {

void check_refused(const Book& book, const Words& arguments, const std::string& reason) {
  const Result result = book.run(arguments);
  INFO(sys::join(arguments, " "));
  CHECK(result.status == 2);
  CHECK(result.out.empty());
  CHECK_SAYS(result.err, reason);
}

}  // namespace

TEST_CASE("profile and trace refuse what they cannot do, and say why") {
  const BookWithPrograms book;
  const std::vector<std::pair<Words, std::string>> cases = {
      {{"profile", "nonsense"}, "there is no exercise or chapter 'nonsense'"},
      {{"trace", "missing.cu"}, "there is no file 'missing.cu'"},
      {{"profile", "fixture_add", "fixture_invert"}, "takes one exercise"},
      {{"profile", "steps.cu", "--seed", "3"}, "are for exercises"},
      {{"profile", "steps.cu", "--page", "steps.cu"}, "must end in .html"},
      {{"profile", "steps.cu", "--warp", "1"}, "'--warp' was not expected"},
      {{"trace", "steps.cu", "--thread", "1,"}, "give N, X,Y or X,Y,Z"},
      {{"trace", "steps.cu", "--block", "1 exit=1"}, "give N, X,Y or X,Y,Z"},
      {{"trace", "steps.cu", "--thread", "1", "--warp", "0"}, "excludes"},
      {{"trace", "steps.cu", "--thread", "0,1"}, "no thread 0,1 in a block of mixed<<<1, 8>>>"},
      {{"trace", "steps.cu", "--kernel", "blur"}, "launched no kernel 'blur', only mixed"},
      {{"trace", "steps.cu", "nothing"}, "there is nothing to trace"},
  };
  for (const auto& [arguments, reason] : cases) check_refused(book, arguments, reason);
  check_refused(Book("opencl_fixture", "opencl_book"), {"trace", "fixture_count"},
                "is an OpenCL exercise");
  check_refused(Book("gpu_fixture", "gpu_book"), {"profile", "fixture_version"}, "needs a GPU");
}

TEST_CASE("code that does not compile gets the compiler's message") {
  const Book book;
  book.write(add_file, add_with("return c;"));
  const Result result = book.run({"profile", "fixture_add", "--json"});
  CHECK(result.status == 1);
  CHECK(result.out.empty());
  CHECK_SAYS(result.err, "fixture_add.cu:5");
}
