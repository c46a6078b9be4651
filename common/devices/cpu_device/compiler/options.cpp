#include "options.hpp"

#include <fmt/core.h>

#include <cctype>
#include <cpu_device/checks.hpp>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <stdexcept>

namespace cpu_device::compiler {

const char* const usage = R"(usage: cpu-nvcc [OPTION...] FILE...
       cpu-nvcc --launcher COMPILER [OPTION...] -o OBJECT -c FILE

Builds CUDA programs for the CPU device. The files are .cu, .cpp, .c, .o, .a or .so.
The options are nvcc's:

  -o FILE, -c, -dc, -dlink, -lib, -shared, -ptx, -E, -run     what to make
  -I, -isystem, -include, -D, -U, -std, -x cu                 how to read the sources
  -M, -MM, -MD, -MMD, -MF, -MT, -MP                           dependencies for make
  -L, -l, -Xlinker                                            how to link
  -g, -w, -Werror all-warnings, -Xcompiler, -v
  -rdc, --use_fast_math, --fmad, --default-stream, --expt-relaxed-constexpr, -maxrregcount

Options that tune code for a GPU, such as -O, -arch and -gencode, are accepted and ignored.
The second form is for CMake's CXX_COMPILER_LAUNCHER.
)";

namespace {

constexpr std::string_view ignored_flags =
    "m64 G device-debug lineinfo generate-line-info extended-lambda expt-extended-lambda "
    "Wno-deprecated-gpu-targets Wno-deprecated-declarations res-usage resource-usage keep "
    "forward-unknown-to-host-compiler forward-unknown-to-host-linker allow-unsupported-compiler "
    "restrict src-in-ptx source-in-ptx extra-device-vectorization dlto Wreorder no-compress "
    "Wdefault-stream-launch Wext-lambda-captures-this display-error-number err-no";
constexpr std::string_view ignored_with_value =
    "arch gpu-architecture code gpu-code gencode generate-code ccbin compiler-bindir m machine O "
    "optimize Xnvlink nvlink-options Xcudafe Xfatbin t threads "
    "cudart cudadevrt diag-suppress diag-warn diag-error ftz prec-div prec-sqrt keep-dir dopt "
    "split-compile";

constexpr std::string_view nvcc_options_for_launcher =
    "--expt- --extended-lambda --use_fast_math --fmad= -rdc= --default-stream= -maxrregcount=";

bool is_source(const std::string& file) {
  return is_one_of(std::filesystem::path(file).extension().string(), ".cu .cpp .cc .cxx .C .c");
}

class Parser {
 public:
  explicit Parser(Words words) : words_(std::move(words)) {}

  Options read_nvcc_command() {
    for (; at_ < words_.size(); ++at_) {
      const std::string& word = words_[at_];
      if (word.size() < 2 || word[0] != '-') {
        add_file(word);
        continue;
      }
      name_ = word.substr(word[1] == '-' ? 2 : 1);
      if (!read_goal() && !read_device_option() && !read_host_option() && !read_path_or_macro()) {
        throw std::invalid_argument(
            fmt::format("unknown option '{}'; `cpu-nvcc --help` lists the options", word));
      }
    }
    return options_;
  }

  Options read_launcher_command() {
    options_.goal = Goal::object;
    while (at_ < words_.size() && (at_ == 0 || words_[at_][0] != '-')) ++at_;  // the compiler
    Words rest;
    for (; at_ < words_.size(); ++at_) {
      const std::string& word = words_[at_];
      if (word == "-o") {
        options_.output = next_word();
      } else if (word == "-c" || word == "-ptx") {
        if (word == "-ptx") options_.goal = Goal::ptx;
        options_.sources = {next_word()};
      } else if (word == "-x") {
        next_word();
      } else if (starts_with_one_of(word, nvcc_options_for_launcher)) {
        name_ = word.substr(word.find_first_not_of('-'));
        read_device_option();
      } else {
        rest.push_back(word);
      }
    }
    add_compiler_options(rest);
    return options_;
  }

 private:
  std::string next_word() {
    if (at_ + 1 >= words_.size())
      throw std::invalid_argument(fmt::format("'{}' needs a value", words_[at_]));
    return words_[++at_];
  }

  bool flag(std::string_view names) const { return is_one_of(name_, names); }

