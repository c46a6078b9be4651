#include "rewording.hpp"

#include <fmt/core.h>

#include <optional>

namespace cpu_device::compiler {
namespace {

constexpr std::size_t most_notes = 3;

struct Rewording {
  const char* pattern;
  const char* text;  // {0} is the first name that clang quotes
  const char* advice;
};

constexpr Rewording rewordings[] = {
    {"no matching function for call to 'printf'",
     "printf is not declared, or its first argument is not text",
     "It needs #include <cstdio>, in a kernel too."},
    {"kernel function type * must have void return type", "a kernel must return void",
     "Pass it a pointer to device memory, and let it write its result there."},
    {"kernel call to non-global function *", "'{0}' is launched, but it is not a kernel",
     "Only a __global__ function can be launched with <<< >>>."},
    {"*kernel function * must be a free function or static member function",
     "a kernel cannot be a member of a class",
     "Define the kernel outside the class, and launch it from a member function."},
    {"kernel function * is a member function*", "a kernel cannot be a member of a class",
     "Define the kernel outside the class, and launch it from a member function."},
    {"initialization is not supported for __shared__ variables*",
     "a __shared__ variable cannot have an initial value",
     "Let the threads of the block write the values, and then call __syncthreads()."},
    {"dynamic initialization is not supported for __device__*",
     "a variable in device memory must start with a value that is known when compiling",
     "Give it a constant, or set it from the host with cudaMemcpyToSymbol. Its type cannot have a "
     "constructor that does any work."},
    {"__shared__ local variables not allowed in __host__ functions",
     "host code cannot have a __shared__ variable",
     "Shared memory belongs to a block of threads. Declare the variable inside the kernel."},
    {"reference to __device__ function * in __host__ function",
     "host code takes the address of '{0}', which is a device function",
     "On a GPU, neither side can call that address. Give the function to the kernel as a template "
     "argument, or keep its address in a __device__ variable and read that with "
     "cudaMemcpyFromSymbol."},
    {"cannot use 'try' in __*", "device code cannot catch exceptions",
     "Write an error code to device memory, and test it on the host."},
    {"cannot use 'throw' in __*", "device code cannot throw exceptions",
     "Write an error code to device memory and test it on the host, or use assert."},

    {"cannot compile this non-scalar arg to printf*", "printf cannot print a struct",
     "Pass its members one by one."},
    {"use of overloaded operator * is ambiguous *'*__half'*",
     "'{0}' cannot mix a half with another type",
     "Convert one operand, with __half2float or __float2half."},
    {"use of overloaded operator * is ambiguous *'*__nv_bfloat16'*",
     "'{0}' cannot mix a bfloat16 with another type",
     "Convert one operand, with __bfloat162float or __float2bfloat16."},
    {"'omp.h' file not found", "OpenMP's header for clang is not installed",
     "Install libomp-N-dev, where N is clang's version, or llvm-openmp from conda-forge."},
    {"'thrust/*' file not found", "'{0}' is not installed",
     "Install libthrust-dev on Debian or Ubuntu, or cccl from conda-forge."},
    {"'cub/*' file not found", "'{0}' is not installed",
     "Install libcub-dev on Debian or Ubuntu, or cccl from conda-forge."},
    {"'cuda/*' file not found", "'{0}' is not installed",
     "Install libcu++-dev on Debian or Ubuntu, or cccl from conda-forge."},
};

// What to write in a kernel in place of a part of the host's libraries.
constexpr std::pair<std::string_view, const char*> replacements[] = {
    {"min max", "Write min and max without std::, as CUDA has its own."},
    {"clamp", "Write min(max(value, low), high), without std::."},
    {"swap", "Exchange the two values through a third variable."},
    {"operator<< fprintf puts putchar", "Print with printf."},
    {"rand srand random drand48", "Make the numbers on the host, or hash the thread's index."},
    {"exit abort", "Leave a kernel with return, or stop it with assert."},
    {"sqrt floor ceil round trunc exp log log2 log10 sin cos tan atan atan2 pow fabs hypot cbrt",
     "Kernels have it for float and double only, so convert the argument to one of those."},
};

std::string quoted_name(const std::string& text) { return sys::between(text, "'", "'"); }

const Note* find_note(const Diagnostic& diagnostic, std::initializer_list<const char*> patterns) {
  for (const Note& note : diagnostic.notes) {
    if (matches(note.text, patterns)) return &note;
  }
  return nullptr;
}

// The function that an error about a call is about, as the source would name it.
std::string callee_of(const Diagnostic& diagnostic) {
  const std::string& text = diagnostic.text;
  std::string name = quoted_name(text);
  if (sys::starts_with(text, "invalid operands")) {
    const std::string rest =
        source_line(diagnostic.place) + std::string(diagnostic.place.column, ' ');
    std::string sign = rest.substr(std::max(diagnostic.place.column, 1) - 1, 2);
    if (sign.size() == 2 && sign[1] != '=' && sign[1] != sign[0]) sign.pop_back();
    return "operator" + sign.substr(0, sign.find_first_not_of("+-*/%<>=!&|^"));
  }
  if (sys::starts_with(text, "no viable overloaded operator[]")) return "operator[]";
  if (sys::starts_with(text, "no viable overloaded")) return "operator" + name;
  if (sys::contains(text, "call to object of type")) return "operator()";
  if (sys::starts_with(name, "const ")) name.erase(0, name.find(' ') + 1);
  return sys::starts_with(name, "operator") ? name : name.substr(0, name.find('<'));
}

Diagnostic unlaunched_kernel(const Place& place, const std::string& name) {
  return {place, fmt::format("the kernel '{}' is called like a function", name),
          "A launch is written kernel<<<grid, block>>>(arguments)."};
}

// Whether the name at `place` is followed by its arguments, and not by the brackets of a launch.
bool is_plain_call(const Place& place) {
  const std::string line = source_line(place);
  const std::string rest =
      line.substr(std::min<std::size_t>(std::max(place.column, 1) - 1, line.size()));
  const std::string start = rest.substr(0, rest.find('('));
  return start != rest && start.find_first_of(",;)") == std::string::npos &&
         !sys::contains(start, "<<");
}

// A launch whose brackets are missing or incomplete, which C++ reads as something else.
std::optional<Diagnostic> misspelled_launch(const Diagnostic& diagnostic) {
  const Place& place = diagnostic.place;
  const std::string line = source_line(place);
  const bool names_function =
      matches(diagnostic.text, {"invalid operands to binary expression ('void (*",
                                "comparison between pointer and integer ('void (*",
                                "reference to overloaded function could not be resolved*"});
  if (names_function && matches(line, {"*<*,*>*(*"}) && !sys::contains(line, "<<<")) {
    return Diagnostic{place, "a launch needs three brackets on each side",
                      "A launch is written kernel<<<grid, block>>>(arguments)."};
  }
  if (diagnostic.text == "expected '('" && sys::contains(line, ">>>")) {
    return Diagnostic{place, "this launch has no list of arguments",
                      "Write it after the >>>, and write () if the kernel takes none."};
  }
  const auto declares_kernel = [](const Note& note) {
    return matches(note.text, {"candidate *"}) &&
           sys::contains(source_line(note.place), "__global__");
  };
  if (sys::starts_with(diagnostic.text, "no matching function") && is_plain_call(place) &&
      sys::contains(line, quoted_name(diagnostic.text)) && !diagnostic.notes.empty() &&
      std::all_of(diagnostic.notes.begin(), diagnostic.notes.end(), declares_kernel)) {
    return unlaunched_kernel(place, quoted_name(diagnostic.text));
  }
  return std::nullopt;
}

std::optional<Diagnostic> call_across_sides(const Diagnostic& diagnostic) {
  const Place& place = diagnostic.place;
  const std::string name = callee_of(diagnostic);
  const auto says = [&](const char* error, const char* note) {
    return matches(diagnostic.text, {error}) || find_note(diagnostic, {note}) != nullptr;
  };
  if (matches(diagnostic.text, {"reference to __host__ variable*"}))
    return is_one_of(name, "stdout stderr cout cerr")
               ? Diagnostic{place, fmt::format("device code cannot use '{}'", name),
                            "Print with printf."}
               : host_variable(place, name);
  if (says("reference to __global__ function*", "*call to __global__ function from __[gd]*")) {
    if (!is_plain_call(place) || !sys::contains(source_line(place), name))
      return unsupported(place, "a launch inside a kernel");
    return Diagnostic{
        place, fmt::format("the kernel '{}' is called like a function, in device code", name),
        "A function that kernels call is marked __device__, and not __global__."};
  }
  if (says("reference to __device__ function*", "*call to __device__ function from __host__*")) {
    const Note* declaration = find_note(diagnostic, {"*call to __device__*", "*declared here"});
    return Diagnostic{
        place, fmt::format("host code calls '{}', which is a device function", name),
        declaration != nullptr && is_system_file(declaration->place.file)
            ? "CUDA has it only for device code. Call it in a kernel."
            : "Call it in a kernel, or mark it __host__ __device__ so that both sides have it."};
  }
  if (!says("reference to __host__ function*", "*call to __host__ function from*"))
    return std::nullopt;
  Diagnostic result = host_call(place, name);
  if (matches(diagnostic.text, {"no matching constructor*", "no viable conversion*"}))
    result.text = "device code calls a constructor or conversion that is a host function";
  if (matches(diagnostic.text, {"no matching constructor*"}))
    result.text = fmt::format("device code calls the constructor of '{}', a host function", name);
  const Note* callee = find_note(diagnostic, {"*call to __host__ function*", "*declared here"});
  if (callee == nullptr) return result;
  if (!is_system_file(callee->place.file)) {
    result.notes = {{callee->place, "it is declared here"}};
  } else if (sys::contains(callee->place.file, "/cpu_device/") && sys::starts_with(name, "cu")) {
    result.advice = "Call it from the host, before or after the launch.";
  } else if (sys::ends_with(callee->place.file, "/limits")) {
    result.advice =
        "std::numeric_limits belongs to the host. Use FLT_MAX, INT_MAX and their like, or keep the "
        "value in a constexpr variable outside the function.";
  } else {
    if (sys::contains(callee->place.file, "/c++/") && !sys::contains(result.text, "constructor"))
      result.text = fmt::format("device code calls the C++ library's '{}', a host function", name);
    result.advice =
        "Kernels cannot use the C++ library's containers, strings, streams or algorithms, nor most "
        "of the C library. Use plain arrays, structs and pointers to device memory.";
    for (const auto& [names, advice] : replacements) {
      if (is_one_of(name, names)) result.advice = advice;
    }
  }
  if (sys::contains(diagnostic.text, "in __host__ __device__ function"))
    result.advice += " What only the host runs can also stand under #ifndef __CUDA_ARCH__.";
  return result;
}

// A name of CUDA's that our headers lack.
std::optional<Diagnostic> missing_feature(const Diagnostic& diagnostic) {
  const std::string& text = diagnostic.text;
  std::string name = quoted_name(text);
  if (matches(text, {"no member named * in 'cudaDeviceProp'*"})) {
    name = "the property " + name;
  } else if (!belongs_to_cuda(name) ||
             !matches(text, {"use of undeclared identifier*", "unknown type name*",
                             "no template named*", "*file not found*"})) {
    return std::nullopt;
  }
  Diagnostic result = unsupported(diagnostic.place, name);
  result.text = "unless it is misspelled, " + result.text;
  const std::string guess = sys::between(text, "did you mean '", "'");
  if (!guess.empty()) result.advice = fmt::format("Did you mean '{}'?", guess);
  return result;
}

Diagnostic reworded(Diagnostic diagnostic) {
  const Place origin = diagnostic.place;
  std::vector<Note>& notes = diagnostic.notes;
  const auto is_in_system = [](const Note& note) { return is_system_file(note.place.file); };
  const auto cause = std::find_if(notes.begin(), notes.end(), [&](const Note& note) {
    return !is_in_system(note) && matches(note.text, {"in *", "called by*", "while *"});
  });
  const Diagnostic original = diagnostic;
  if (is_system_file(origin.file) && cause != notes.end()) {
    diagnostic.place = cause->place;
    diagnostic.advice =
        fmt::format("This line leads to the error in {}:{}.", origin.file, origin.line);
    notes.erase(cause);
  }
  const std::string& text = diagnostic.text;
  for (const Rewording& rule : rewordings) {
    if (matches(text, {rule.pattern}))
      return {diagnostic.place, sys::replace_all(rule.text, "{0}", quoted_name(text)), rule.advice};
  }
  if (matches(text, {"call to global function * not configured"}))
    return unlaunched_kernel(diagnostic.place, quoted_name(text));
  if (sys::ends_with(text, "[-Wreturn-stack-address]")) {
    diagnostic.advice =
        "A function's local variables and parameters cease to exist when it returns. Return a copy "
        "of the value, or let the caller pass the memory.";
  }
  if (matches(text, {"cannot use variable-length arrays in*"}) ||
      (matches(text, {"variable length array decl*"}) &&
       sys::contains(source_line(diagnostic.place), "__shared__")))
    return variable_length_array(diagnostic.place);
  if (matches(text, {"'__nv_fp*' is unavailable: *"}))
    return unsupported(diagnostic.place, quoted_name(text));
  if (matches(text, {"'*' is unavailable: *"})) {
    return {diagnostic.place, fmt::format("'{}' cannot be called like this", callee_of(diagnostic)),
            "Here, " + text.substr(text.find("unavailable: ") + 13) + "."};
  }
  const std::string line = source_line(diagnostic.place);
  if (text == "expected '>>>'" || (sys::starts_with(text, "expected ") &&
                                   sys::contains(line, "<<<") && !sys::contains(line, ">>>"))) {
    return {diagnostic.place, "this launch does not end with >>>",
            "A launch is written kernel<<<grid, block>>>(arguments)."};
  }
  if (auto call = call_across_sides(original)) {
    call->place = diagnostic.place;
    if (sys::contains(call->text, " calls ")) call->text += " [host-call]";
    return *call;
  }
  if (auto launch = misspelled_launch(diagnostic)) return *launch;
  if (const std::string name = quoted_name(text);
      matches(text, {"use of undeclared identifier*"}) &&
      is_one_of(name, "__shfl __shfl_up __shfl_down __shfl_xor __ballot __any __all")) {
    return {diagnostic.place, fmt::format("today's GPUs no longer have '{}'", name),
            fmt::format("Write {}_sync, whose first argument is the mask of the lanes that call "
                        "it, such as 0xffffffff for a whole warp.",
                        name)};
  }
  if (auto missing = missing_feature(diagnostic)) return *missing;
  if (matches(text, {"redeclaration of * with a different type*"}) &&
      sys::contains(source_line(diagnostic.place), "__shared__")) {
    diagnostic.advice =
        "All extern __shared__ arrays of one name are one variable. Declare it as `extern "
        "__shared__ unsigned char bytes[];` and cast that to the type that you need.";
  }
  notes.erase(std::remove_if(notes.begin(), notes.end(), is_in_system), notes.end());
  if (notes.size() > most_notes) notes.resize(most_notes);
  // Why the one function of the system's that might fit does not is worth knowing.
  const auto is_candidate = [](const Note& note) { return matches(note.text, {"candidate *: *"}); };
  if (notes.empty() &&
      std::count_if(original.notes.begin(), original.notes.end(), is_candidate) <= 2) {
    if (const Note* note = find_note(original, {"candidate *: *"}))
      notes.push_back({diagnostic.place, note->text.substr(note->text.find(": ") + 2)});
  }
  return diagnostic;
}

}  // namespace

Diagnostics reworded(const Diagnostics& diagnostics) {
  Diagnostics result;
  bool has_faulty_kernel = false;  // which clang then takes for an ordinary function
  for (const Diagnostic& diagnostic : diagnostics) {
    if (has_faulty_kernel && sys::starts_with(diagnostic.text, "kernel call to non-global"))
      continue;
    // A repair may have added the word, and nvcc takes it anyway.
    if (sys::starts_with(diagnostic.text, "ignored 'inline' attribute on kernel")) continue;
    has_faulty_kernel |= sys::starts_with(diagnostic.text, "kernel function type");
    result.push_back(reworded(diagnostic));
  }
  return result;
}

bool belongs_to_cuda(const std::string& name) {
  return matches(name, {"cuda[A-Z]*", "cuda_*.h",    "cu[A-Z]*",
                        "CU[a-z]*",   "__[a-z]*",    "atomic[A-Z]*",
                        "tex[123C]*", "surf[123C]*", "cooperative_groups/*",
                        "cublas*",    "cudnn*",      "cufft*",
                        "curand*",    "cusolver*",   "cusparse*",
                        "nccl*",      "npp*",        "nvrtc*",
                        "nvtx*",      "nvjpeg*",     "nvml*"});
}

Diagnostic host_call(const Place& place, const std::string& name) {
  return {place, fmt::format("device code calls '{}', which is a host function", name),
          "Kernels can call only what is marked __device__ or __host__ __device__. That holds for "
          "operators, constructors and constexpr functions too."};
}

Diagnostic host_variable(const Place& place, const std::string& name) {
  return {place, fmt::format("device code uses '{}', which is in the host's memory", name),
          "Mark it __constant__ or __device__, or pass it to the kernel as an argument. Of a "
          "host's constant, a kernel can use the value, but not an element, a reference or the "
          "address."};
}

Diagnostic variable_length_array(const Place& place) {
  if (sys::contains(source_line(place), "__shared__")) {
    return {place, "the size of a __shared__ array must be known when compiling",
            "Use a constexpr size. For a size that the host chooses, declare `extern __shared__ T "
            "name[];` and give its bytes as the third value in <<< >>>."};
  }
  return {place, "the size of an array in device code must be known when compiling",
          "Use a constexpr size that is large enough, or make the size a template parameter."};
}

}  // namespace cpu_device::compiler
