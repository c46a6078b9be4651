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
  pre.passed {{ border-color: #1e9646; }}
  main {{ display: flex; flex-wrap: wrap; gap: 1.5rem; margin: 1.5rem 0; }}
  figure {{ margin: 0; width: {box}px; }}
  figure.wide {{ width: 100%; }}
  figure.wide img {{ width: 100%; height: auto; }}
  img {{ display: block; image-rendering: pixelated; outline: 1px solid #8886; margin: .25rem 0; }}
  main.passed figure {{ width: auto; flex: 0 1 {pass_box}px; }}
  main.passed img {{ width: 100%; height: auto; object-fit: contain; object-position: left top;
                    outline: none; }}
  main.passed img.smooth {{ image-rendering: auto; }}
  small, footer {{ opacity: .7; }}
</style>
<h1>{title}</h1>
<p>{id} {status} on the {device}.{introduction}</p>
{message}<main class="{status}">
{figures}</main>
<footer>Pixel (0, 0) is at the top left. For the same inputs again:
<code>./workbook check {name} --seed {seed}{option}</code></footer>
</html>
)";

constexpr const char* pass_figure_template = R"(<figure>
  <figcaption><b>{caption}</b></figcaption>
  <img class="{kind}" src="{folder}/{name}.png" alt="{caption}" width="{width}" height="{height}"
       style="max-height: {tallest}px">
  <small>{legend}</small>
</figure>
)";

constexpr const char* figure_template = R"(<figure class="{kind}">
  <figcaption><b>{name}</b> <small>{width}&times;{height}</small></figcaption>
  <img src="{folder}/{name}.png" alt="{name}" width="{shown_width}" height="{shown_height}">
  <small>{legend}</small>
</figure>
)";

// In CSS pixels. Expected, actual and difference fit side by side.
constexpr int picture_box = 366;
constexpr int pass_picture_box = 542;  // before and after fit side by side
constexpr int thinnest_side = 24;      // a picture of one row is stretched until it can be seen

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

std::string pass_figure_of(const Picture& picture, const std::string& folder) {
  const int width = png_number(picture.png, 16);
  const int height = png_number(picture.png, 20);
  // A narrow picture, such as a half spectrum, is no taller than the scene beside it.
  const int tallest = std::clamp(2 * height, pass_picture_box * 2 / 3 + 1, pass_picture_box);
  // Sharp pixels suit a picture that is enlarged, and would drop columns of one that is reduced.
  return fmt::format(
      pass_figure_template, fmt::arg("kind", 2 * width > pass_picture_box ? "smooth" : ""),
      fmt::arg("caption", sys::escape_markup(picture.caption)),
      fmt::arg("name", sys::escape_markup(picture.name)), fmt::arg("folder", folder),
      fmt::arg("width", width), fmt::arg("height", height), fmt::arg("tallest", tallest),
      fmt::arg("legend", sys::escape_markup(picture.legend)));
}

// Relative to the root. The pictures are in a folder of the same name, without ".html".
fs::path page_of(const Exercise& exercise, Author author) {
  return fs::path("build") / "report" /
         (exercise.name + (author == Author::solution ? "-solution.html" : ".html"));
}

fs::path pictures_of(fs::path page) { return page.replace_extension(); }

sys::FileLock lock_pages(const fs::path& root) {
  return sys::FileLock(root / "build" / "report.lock");
}

void remove_page(const fs::path& page) {
  fs::remove(page);
  fs::remove_all(pictures_of(page));
}

}  // namespace

void remove_report_page(const fs::path& root, const Exercise& exercise, Author author) {
  const fs::path page = root / page_of(exercise, author);
  if (!fs::exists(page)) return;
  const sys::FileLock lock = lock_pages(root);
  remove_page(page);
}

fs::path update_report_page(const fs::path& root, const Exercise& exercise, const Verdict& verdict,
                            int seed, Author author) {
  fs::path page = page_of(exercise, author);
  const fs::path pictures = pictures_of(root / page);
  const sys::FileLock lock = lock_pages(root);
  remove_page(root / page);
  if (verdict.pictures.empty()) return {};

  const bool passed = verdict.status == Status::passed;
  const bool is_solution = author == Author::solution;
  std::string figures;
  for (const Picture& picture : verdict.pictures) {
    sys::write_file(pictures / (picture.name + ".png"), picture.png);
    figures += (passed ? pass_figure_of : figure_of)(picture, pictures.filename());
  }
  const char* status = name_of(verdict.status);
  const std::string introduction =
      fmt::format(" This is what {} made of a scene.", is_solution ? "the solution" : "your code");
  const std::string message =
      fmt::format("<pre class=\"{}\">{}</pre>\n", status, sys::escape_markup(verdict.message));
  sys::write_file(
      root / page,
      fmt::format(page_template, fmt::arg("id", exercise.id()), fmt::arg("name", exercise.name),
                  fmt::arg("title", sys::escape_markup(exercise.title)),
                  fmt::arg("box", picture_box), fmt::arg("pass_box", pass_picture_box),
                  fmt::arg("status", status), fmt::arg("device", describe(verdict.devices)),
                  fmt::arg("introduction", passed ? introduction : ""),
                  fmt::arg("message", verdict.message.empty() ? "" : message),
                  fmt::arg("figures", figures), fmt::arg("seed", seed),
                  fmt::arg("option", is_solution ? " --solutions" : "")));
  return page;
}

}  // namespace runner
