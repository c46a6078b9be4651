// What a kernel's parameters take, and whether an argument fits.
#include "checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <sys/text.hpp>

#include "bounds.hpp"
#include "objects/query.hpp"
#include "objects/registry.hpp"

namespace ocl_recorder {
namespace {

using Takes = Parameter::Takes;

// 0 unless it is a built-in number or vector.
std::size_t size_of_type(const std::string& type) {
  static constexpr std::pair<const char*, std::size_t> scalars[] = {
      {"char", 1}, {"uchar", 1}, {"short", 2}, {"ushort", 2}, {"int", 4},
      {"uint", 4}, {"float", 4}, {"long", 8},  {"ulong", 8},  {"double", 8}};
  for (const auto& [name, bytes] : scalars) {
    if (type == name) return bytes;
    for (const std::size_t lanes : {2, 3, 4, 8, 16}) {
      if (type == name + std::to_string(lanes)) return bytes * (lanes == 3 ? 4 : lanes);
    }
  }
  return 0;
}

Parameter describe_parameter(cl_kernel kernel, cl_uint index) {
  const auto query = DRIVER(clGetKernelArgInfo);
  Parameter parameter;
  parameter.name = parameter.description = fmt::format("argument {}", index);
  const std::string type = get_info_text(query, kernel, index, CL_KERNEL_ARG_TYPE_NAME);
  if (type.empty()) return parameter;
  parameter.name = get_info_text(query, kernel, index, CL_KERNEL_ARG_NAME);
  parameter.description += fmt::format(" ({} {})", type, parameter.name);

  const auto space = get_info<cl_uint>(query, kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER);
  const auto access = get_info<cl_uint>(query, kernel, index, CL_KERNEL_ARG_ACCESS_QUALIFIER);
  const auto qualifiers = get_info<cl_bitfield>(query, kernel, index, CL_KERNEL_ARG_TYPE_QUALIFIER);
  if (space == CL_KERNEL_ARG_ADDRESS_LOCAL) {
    parameter.takes = Takes::local_memory;
  } else if (type.back() == '*') {
    parameter.takes = Takes::buffer;
    parameter.only_read =
        space == CL_KERNEL_ARG_ADDRESS_CONSTANT || (qualifiers & CL_KERNEL_ARG_TYPE_CONST);
  } else if (sys::starts_with(type, "image") && access != CL_KERNEL_ARG_ACCESS_NONE) {
    parameter.takes = Takes::image;
    parameter.only_read = access == CL_KERNEL_ARG_ACCESS_READ_ONLY;
    parameter.only_written = access == CL_KERNEL_ARG_ACCESS_WRITE_ONLY;
  } else if (type == "sampler_t") {
    parameter.takes = Takes::sampler;
  } else if (!(qualifiers & CL_KERNEL_ARG_TYPE_PIPE)) {
    parameter.value_bytes = size_of_type(type);
    if (parameter.value_bytes > 0) parameter.takes = Takes::value;
  }
  return parameter;
}

void require_size(const Parameter& parameter, std::size_t given, std::size_t wanted,
                  const char* advice) {
  if (given == wanted) return;
  throw Refusal{CL_INVALID_ARG_SIZE, fmt::format("{} takes {} bytes, and was given {}; {}",
                                                 parameter.description, wanted, given, advice)};
}

// Without its &, the value itself stands where its address belongs.
void require_address(const Parameter& parameter, std::size_t size, const void* value) {
  if (!value || parameter.takes == Takes::local_memory) return;
  const auto object = find_object(value);
  if (object && !object->freed && (object->kind == Kind::memory || object->kind == Kind::sampler)) {
    const bool is_memory = object->kind == Kind::memory;
    throw Refusal{
        is_memory ? CL_INVALID_MEM_OBJECT : CL_INVALID_SAMPLER,
        fmt::format("an & is missing: {0} was given the {1} itself, and clSetKernelArg "
                    "takes the address of the variable that holds it, as in &{2}",
                    parameter.description, is_memory ? "cl_mem" : "cl_sampler", object->noun)};
  }
  if (pages_exist(value, std::min(size, sizeof(void*)))) return;
  throw Refusal{CL_INVALID_ARG_VALUE,
                fmt::format("an & is missing: {} was given the number {} as an address, and "
                            "clSetKernelArg takes the address of a variable that holds the value",
                            parameter.description, reinterpret_cast<std::intptr_t>(value))};
}

void* handle_in(const void* value) {
  void* handle = nullptr;
  if (value) std::memcpy(&handle, value, sizeof handle);
  return handle;
}

std::shared_ptr<Object> check_memory(const Entry& call, const Parameter& parameter,
                                     const void* value) {
  const auto handle = static_cast<cl_mem>(handle_in(value));
  if (!handle && parameter.takes == Takes::buffer) return nullptr;  // a null pointer is allowed
  auto object = find_object(handle);
  const bool is_memory =
      object && object->kind == Kind::memory && (!object->freed || object->returned_by_query);
  if (handle && !is_memory) {
    throw Refusal{CL_INVALID_MEM_OBJECT,
                  fmt::format("{} needs the address of a cl_mem that is still alive, not the "
                              "address of its owner or of the host's data; with an owner, write "
                              "cl_mem handle = buffer.get(); and pass &handle",
                              parameter.description)};
  }
  if (parameter.takes == Takes::buffer) {
    use_buffer(call, handle);
    return object;
  }
  const cl_mem_flags flags = use_image(call, handle).flags;
  if ((parameter.only_read && (flags & CL_MEM_WRITE_ONLY)) ||
      (parameter.only_written && (flags & CL_MEM_READ_ONLY))) {
    throw Refusal{
        CL_INVALID_ARG_VALUE,
        fmt::format("{} is {}, and the image was made with {}; the flags say what "
                    "kernels may do, not the host",
                    parameter.description, parameter.only_read ? "read_only" : "write_only",
                    parameter.only_read ? "CL_MEM_WRITE_ONLY" : "CL_MEM_READ_ONLY")};
  }
  return object;
}

}  // namespace

std::vector<Parameter> parameters_of(cl_kernel kernel) {
  const auto count = get_info<cl_uint>(DRIVER(clGetKernelInfo), kernel, CL_KERNEL_NUM_ARGS);
  std::vector<Parameter> parameters(count);
  for (cl_uint i = 0; i < count; ++i) parameters[i] = describe_parameter(kernel, i);
  return parameters;
}

std::shared_ptr<Object> check_argument(const Entry& call, const Parameter& parameter,
                                       std::size_t size, const void* value) {
  require_address(parameter, size, value);
  switch (parameter.takes) {
    case Takes::value:
      require_size(parameter, size, parameter.value_bytes,
                   "the host's variable must have the kernel's type, such as cl_int for int");
      return nullptr;
    case Takes::buffer:
    case Takes::image:
      require_size(parameter, size, sizeof(void*), "pass sizeof(cl_mem), not the data's size");
      return check_memory(call, parameter, value);
    case Takes::sampler:
      require_size(parameter, size, sizeof(void*), "pass sizeof(cl_sampler)");
      use<Sampler>(call, handle_in(value));
      return find_object(handle_in(value));
    case Takes::local_memory:
      if (!value) return nullptr;
      throw Refusal{
          CL_INVALID_ARG_VALUE,
          fmt::format("{} is local memory: pass its size and a null value", parameter.description)};
    case Takes::unknown:
      break;
  }
  auto object = size == sizeof(void*) ? find_object(handle_in(value)) : nullptr;
  if (!object || (object->kind != Kind::memory && object->kind != Kind::sampler)) return nullptr;
  use_object(call, object->kind, object->handle);
  return object;
}

}  // namespace ocl_recorder
