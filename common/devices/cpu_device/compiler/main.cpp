// cpu-nvcc: nvcc's command line, for the CPU device.
#include <fmt/core.h>

#include <sys/files.hpp>

#include "compile.hpp"
#include "toolchain.hpp"

namespace {

using namespace cpu_device::compiler;
namespace fs = std::filesystem;

std::string output_or(const Options& options, const fs::path& otherwise) {
  return options.output.empty() ? otherwise.string() : options.output;
}

// The link line, with each source compiled to an object in `folder`.
Words compile_sources(const Options& options, const fs::path& folder) {
  Words words = options.link;
  int count = 0;
  for (const std::string& source : options.sources) {
    const std::string object =
        folder / fmt::format("{}-{}.o", ++count, fs::path(source).stem().string());
    compile_object(options, source, object);
    *std::find(words.begin(), words.end(), source) = object;
  }
  return words;
}

// Makefiles name more of them than a program uses. One that it does use fails at its header.
bool is_nvidias_library(const std::string& option) {
  return starts_with_one_of(
      option,
      "-lcuda -lculibos -lcublas -lcurand -lcusolver -lcusparse -lcudnn -lnpp "
      "-lnvrtc -lnvToolsExt -lnvjpeg -lnvidia-ml");
}

// The static library that a word of the link line names, if it has device code that other files may
// use. The host's linker cannot see those uses, so it has to take all of it.
fs::path library_of_device_code(const Options& options, const std::string& word) {
  Words candidates = {word};
  for (const std::string& option : options.link) {
    if (sys::starts_with(word, "-l") && sys::starts_with(option, "-L"))
      candidates.push_back(fmt::format("{}/lib{}.a", option.substr(2), word.substr(2)));
  }
  for (const std::string& file : candidates) {
    if (sys::ends_with(file, ".a") && fs::is_regular_file(file) &&
        sys::contains(sys::read_file(file), "cpu_device_relocatable")) {
      return fs::canonical(file);
    }
  }
  return {};
}

int link_program(const Options& options) {
  const sys::TempDir scratch;
  const std::string program = output_or(options, "a.out");
  const std::string libraries = library_folder();
  // Only clang knows where its OpenMP library is.
  const bool has_openmp = std::count(options.host.begin(), options.host.end(), "-fopenmp") > 0;
  Words command = has_openmp ? Words{clang(), "--driver-mode=g++", "-fopenmp"} : linker();
  command += Words{"-o", program, "-L" + libraries};
  // As with nvcc, the objects come before the libraries, wherever those were named.
  Words inputs = compile_sources(options, scratch.path());
  std::stable_partition(inputs.begin(), inputs.end(),
                        [](const std::string& word) { return sys::ends_with(word, ".o"); });
  for (const std::string& word : inputs) {
    if (const fs::path library = library_of_device_code(options, word); !library.empty()) {
      if (std::count(command.begin(), command.end(), library) == 0)
        command += {"-Wl,--whole-archive", library, "-Wl,--no-whole-archive"};
    } else if (sys::starts_with(word, "-lcufft")) {
      command.emplace_back("-lcpu_fft");
    } else if (!is_nvidias_library(word)) {
      command.push_back(word);
    }
  }
  run_step(options, command + Words{"-lcpu_device", "-pthread", "-Wl,-rpath," + libraries,
                                    "-Wl,-rpath-link," + libraries});
  if (!options.run) return 0;
  const sys::Outcome outcome = sys::run(
      sys::Command(Words{fs::absolute(program)} + options.run_arguments, sys::Output::inherit));
  return outcome.end == sys::Outcome::End::exited ? outcome.code : 128 + outcome.code;
}

void make_library(const Options& options) {
  const sys::TempDir scratch;
  const std::string library = output_or(options, "a.a");
  Words command = {"ar", "rcs", library};
  for (const std::string& word : compile_sources(options, scratch.path())) {
    if (sys::ends_with(word, ".o")) command.push_back(word);
  }
  fs::remove(library);
  run_step(options, command);
}

int carry_out(const Options& options) {
  const auto named_after = [&](const std::string& source, const char* extension) {
    return output_or(options, fs::path(source).filename().replace_extension(extension));
  };
  switch (options.goal) {
    case Goal::program:
      return link_program(options);
    case Goal::library:
      make_library(options);
      break;
    case Goal::object:
      for (const std::string& source : options.sources)
        compile_object(options, source, named_after(source, ".o"));
      break;
    case Goal::device_link:  // The runtime links device code, so this object is empty.
      run_step(options,
               {clang(), "-x", "c", "-c", "/dev/null", "-o", output_or(options, "a_dlink.o")});
      break;
    case Goal::ptx:
      for (const std::string& source : options.sources)
        compile_ptx(options, source, named_after(source, ".ptx"));
      break;
    case Goal::preprocess:
      for (const std::string& source : options.sources) preprocess(options, source);
      break;
    case Goal::version:
      fmt::print("cpu-nvcc: the CUDA compiler of the CPU device, on {}\n", clang());
      break;
    case Goal::help:
      fmt::print("{}", usage);
      break;
  }
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return carry_out(parse_options({argv + 1, argv + argc}));
  } catch (const Failure& failure) {
    return failure.exit_status;
  } catch (const std::exception& error) {
    fmt::print(stderr, "cpu-nvcc: error: {}\n", error.what());
    return 1;
  }
}
