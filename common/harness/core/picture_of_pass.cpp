#include "picture_of_pass.hpp"

#include <harness/picture.hpp>
#include <harness/trial.hpp>
#include <sys/text.hpp>

#include "../image/figures.hpp"
#include "records.hpp"

namespace harness {
namespace {

std::vector<void (*)()> bodies;  // an instructor's hidden tests may add one
std::vector<std::pair<std::string, detail::Figure>> figures;  // with their captions

void add_figure(const std::string& caption, detail::Figure figure) {
  require(
      !figure.is_blank,
      fmt::format("The picture \"{}\" is all of one colour, and should show the scene.", caption));
  figures.emplace_back(caption, std::move(figure));
}

}  // namespace

bool detail::add_picture_of_pass(void (*body)()) {
  bodies.push_back(body);
  return true;
}

void detail::show_frames(const std::string& caption, const Frames& frames, Levels levels) {
  add_figure(caption, draw_frames(frames, levels));
}

void show_logarithm(const std::string& caption, const detail::Frames& frames,
                    const std::string& remark) {
  detail::Figure figure = detail::draw_logarithm(frames);
  figure.legend += " " + remark;
  add_figure(caption, std::move(figure));
}

void show_plot(const std::string& caption, const std::vector<std::vector<double>>& curves) {
  add_figure(caption, detail::draw_plot(curves));
}

bool detail::make_picture_of_pass() {
  if (bodies.empty()) return true;
  record(sys::protocol::scene);
  const bool passed = trial_after_cases("the scene for the picture", [] {
    for (const auto body : bodies) body();
    require(!figures.empty(), "The tests' PICTURE_OF_PASS shows nothing.");
  });
  if (!passed) return false;
  int number = 0;
  for (const auto& [caption, figure] : figures) {
    record_picture(fmt::format("figure-{}", ++number), figure.picture);
    record(sys::protocol::caption, caption);
    record(sys::protocol::legend, sys::trim(figure.legend));
  }
  return true;
}

}  // namespace harness
