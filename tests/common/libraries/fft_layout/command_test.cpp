#include <fft_layout/drawing.hpp>
#include <fft_layout/review.hpp>
#include <sys/files.hpp>
#include <sys/process.hpp>

#include "random_layouts.hpp"
#include "says.hpp"

namespace {

sys::Outcome explore(const std::string& arguments) {
  std::vector<std::string> words = sys::split(arguments, ' ');
  words.insert(words.begin(), LAYOUT_PROGRAM);
  return sys::run(sys::Command(words));
}

}  // namespace

TEST_CASE("the command in a drawing draws it again, and its status is the verdict") {
  const sys::TempDir folder;
  const std::string file = folder.path() / "new" / "drawn.svg";
  for (unsigned seed = 0; seed < 36; ++seed) {
    const fft_layout::Layout layout = RandomLayouts::disturbed(seed);
    fft_layout::View view;
    if (seed % 5 == 0) view = {fft_layout::Side::output, 5, 9, 0};
    const std::string command = fft_layout::command_line(layout, view);
    INFO(command);
    const sys::Outcome outcome = explore(command.substr(command.find("--")) + " --svg " + file);
    CHECK(outcome.output == fft_layout::draw_text(layout, view));
    CHECK(outcome.code == (fft_layout::review(layout).problems.empty() ? 0 : 1));
    CHECK(sys::read_file(file) == fft_layout::draw_svg(layout, view));
  }
}

TEST_CASE("what is left out is packed") {
  const sys::Outcome outcome = explore("--n {4,6} --inembed 1,10 --type cufft_r2c --batch 2");
  CHECK(outcome.code == 0);
  check_says(outcome.output, "note: onembed is taken as packed");
  check_says(outcome.output, "inembed = {1, 10}, istride = 1, idist = 40");
  check_says(outcome.output, "onembed = {4, 4}, ostride = 1, odist = 16");
  check_says(explore("--n 4 --inembed 4 --onembed NULL").output, "both be given, or both be NULL");
}

TEST_CASE("the rank may be given, as it is in code") {
  const sys::Outcome outcome = explore("--rank 2 --n 3,4");
  CHECK(outcome.code == 0);
  CHECK(outcome.output == explore("--n 3,4").output);
}

TEST_CASE("wrong usage is status 2, with the reason") {
  for (const auto& [arguments, reason] : std::vector<std::pair<std::string, std::string>>{
           {"--batch 3", "--n is required"},
           {"--rank 2 --n 7", "must be the length of n, which is 1"},
           {"--n 7x7", "'7x7' is not a whole number"},
           {"--n 7,", "'' is not a whole number"},
           {"--n 99999999999999999999", "does not fit in 64 bits"},
           {"--n 4000000000,4000000000,4000000000", "more than 10^15"},
           {"--n 7,7 --inembed 640", "inembed must have as many numbers as n"},
           {"--n 7 --type R2R", "is none of C2C"},
           {"--n 7 --only both", "--only"},
           {"--n 7 --iwidth 0", "--iwidth is 0"},
           {"--n 7 --batch 3 --focus 3", "must be from 0 to 2"}}) {
    const sys::Outcome outcome = explore(arguments);
    CHECK(outcome.code == 2);
    check_says(outcome.output, reason);
  }
}
