// The command line of `./workbook layout`.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <fft_layout/drawing.hpp>
#include <fft_layout/review.hpp>
#include <sys/files.hpp>
#include <sys/terminal.hpp>
#include <sys/text.hpp>

namespace {

using namespace fft_layout;

constexpr int exit_found = 1;
constexpr int exit_unusable = 2;

struct Request {
  Layout layout;
  Index rank = 0;
  View view;
  std::string svg;
};

Index number_of(const std::string& option, const std::string& word) {
  const std::string digits = sys::trim(word);
  const char* end = digits.data() + digits.size();
  Index number = 0;
  const auto [stop, error] = std::from_chars(digits.data(), end, number);
  if (error == std::errc::result_out_of_range) {
    throw std::invalid_argument(fmt::format("{}: {} does not fit in 64 bits", option, digits));
  }
  if (error != std::errc() || stop != end) {
    throw std::invalid_argument(fmt::format("{}: '{}' is not a whole number", option, digits));
  }
  return number;
}

// "7,7", or "{7, 7}" as in the code.
Indices numbers_of(const std::string& option, std::string list) {
  if (sys::starts_with(list, "{") && sys::ends_with(list, "}")) {
    list = list.substr(1, list.size() - 2);
  }
  Indices numbers;
  for (const std::string& word : sys::split(list + ",", ',')) {
    numbers.push_back(number_of(option, word));
  }
  return numbers;
}

Type type_of(const std::string& word) {
  for (const Type type : types) {
    const std::string name = CLI::detail::to_lower(name_of(type));
    if (const auto given = CLI::detail::to_lower(word); given == name || given == "cufft_" + name) {
      return type;
    }
  }
  throw std::invalid_argument("--type: '" + word + "' is none of C2C, R2C, C2R, Z2Z, D2Z and Z2D");
}

void declare(CLI::App& app, Request& request) {
  const auto option = [&](const std::string& name, const char* kind, const std::string& text,
                          const std::function<void(const std::string&)>& take) {
    return app.add_option_function<std::string>(name, take, text)->type_name(kind);
  };
  const auto number = [&](const std::string& name, Index& target, const std::string& text) {
    option(name, "N", text,
           [name, &target](const std::string& word) { target = number_of(name, word); });
  };
  Layout& layout = request.layout;
  number("--rank", request.rank, "The length of n, which is the default");
  option("--n", "N,...", "The size of each transform, slowest dimension first",
         [&](const std::string& list) { layout.n = numbers_of("--n", list); })
      ->required();
  for (const Side side : sides) {
    Spacing& spacing = layout.spacing(side);
    const std::string whose = std::string("The ") + name_of(side) + "'s ";
    const std::string prefix = std::string("--") + name_of(side)[0];
    option(prefix + "nembed", "N,...|NULL", whose + "dimensions as it is stored",
           [prefix, &spacing](const std::string& list) {
             if (list != "NULL" && list != "nullptr") {
               spacing.embed = numbers_of(prefix + "nembed", list);
             }
           });
    number(prefix + "stride", spacing.stride, whose + "elements from one point to the next");
    number(prefix + "dist", spacing.distance,
           whose + "elements from one signal's start to the next");
  }
  option("--type", "TYPE", "C2C, which is the default, R2C, C2R, Z2Z, D2Z or Z2D",
         [&](const std::string& word) { layout.type = type_of(word); });
  number("--batch", layout.batch, "The number of signals; 1 by default");
  app.add_flag("--in-place", layout.in_place, "Input and output are the same pointer");

  View& view = request.view;
  option("--only", "SIDE", "Draw one side", [&](const std::string& word) {
    view.only = word == "input" ? Side::input : Side::output;
  })->check(CLI::IsMember({"input", "output"}));
  number("--iwidth", view.input_width, "Draw the input with N elements to a line");
  number("--owidth", view.output_width, "The same for the output");
  number("--focus", view.focus, "Keep the start of this signal in sight");
  app.add_option("--svg", request.svg, "Write the drawing to this file too")->type_name("FILE");
  app.footer("Exit status: 0 the layout is sound, 1 it has a problem, 2 wrong usage.");
}

// What is left out is packed, but for two embeds left out, which are NULL.
void fill_in(const CLI::App& app, Layout& layout) {
  for (const Side side : sides) {
    const std::string prefix = std::string("--") + name_of(side)[0];
    Spacing& spacing = layout.spacing(side);
    const Spacing& other = layout.spacing(side == Side::input ? Side::output : Side::input);
    if (app.count(prefix + "nembed") == 0 && !other.embed.empty()) {
      spacing.embed = packed_embed(layout, side);
      fmt::print(stderr,
                 "note: {}nembed is taken as packed; in code, pass both embeds or neither\n",
                 name_of(side)[0]);
    }
    if (app.count(prefix + "dist") == 0 && !spacing.embed.empty()) {
      spacing.distance = std::max(packed_distance(layout, side), 1LL);
    }
  }
}

void check_rank(const CLI::App& app, const Request& request) {
  const auto length = static_cast<Index>(request.layout.n.size());
  if (app.count("--rank") == 0 || request.rank == length) return;
  throw std::invalid_argument(
      fmt::format("--rank is {}, and must be the length of n, which is {}", request.rank, length));
}

void check_view(const CLI::App& app, const Request& request) {
  const auto check = [&](const char* option, Index value, Index least, Index most) {
    if (app.count(option) == 0 || (value >= least && value <= most)) return;
    throw std::invalid_argument(
        fmt::format("{} is {}, and must be from {} to {}", option, value, least, most));
  };
  check("--iwidth", request.view.input_width, 1, most_elements);
  check("--owidth", request.view.output_width, 1, most_elements);
  check("--focus", request.view.focus, 0, std::max(request.layout.batch, 1LL) - 1);
}

}  // namespace

int main(int argc, char** argv) {
  CLI::App app("Draws what a cufftPlanMany reads and writes.", "./workbook layout");
  Request request;
  declare(app, request);
  try {
    app.parse(argc, argv);
    check_rank(app, request);
    check_view(app, request);
    Layout& layout = request.layout;
    fill_in(app, layout);
    const std::string report = draw_text(layout, request.view, sys::takes_colour());
    if (app.count("--svg") > 0) sys::write_file(request.svg, draw_svg(layout, request.view));
    fmt::print("{}", report);
    return review(layout).problems.empty() ? 0 : exit_found;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : exit_unusable;
  } catch (const std::exception& error) {
    fmt::print(stderr, "workbook: {}\n", error.what());
    return exit_unusable;
  }
}