  // As in `-name value` and `-name=value`.
  std::optional<std::string> value(std::string_view names) {
    const std::size_t equals = name_.find('=');
    if (!is_one_of(name_.substr(0, equals), names)) return std::nullopt;
    return equals == std::string::npos ? next_word() : name_.substr(equals + 1);
  }

  std::optional<bool> boolean(std::string_view names) {
    const auto text = value(names);
    if (text && *text != "true" && *text != "false")
      throw std::invalid_argument(fmt::format("'{}' is neither true nor false", *text));
    return text ? std::optional(*text == "true") : std::nullopt;
  }

  // nvcc splits a value at its commas, and the shell that it starts splits it at spaces.
  static Words list_in(const std::string& text) {
    Words list = words_of(sys::replace_all(sys::replace_all(text, ",", " "), "\\ ", ","));
    list.erase(std::remove(list.begin(), list.end(), ""), list.end());
    return list;
  }

  void add_file(const std::string& file) {
    if (!std::filesystem::exists(file))
      throw std::invalid_argument(fmt::format("there is no file '{}'", file));
    const std::string extension = std::filesystem::path(file).extension();
    const bool is_binary = is_one_of(extension, ".o .obj .a .so") || sys::contains(file, ".so.");
    if (!is_binary && !is_source(file) && !options_.all_are_cuda) {
      throw std::invalid_argument(
          fmt::format("'{}' is not a .cu, .cpp, .c, .o, .a or .so file", file));
    }
    if (!is_binary) options_.sources.push_back(file);
    options_.link.push_back(file);
  }

  bool read_goal() {
    const std::pair<std::string_view, Goal> goals[] = {{"c compile dc device-c dw", Goal::object},
                                                       {"dlink device-link", Goal::device_link},
                                                       {"lib", Goal::library},
                                                       {"link", Goal::program},
                                                       {"ptx", Goal::ptx},
                                                       {"E preprocess M MM", Goal::preprocess},
                                                       {"V version", Goal::version},
                                                       {"h help", Goal::help}};
    for (const auto& [names, goal] : goals) {
      if (!flag(names)) continue;
      options_.goal = goal;
      options_.relocatable |= flag("dc device-c");
      if (flag("M MM")) options_.dependencies.push_back("-" + name_);
      return true;
    }
    if (flag("run")) {
      options_.run = true;
    } else if (const auto arguments = value("run-args")) {
      options_.run_arguments += list_in(*arguments);
    } else if (const auto output = value("o output-file")) {
      options_.output = *output;
    } else if (const auto language = value("x")) {
      options_.all_are_cuda = *language == "cu";
    } else {
      return false;
    }
    return true;
  }

  bool read_device_option() {
    if (flag("use_fast_math use-fast-math")) {
      options_.fast_math = true;
    } else if (flag("expt-relaxed-constexpr")) {
      options_.relaxed_constexpr = true;
    } else if (const auto relocatable = boolean("rdc relocatable-device-code")) {
      options_.relocatable = *relocatable;
    } else if (const auto fuse = boolean("fmad")) {
      options_.fuse_multiply_add = *fuse;
    } else if (const auto registers = value("maxrregcount")) {
      options_.most_registers = std::atoi(registers->c_str());
    } else if (const auto assembler = value("Xptxas ptxas-options")) {
      const std::string count =
          sys::between(sys::replace_all(*assembler, "=", " "), "maxrregcount ", ",");
      if (!count.empty()) options_.most_registers = std::atoi(count.c_str());
    } else if (const auto stream = value("default-stream")) {
      if (!is_one_of(*stream, "legacy null per-thread"))
        throw std::invalid_argument("--default-stream is legacy or per-thread");
      if (*stream == "per-thread")
        options_.front_end.emplace_back("-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1");
    } else {
      const bool is_level = name_.size() == 2 && name_[0] == 'O' && std::isdigit(name_[1]) != 0;
      return is_level || flag(ignored_flags) || value(ignored_with_value);
    }
    return true;
  }

