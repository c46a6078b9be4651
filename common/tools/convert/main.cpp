// The command line of `./workbook convert`.
#include "convert.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <csignal>
#include <limits>
#include <map>

namespace {

constexpr int exit_unusable = 2;

// The library names an option as `skip_rows=1`, which here is --skip-rows=1.
std::string with_flag_names(std::string message, const CLI::App& app) {
  for (const CLI::Option* option : app.get_options()) {
    const std::string ours = option->get_name();
    if (!option->nonpositional()) continue;
    std::string theirs = "`" + ours.substr(2);
    std::replace(theirs.begin(), theirs.end(), '-', '_');
    for (std::size_t at = 0; (at = message.find(theirs, at)) != std::string::npos; ++at) {
      const std::size_t end = message.find('`', at + 1);
      if (end != std::string::npos) message.erase(end, 1).replace(at, theirs.size(), ours);
    }
  }
  return message;
}

template <typename Target>
CLI::Option* add_count(CLI::App& app, const char* name, Target& target, const char* text) {
  return app
      .add_option_function<int>(
          name, [&target](int count) { target = count; }, text)
      ->check(CLI::Range(0, std::numeric_limits<int>::max()).description(""))
      ->type_name("N");
}

template <typename T>
CLI::Option* add_choice(CLI::App& app, const char* name, std::optional<T>& target,
                        const std::map<std::string, T>& choices, const char* text) {
  return app
      .add_option_function<std::string>(
          name, [&target, choices](const std::string& word) { target = choices.at(word); }, text)
      ->check(CLI::IsMember(choices))
      ->type_name("WORD");
}

void declare(CLI::App& app, convert::Request& request) {
  app.add_option("IN", request.in, "A TIFF, PNG, BMP, JPEG, PGM, PPM, NPY or CSV file")->required();
  app.add_option("OUT", request.out,
                 "A name ending in .tif, .ome.tif, .png, .bmp, .pgm, .ppm, .npy or .csv")
      ->required();

  img::ReadOptions& reading = request.reading;
  add_count(app, "--page", reading.page, "One page of a TIFF, counted from 0");
  add_count(app, "--series", reading.series, "One image of an OME-TIFF that has several");
  add_count(app, "--slice", reading.slice, "One slice of a stack");
  add_count(app, "--frame", reading.frame, "One time point of a stack");
  app.add_flag("--volume", reading.volume, "Insist on one time point");
  add_count(app, "--channel", reading.channel, "One channel");
  app.add_option_function<std::vector<int>>(
         "--region",
         [&reading](const std::vector<int>& n) {
           reading.region = {n[0], n[1], n[2], n[3]};
         },
         "A rectangle of the picture")
      ->delimiter(',')
      ->expected(4)
      ->allow_extra_args(false)
      ->type_name("X,Y,WIDTH,HEIGHT");
  app.add_flag("--indices", reading.indices, "A PNG's or BMP's indices, and not its colours");
  app.add_flag("--calibrated", reading.calibrated, "Apply ImageJ's calibration to the samples");
  app.add_option("--axes", reading.axes, "NPY: a letter of TZCYX for each dimension")
      ->type_name("LETTERS");
  std::map<std::string, img::SampleType> types;
  for (const img::SampleType type : img::sample_types) types[img::name_of(type)] = type;
  add_choice(app, "--type", request.type, types, "Round and clamp to this sample type");
  CLI::Option* rgb = app.add_flag("--rgb", request.rgb, "Scale to 8-bit RGB, as the demos do");
  app.add_flag("--no-table", request.no_table, "Leave out the colour table and any inversion")
      ->excludes(rgb);

  img::WriteOptions& writing = request.writing;
  CLI::Option* imagej = app.add_flag("--imagej", writing.imagej, "TIFF: a page for each channel");
  add_choice(app, "--layout", writing.layout,
             {{"interleaved", img::Layout::interleaved}, {"planar", img::Layout::planar}},
             "TIFF: all channels in one page")
      ->excludes(imagej);
  app.add_flag("--compress", writing.compress, "TIFF: compress it with Deflate");
  app.add_flag("--big-tiff", writing.big_tiff, "TIFF: write a BigTIFF");
  app.add_option("--max-bytes", reading.max_bytes, "Refuse a larger picture; 16GiB by default")
      ->transform(CLI::AsSizeValue(false).description(""))
      ->type_name("N");

  using Delimiter = img::CsvOptions::Delimiter;
  using Mark = img::CsvOptions::DecimalMark;
  img::CsvOptions& csv = reading.csv;
  add_choice(app, "--delimiter", csv.delimiter,
             {{"comma", Delimiter::comma},
              {"semicolon", Delimiter::semicolon},
              {"tab", Delimiter::tab},
              {"bar", Delimiter::bar},
              {"space", Delimiter::space}},
             "CSV: what is between cells");
  add_choice(app, "--decimal-mark", csv.decimal_mark,
             {{"point", Mark::point}, {"comma", Mark::comma}}, "CSV: what starts a fraction");
  add_count(app, "--skip-rows", csv.skip_rows, "CSV: the lines before the numbers");
  add_count(app, "--skip-columns", csv.skip_columns, "CSV: the cells before them in each row");
  using EmptyRows = img::CsvOptions::EmptyRows;
  add_choice(app, "--empty-rows", csv.empty_rows,
             {{"skip", EmptyRows::skip}, {"nan", EmptyRows::nan}},
             "CSV: what a row of empty cells stands for");
  add_count(app, "--channels", csv.channels, "CSV: the rows are N planes, one below another");
}

}  // namespace

int main(int argc, char** argv) {
  // A file that outgrows its allowance is then a failed write like any other, and is cleared away.
  std::signal(SIGXFSZ, SIG_IGN);
  CLI::App app("Converts a picture, keeping its channels and sample type.", "./workbook convert");
  convert::Request request;
  declare(app, request);
  try {
    app.parse(argc, argv);
    const convert::Report report = convert::run(request);
    for (const std::string& note : report.notes) {
      fmt::print(stderr, "note: {}\n", with_flag_names(note, app));
    }
    const img::Description& written = report.written;
    const int channels = written.channels_per_slice();
    fmt::print("wrote {} ({}x{}{}, {} channel{} of {}{})\n", request.out, written.width,
               written.height, written.depth > 1 ? fmt::format("x{}", written.depth) : "", channels,
               channels == 1 ? "" : "s", img::name_of(written.sample_type),
               written.time_points > 1 ? fmt::format(", {} time points", written.time_points) : "");
    return 0;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : exit_unusable;
  } catch (const std::bad_alloc&) {
    fmt::print(stderr, "workbook: there is not enough memory for {}\n", request.in);
  } catch (const std::exception& error) {
    fmt::print(stderr, "workbook: {}\n", with_flag_names(error.what(), app));
  }
  return exit_unusable;
}
