#include <cstdlib>
#include <demo/demo.hpp>
#include <harness/catch.hpp>
#include <img/files.hpp>
#include <sys/files.hpp>

namespace {

void save_copy(const img::Image8& picture) { demo::save("copy", picture); }

int run_demo(std::vector<std::string> words, void (*work)(const img::Image8&) = save_copy) {
  words.insert(words.begin(), "demo");
  std::vector<char*> argv;
  argv.reserve(words.size());
  for (std::string& word : words) argv.push_back(word.data());
  return demo::run(static_cast<int>(argv.size()), argv.data(), img::Scene::fractal, work);
}

}  // namespace

TEST_CASE("a demo works on its scene, or on the picture that it is given") {
  const sys::TempDir scratch;
  const std::string out = scratch.path() / "new";
  CHECK(run_demo({out}) == 0);
  CHECK(img::read_rgb(out + "/copy.png") == img::sample_picture(img::Scene::fractal));

  const std::string mine = scratch.path() / "mine.png";
  img::write_png(mine, img::Image8(3, 2, 1, 40));
  CHECK(run_demo({out, mine}) == 0);
  CHECK(img::read_rgb(out + "/copy.png") == img::Image8(3, 2, 3, 40));
}

TEST_CASE("wrong usage is status 2, and a demo's own failure 1") {
  const sys::TempDir scratch;
  CHECK(run_demo({}) == 2);
  CHECK(run_demo({scratch.path(), scratch.path() / "absent.png"}) == 2);
  CHECK(run_demo({scratch.path()}, [](const img::Image8&) { throw std::runtime_error("no"); }) ==
        1);
}

TEST_CASE("a demo's pictures must match the lesson's, but for rounding") {
  const sys::TempDir scratch;
  const std::string mine = scratch.path() / "mine.png";
  img::write_png(mine, img::Image8(30, 20, 3, 100));
  const auto status_against = [&](const char* name, const img::Image8& figure) {
    const sys::TempDir figures;
    img::write_png(figures.path() / name, figure);
    setenv("WORKBOOK_FIGURES", figures.path().c_str(), 1);
    const int status = run_demo({scratch.path(), mine});
    unsetenv("WORKBOOK_FIGURES");
    return status;
  };
  CHECK(status_against("copy.png", {30, 20, 3, 102}) == 0);
  CHECK(status_against("copy.png", {30, 20, 3, 103}) == 1);
  CHECK(status_against("copy.png", {20, 30, 3, 100}) == 1);
  CHECK(status_against("other.png", {30, 20, 3, 100}) == 1);
}
