// Image reads and writes whose result OpenCL leaves undefined, and that a driver may get right.
#include "checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <string_view>
#include <sys/text.hpp>

#include "objects/query.hpp"
#include "trial.hpp"

namespace ocl_recorder {
namespace {

using Tokens = std::vector<std::string>;

// Words, and every other character by itself. Comments and white space are dropped.
Tokens tokens_of(std::string_view source) {
  const auto in_word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  Tokens tokens;
  while (!source.empty()) {
    std::size_t length = 1;
    if (sys::starts_with(source, "//")) {
      length = source.find('\n');
    } else if (sys::starts_with(source, "/*")) {
      length = std::min(source.find("*/", 2), source.size()) + 2;
    } else if (std::isspace(static_cast<unsigned char>(source[0])) == 0) {
      while (in_word(source[0]) && length < source.size() && in_word(source[length])) ++length;
      tokens.emplace_back(source.substr(0, length));
    }
    source.remove_prefix(std::min(length, source.size()));
  }
  return tokens;
}

// What stands between the braces of `void name(...)`.
Tokens body_of(const Tokens& tokens, const std::string& name) {
  const Tokens head = {"void", name, "("};
  const Tokens ends = {"{", ";"};
  auto token = tokens.begin();
  do {
    token = std::search(token, tokens.end(), head.begin(), head.end());
    token = std::find_first_of(token, tokens.end(), ends.begin(), ends.end());
  } while (token != tokens.end() && *token == ";");

  Tokens body;
  for (int depth = 0; token != tokens.end(); ++token) {
    depth += (*token == "{") - (*token == "}");
    if (depth == 0) break;
    body.push_back(*token);
  }
  return body;
}

struct SampleKind {
  const char* suffix;  // of read_image and write_image
  const char* words;
};

SampleKind kind_of_samples(cl_mem image) {
  const auto format = get_info<cl_image_format>(DRIVER(clGetImageInfo), image, CL_IMAGE_FORMAT);
  switch (format.image_channel_data_type) {
    case CL_UNSIGNED_INT8:
    case CL_UNSIGNED_INT16:
    case CL_UNSIGNED_INT32:
      return {"ui", "unsigned integers (CL_UNSIGNED_INT...)"};
    case CL_SIGNED_INT8:
    case CL_SIGNED_INT16:
    case CL_SIGNED_INT32:
      return {"i", "signed integers (CL_SIGNED_INT...)"};
    default:
      return {"f", "floats or normalised samples (CL_UNORM_...)"};
  }
}

// What the parameter called `name` is set to. Null if there is none that takes such an object.
void* argument_named(const Kernel& kernel, Parameter::Takes takes, const std::string& name) {
  for (cl_uint i = 0; i < kernel.parameters.size(); ++i) {
    const Parameter& parameter = kernel.parameters[i];
    if (parameter.takes != takes || !parameter.object) continue;
    const auto handle = static_cast<cl_kernel>(kernel.handle);
    if (get_info_text(DRIVER(clGetKernelArgInfo), handle, i, CL_KERNEL_ARG_NAME) == name) {
      return parameter.object->handle;
    }
  }
  return nullptr;
}

// `function` ends in `suffix`, and its first two arguments begin with the names given.
void check_image_call(const Entry& call, const Kernel& kernel, const std::string& function,
                      const std::string& suffix, const std::string& first,
                      const std::string& second) {
  const auto image = static_cast<cl_mem>(argument_named(kernel, Parameter::Takes::image, first));
  if (!image) return;
  const SampleKind kind = kind_of_samples(image);
  if (suffix != kind.suffix) {
    report(
        call.stack, "image function of the wrong type",
        fmt::format("the kernel {} calls {}{} on {}, which holds {}; only {}{} is defined for it",
                    kernel.name, function, suffix, first, kind.words, function, kind.suffix));
    return;
  }
  const auto sampler =
      static_cast<cl_sampler>(argument_named(kernel, Parameter::Takes::sampler, second));
  if (!sampler || suffix == "f") return;
  if (get_info<cl_filter_mode>(DRIVER(clGetSamplerInfo), sampler, CL_SAMPLER_FILTER_MODE) ==
      CL_FILTER_LINEAR) {
    report(call.stack, "linear filter on integers",
           fmt::format("the kernel {} calls {}{} with a CL_FILTER_LINEAR sampler; only read_imagef "
                       "can blend, so use CL_FILTER_NEAREST or a CL_UNORM_... image",
                       kernel.name, function, suffix));
  }
}

}  // namespace

void report_undefined_sampling(const Entry& call, const Kernel& kernel) {
  const auto is_image = [](const Parameter& one) { return one.takes == Parameter::Takes::image; };
  if (std::none_of(kernel.parameters.begin(), kernel.parameters.end(), is_image)) return;
  const auto program = get_info<cl_program>(
      DRIVER(clGetKernelInfo), static_cast<cl_kernel>(kernel.handle), CL_KERNEL_PROGRAM);
  const Tokens tokens =
      tokens_of(get_info_text(DRIVER(clGetProgramInfo), program, CL_PROGRAM_SOURCE));

  // A source that chooses between functions may never run the one that does not fit.
  const Tokens choices = {"endif", "get_image_channel_data_type"};
  if (std::find_first_of(tokens.begin(), tokens.end(), choices.begin(), choices.end()) !=
      tokens.end()) {
    return;
  }

  const Tokens body = body_of(tokens, kernel.name);
  for (std::size_t i = 0; i + 4 < body.size(); ++i) {
    if (body[i + 1] != "(" || body[i + 3] != ",") continue;
    for (const std::string function : {"read_image", "write_image"}) {
      for (const std::string suffix : {"f", "i", "ui"}) {
        if (body[i] != function + suffix) continue;
        check_image_call(call, kernel, function, suffix, body[i + 2], body[i + 4]);
      }
    }
  }
}

}  // namespace ocl_recorder
