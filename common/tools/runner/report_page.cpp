#include "report_page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sys/files.hpp>
#include <sys/text.hpp>

#include "judge.hpp"

namespace runner {
namespace {

constexpr const char* page_template = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{id}</title>
<style>
  :root {{ color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; }}
  body {{ max-width: 72rem; margin: 2rem auto; padding: 0 1rem; }}
  h1 {{ font-size: 1.5rem; margin: 0; }}
  h1 + p {{ margin-top: 0; }}
  pre {{ white-space: pre-wrap; overflow-wrap: anywhere; font-size: .9rem; padding: 1rem;
        background: #8882; border-left: 4px solid #dc1e1e; }}
  main {{ display: flex; flex-wrap: wrap; gap: 1.5rem; margin: 1.5rem 0; }}
  figure {{ margin: 0; width: {box}px; }}
  figure.wide {{ width: 100%; }}
  figure.wide img {{ width: 100%; height: auto; }}
  img {{ display: block; image-rendering: pixelated; outline: 1px solid #8886; margin: .25rem 0; }}
  small, footer {{ opacity: .7; }}
</style>
<h1>{title}</h1>
<p>{id} failed on the {device}.</p>
<pre>{message}</pre>
<main>
{figures}</main>
<footer>Pixel (0, 0) is at the top left. For the same inputs again:
<code>./workbook check {name} --seed {seed}</code></footer>
</html>
)";

constexpr const char* figure_template = R"(<figure class="{kind}">
  <figcaption><b>{name}</b> <small>{width}&times;{height}</small></figcaption>
  <img src="{folder}/{name}.png" alt="{name}" width="{shown_width}" height="{shown_height}">
  <small>{legend}</small>
</figure>
)";

// In CSS pixels. Expected, actual and difference fit side by side.
constexpr int picture_box = 366;
constexpr int thinnest_side = 24;  // a picture of one row is stretched until it can be seen

bool maps_threads(const std::string& picture) { return sys::starts_with(picture, "bytes-"); }

std::string legend_of(const std::string& picture) {
  if (maps_threads(picture)) {
    return "Which thread of the last launch touched each byte of a pitched image, one row of "
           "memory to a line. Each block has a colour, and its threads alternate in shade. White "
           "was not touched, grey is padding, and red is padding, or memory past the end, that was "
           "touched.";
  }
  if (picture == "actual") return "What your code made. Pink pixels were never written.";
  if (picture == "difference") return "Wrong pixels are red.";
  return picture == "input" ? "What your code was given." : "";
}

// A PNG's header has its width and height at these bytes, most significant first.
int png_number(const std::string& png, std::size_t offset) {
  int number = 0;
  for (const unsigned char byte : png.substr(offset, 4)) number = number << 8 | byte;
  return number;
}

std::string figure_of(const Picture& picture, const std::string& folder) {
  const int width = png_number(picture.png, 16);
  const int height = png_number(picture.png, 20);
  const auto shown = [&](int side) {
    return std::max(thinnest_side, side * picture_box / std::max(width, height));
  };
  return fmt::format(figure_template, fmt::arg("kind", maps_threads(picture.name) ? "wide" : ""),
                     fmt::arg("name", sys::escape_markup(picture.name)), fmt::arg("folder", folder),
                     fmt::arg("width", width), fmt::arg("height", height),
                     fmt::arg("shown_width", shown(width)), fmt::arg("shown_height", shown(height)),
                     fmt::arg("legend", legend_of(picture.name)));
}

}  // namespace

fs::path update_report_page(const fs::path& root, const Exercise& exercise, const Verdict& verdict,
                            int seed) {
  fs::path page = fs::path("build") / "report" / (exercise.name + ".html");
  const fs::path pictures = root / page.parent_path() / exercise.name;
  const sys::FileLock lock(root / "build" / "report.lock");
  fs::remove(root / page);
  fs::remove_all(pictures);
  if (verdict.pictures.empty()) return {};

  std::string figures;
  for (const Picture& picture : verdict.pictures) {
    sys::write_file(pictures / (picture.name + ".png"), picture.png);
    figures += figure_of(picture, exercise.name);
  }
  sys::write_file(
      root / page,
      fmt::format(page_template, fmt::arg("id", exercise.id()), fmt::arg("name", exercise.name),
                  fmt::arg("title", sys::escape_markup(exercise.title)),
                  fmt::arg("box", picture_box), fmt::arg("device", describe(verdict.devices)),
                  fmt::arg("seed", seed), fmt::arg("message", sys::escape_markup(verdict.message)),
                  fmt::arg("figures", figures)));
  return page;
}

}  // namespace runner
