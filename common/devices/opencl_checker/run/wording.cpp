#include "wording.hpp"

#include <fmt/core.h>

#include <cctype>
#include <cstdlib>
#include <sys/text.hpp>

#include "built_ins/interface.hpp"
#include "compile/compile.hpp"
#include "state/arena.hpp"

namespace ocl_checker {
namespace {

using sys::contains;

// In this order.
constexpr std::pair<const char*, const char*> translations[] = {
    {"the __device__ variable the ", "the "},
    {"the __constant__ variable the ", "the "},
    {"the __shared__ variable the ", "the "},
    {"__device__", "__global"},
    {"__constant__", "__constant"},
    {"__shared__", "__local"},
    {"a local variable", "a private variable"},
    {" local array", " private array"},
    {"A local variable", "A private variable"},
    {"lanes of a warp", "work-items of a work-group"},
    {"__syncwarp()", "a barrier"},
    {"; __threadfence_block() does not reach other blocks", ""},
    {"shared memory", "local memory"},
    {"same __syncthreads()", "same barrier"},
    {"__syncthreads()", "barrier"},
    {"__threadfence()", "mem_fence(CLK_GLOBAL_MEM_FENCE)"},
    {"atomicAdd", "atomic_add"},
    {"cudaMemset", "clEnqueueFillBuffer"},
    {"__float2int_rn", "convert_int_sat"},
    {"__float2ll_rn", "convert_long_sat"},
    {"__float2uint_rn", "convert_uint_sat"},
    {"__float2ull_rn", "convert_ulong_sat"},
    {"fminf(fmaxf(", "fmin(fmax("},
    {"C++", "OpenCL C"},
    {" thread", " work-item"},
    {" block", " work-group"},
    {" warp", " work-group"}};

// Reads "5" or "(5,2)" at `at`, and moves past it.
std::optional<Sizes> read_position(const std::string& text, std::size_t& at) {
  const bool has_brackets = text[at] == '(';
  const char* next = &text[at + (has_brackets ? 1 : 0)];
  if (std::isdigit(static_cast<unsigned char>(*next)) == 0) return std::nullopt;
  Sizes position{};
  for (std::size_t& part : position) {
    char* end = nullptr;
    part = std::strtoul(next, &end, 10);
    next = end + (has_brackets ? 1 : 0);
    if (!has_brackets || *end != ',') break;
  }
  at = next - text.data();
  return position;
}

std::string listed(const Sizes& sizes, const Request& request, const char* separator) {
  std::string text = std::to_string(sizes[0]);
  for (std::size_t axis = 1; axis < request.dimensions; ++axis)
    text.append(separator).append(std::to_string(sizes[axis]));
  return text;
}

// The group that `text` names at `at`, after `words`. It moves past them.
std::optional<Sizes> read_group(const std::string& text, std::string_view words, std::size_t& at) {
  if (at == std::string::npos || text.compare(at, words.size(), words) != 0) return std::nullopt;
  std::size_t end = at + words.size();
  const std::optional<Sizes> group = read_position(text, end);
  if (group) at = end;
  return group;
}

// "thread (1,2) of block (3,0)" gets its global ID. A thread without a block is of the first named.
std::string with_global_ids(std::string text, const Request& request) {
  constexpr std::string_view thread = "thread ";
  constexpr std::string_view of_block = " of block ";
  std::size_t first_block = text.find(of_block);
  const Sizes usual_group = read_group(text, of_block, first_block).value_or(Sizes{});
  for (std::size_t start = 0; (start = text.find(thread, start)) != std::string::npos; ++start) {
    std::size_t end = start + thread.size();
    std::optional<Sizes> id = read_position(text, end);
    if (!id) continue;
    const Sizes group = read_group(text, of_block, end).value_or(usual_group);
    for (int axis = 0; axis < 3; ++axis)
      (*id)[axis] += group[axis] * request.local_size[axis] + request.offset[axis];
    const std::string numbers = listed(*id, request, ",");
    text.replace(start, end - start,
                 "work-item " + (request.dimensions == 1 ? numbers : "(" + numbers + ")"));
  }
  return text;
}

std::string translated(const std::string& words, const Request& request) {
  std::string text = " " + with_global_ids(words, request);
  for (const auto& [cuda, opencl] : translations) text = sys::replace_all(text, cuda, opencl);
  // A variable of a kernel is called KERNEL_$_NAME.
  for (std::size_t at = 0; (at = text.find("_$_")) != std::string::npos;) {
    const std::size_t start = text.rfind(' ', at) + 1;
    text.erase(start, at + 3 - start);
  }
  text = sys::replace_all(text, fmt::format("({}:", source_file), "(the source's line ");
  return text.substr(1);
}

const Memory* memory_named_in(const std::string& detail, const Request& request) {
  for (std::size_t i = 0; i < request.memory.size(); ++i) {
    if (contains(detail, describe_memory(request, i) + " (")) return &request.memory[i];
  }
  return nullptr;
}

// Mistakes that have another cause or another cure in OpenCL.
void explain(sys::Finding& finding, const Request& request) {
  std::string& title = finding.title;
  std::string& detail = finding.detail;
  const std::string access = title.substr(0, title.find(' '));
  const Memory* memory = memory_named_in(detail, request);
  const bool is_buffer = memory != nullptr && contains(detail, "the buffer ");
  constexpr const char* about_flags =
      ", and the buffer's flags forbid that; they say what kernels may do, not the host";
  if (finding.check == "use-after-free" || finding.check == "host-pointer") {
    title = access + " out of bounds";
    detail = detail.substr(0, detail.find(access == "read" ? " read " : " wrote ")) +
             " used an address that is far from every buffer; is its index far out of range?";
  } else if (is_buffer && contains(title, "to constant memory")) {
    title = "write to a CL_MEM_READ_ONLY buffer";
    detail = detail.substr(0, detail.rfind(';')) + about_flags;
  } else if (is_buffer && finding.check == "uninitialized" && !memory->may_read) {
    title = "read of a CL_MEM_WRITE_ONLY buffer";
    detail = detail.substr(0, detail.find(" bytes)") + 7) + about_flags;
  } else if (is_buffer && finding.check == "out-of-bounds") {
    const bool is_before = contains(detail, "byte -") || contains(detail, "bytes -");
    title = access + (is_before ? " before the start of a buffer" : " past the end of a buffer");
    detail += is_before ? "; can its index be negative?"
                        : "; do the work-items outside the picture return early?";
    if (!is_before && access == "read")
      detail += " Does the last one load more than its own pixel?";
  } else if (finding.check == "misaligned") {
    detail += ". vloadN and vstoreN need only the alignment of one element";
  } else if (finding.check == "shared-race" || finding.check == "global-race") {
    detail = sys::replace_all(detail, "No barrier",
                              finding.check[0] == 's' ? "No barrier(CLK_LOCAL_MEM_FENCE)"
                                                      : "No barrier(CLK_GLOBAL_MEM_FENCE)");
    if (contains(request.source.text, "async_work_group"))
      detail += ". An asynchronous copy is complete only after wait_group_events";
  }
}

// A line that the user's file does not have is quoted.
void quote_line(sys::Finding& finding, const Request& request) {
  if (!contains(finding.place, source_file)) return;
  const std::size_t number = std::stoul(finding.place.substr(finding.place.rfind(':') + 1));
  const std::vector<std::string> lines = sys::split(request.source.text, '\n');
  finding.place.clear();
  if (number < 1 || number > lines.size()) return;
  finding.detail += fmt::format("\nThat is in the kernel {}, at line {} of its source:\n  {}",
                                request.kernel, number, sys::trim(lines[number - 1]));
}

}  // namespace

std::string describe_memory(const Request& request, std::size_t index) {
  std::vector<std::string> names;
  bool is_image = false;
  for (const Argument& argument : request.arguments) {
    const bool is_memory =
        argument.kind == Argument::Kind::buffer || argument.kind == Argument::Kind::image;
    if (!is_memory || argument.memory != index) continue;
    names.push_back(argument.name);
    is_image = argument.kind == Argument::Kind::image;
  }
  return fmt::format("the {} {}", is_image ? "image" : "buffer", sys::join(names, " or "));
}

sys::Finding in_opencl_words(sys::Finding finding, const Request& request) {
  finding.title = translated(finding.title, request);
  finding.detail = translated(finding.detail, request);
  explain(finding, request);
  quote_line(finding, request);
  return finding;
}

std::optional<sys::Finding> as_missing_flag(const sys::Finding& finding, unsigned flag,
                                            const std::string& barrier_place) {
  const bool is_local = flag == opencl::local_fence;
  if (finding.check != (is_local ? "shared-race" : "global-race")) return std::nullopt;
  // A work-item has its value before it passes any barrier, so the place may then be overwritten.
  const std::string race = finding.detail.substr(0, finding.detail.find(". "));
  if (!is_local && contains(race.substr(race.find(", which ") + 1), " read")) return std::nullopt;
  const char* name = is_local ? "CLK_LOCAL_MEM_FENCE" : "CLK_GLOBAL_MEM_FENCE";
  return sys::Finding{
      barrier_place, fmt::format("barrier without {}", name),
      fmt::format("later{}, {}. A barrier orders only the memory that its flags name, so add {}",
                  cpu_device::detail::line_suffix(finding.place), race, name),
      "barrier"};
}

std::string about_open_size(const Request& request) {
  return fmt::format(
      "\nThe launch leaves the local size to the driver, which may choose work-groups of {}.",
      listed(request.local_size, request, "x"));
}

}  // namespace ocl_checker