  bool read_host_option() {
    if (flag("g debug")) {
      options_.host.emplace_back("-g");
    } else if (flag("w disable-warnings")) {
      options_.front_end.emplace_back("-w");
    } else if (flag("v verbose")) {
      options_.verbose = true;
    } else if (flag("shared")) {
      options_.link.emplace_back("-shared");
    } else if (flag("MD MMD MP")) {
      options_.dependencies.push_back("-" + name_);
    } else if (flag("MF MT")) {
      options_.dependencies += {"-" + name_, next_word()};
    } else if (const auto standard = value("std")) {
      options_.standard = "-std=" + *standard;
    } else if (const auto kinds = value("Werror")) {
      options_.warnings_are_errors |= sys::contains(*kinds, "all-warnings");
    } else if (const auto host = value("Xcompiler compiler-options")) {
      add_compiler_options(list_in(*host));
    } else if (const auto linker = value("Xlinker linker-options")) {
      for (const std::string& option : list_in(*linker)) options_.link += {"-Xlinker", option};
    } else {
      return false;
    }
    return true;
  }

  bool read_path_or_macro() {
    const std::pair<std::string_view, std::string_view> spellings[] = {
        {"-isystem", "isystem system-include"},
        {"-include", "include pre-include"},
        {"-I", "I include-path"},
        {"-D", "D define-macro"},
        {"-U", "U undefine-macro"},
        {"-L", "L library-path"},
        {"-l", "l library"}};
    for (const auto& [option, names] : spellings) {
      std::optional<std::string> text = value(names);
      if (!text && sys::starts_with(words_[at_], option)) text = words_[at_].substr(option.size());
      if (!text) continue;
      // A macro's value may have commas of its own.
      const bool is_list = option != "-D" || !sys::contains(*text, "=");
      for (const std::string& item : is_list ? sys::split(*text, ',') : Words{*text}) {
        Words& list = option == "-L" || option == "-l" ? options_.link : options_.front_end;
        list += option.size() == 2 ? Words{std::string(option) + item}
                                   : Words{std::string(option), item};
      }
      return true;
    }
    return false;
  }

  // Options of g++ or clang. Those that change how a source is read hold for device code too.
  void add_compiler_options(const Words& list) {
    for (std::size_t i = 0; i < list.size(); ++i) {
      const std::string& word = list[i];
      Words option = {word};
      if (is_one_of(word, "-I -D -U -isystem -iquote -idirafter -include -MF -MT -MQ") &&
          i + 1 < list.size()) {
        option.push_back(list[++i]);
        if (word.size() == 2) option = {word + list[i]};
      }
      if (sys::starts_with(word, "-std=")) {
        options_.standard = word;
      } else if (word == "-Werror") {
        options_.warnings_are_errors = true;
      } else if (sys::starts_with(word, "-M")) {
        options_.dependencies += option;
      } else if (starts_with_one_of(word, "-Wl, -l -L -rdynamic -static- -shared")) {
        options_.link += option;
      } else if (starts_with_one_of(word,
                                    "-I -D -U -i -W -w -pedantic -fsigned-char -funsigned-char "
                                    "-fno-exceptions -fno-rtti")) {
        options_.front_end += option;
      } else if (!starts_with_one_of(word, "-O -flto -fdiagnostics- -fcolor-")) {
        options_.host += option;
      }
    }
  }

  Words words_;
  std::size_t at_ = 0;
  std::string name_;  // of the option at hand, without its dashes
  Options options_;
};

}  // namespace

Options parse_options(const Words& words) {
  const bool is_launcher = !words.empty() && words[0] == "--launcher";
  Options options = is_launcher ? Parser({words.begin() + 1, words.end()}).read_launcher_command()
                                : Parser(words).read_nvcc_command();
  options.unchecked = std::getenv(unchecked_variable) != nullptr;
  if (options.goal == Goal::version || options.goal == Goal::help) return options;
  const bool makes_one_file_each = options.goal == Goal::object || options.goal == Goal::ptx;
  const bool needs_sources = makes_one_file_each || options.goal == Goal::preprocess;
  const auto is_file = [](const std::string& word) { return word[0] != '-'; };
  if (options.sources.empty() &&
      (needs_sources || std::none_of(options.link.begin(), options.link.end(), is_file))) {
    throw std::invalid_argument("no input files; `cpu-nvcc --help` shows the usage");
  }
  for (const std::string& source : options.sources) {
    std::error_code missing;
    if (std::filesystem::equivalent(source, options.output, missing))
      throw std::invalid_argument(fmt::format("-o would overwrite the source '{}'", source));
  }
  if (makes_one_file_each && options.sources.size() > 1 && !options.output.empty())
    throw std::invalid_argument("-o names one file, but each source is compiled to its own");
  return options;
}

}  // namespace cpu_device::compiler
