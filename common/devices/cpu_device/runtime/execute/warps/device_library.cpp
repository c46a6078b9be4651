// The C library as a kernel sees it: printf is buffered, assert is a fault, and the heap is the
// device's own.
#include <fmt/core.h>

#include <cstring>

#include "addressing.hpp"
#include "core/findings.hpp"
#include "state/kernel_output.hpp"

namespace cpu_device::detail::ptx {
namespace {

// One lane's call.
struct LibraryCall {
  const Instruction* instruction;
  Warp& warp;
  int lane;

  std::byte* place_of(Extent extent) const {
    return warp.local(lane, warp.frame->local_base + extent.offset);
  }
  const CallSite& site() const { return instruction->details<CallSite>(); }

  U64 argument(std::size_t index) const {
    const Extent extent = site().arguments.at(index);
    U64 value = 0;
    std::memcpy(&value, place_of(extent), std::min(extent.bytes, sizeof value));
    return value;
  }
  void set_result(U64 value) const {
    std::memcpy(place_of(site().result), &value, std::min(site().result.bytes, sizeof value));
    std::fill_n(warp.local_flags(lane, warp.frame->local_base + site().result.offset),
                site().result.bytes, is_defined);
  }
  template <typename T>
  T read(U64 address) const {
    return *reinterpret_cast<T*>(examine_generic(instruction, warp, lane, {sizeof(T)}, address));
  }
  std::string text_at(U64 address) const {
    if (address == 0) return "(null)";
    std::string text;
    while (const char c = read<char>(address + text.size())) text += c;
    return text;
  }
};

template <typename T>
std::string formatted(const std::string& specification, T value) {
  std::string text(std::max(0, std::snprintf(nullptr, 0, specification.c_str(), value)), ' ');
  std::snprintf(text.data(), text.size() + 1, specification.c_str(), value);
  return text;
}

// The arguments lie one after another, each at a multiple of its size.
class Printer {
 public:
  explicit Printer(const LibraryCall& call) : call_(call), next_(call.argument(1)) {}

  // `format` starts after the percent sign, and loses what belongs to the conversion.
  std::string convert(std::string_view& format) {
    const std::size_t length =
        std::min(format.find_first_not_of("#0- +123456789.*hlLzjt"), format.size());
    std::string specification = "%";
    for (const char c : format.substr(0, length)) {
      specification += c == '*' ? std::to_string(take<int>()) : std::string(1, c);
    }
    const bool is_long = specification.find_first_of("lzjt") != std::string::npos;
    const std::string_view letter = format.substr(length, 1);
    format.remove_prefix(length + letter.size());
    const auto is_among = [&](std::string_view letters) {
      return !letter.empty() && letters.find(letter) != std::string_view::npos;
    };
    const std::string bare =
        specification.substr(0, specification.find_first_of("hlLzjt")) + std::string(letter);
    specification += letter;
    if (is_among("diouxX")) {
      return is_long ? formatted(specification, take<long long>())
                     : formatted(specification, take<int>());
    }
    if (is_among("aAeEfFgG")) return formatted(bare, take<double>());
    if (letter == "c") return formatted(bare, take<int>());
    if (letter == "p") return formatted(bare, take<void*>());
    if (letter == "s") return formatted(bare, call_.text_at(take<U64>()).c_str());
    return letter == "%" ? "%" : specification;
  }

  int arguments_taken = 0;

 private:
  template <typename T>
  T take() {
    ++arguments_taken;
    next_ = (next_ + sizeof(T) - 1) / sizeof(T) * sizeof(T) + sizeof(T);
    return call_.argument(1) == 0 ? T{} : call_.read<T>(next_ - sizeof(T));
  }

  const LibraryCall& call_;
  U64 next_;
};

// A kernel's printf returns the number of its arguments.
void print(const LibraryCall& call) {
  const std::string format = call.text_at(call.argument(0));
  Printer printer(call);
  for (std::string_view rest = format; !rest.empty();) {
    const std::size_t percent = rest.find('%');
    append_kernel_output(rest.substr(0, percent));
    if (percent == std::string_view::npos) break;
    rest.remove_prefix(percent + 1);
    append_kernel_output(printer.convert(rest));
  }
  call.set_result(printer.arguments_taken);
}

void print_assertion(const LibraryCall& call) {
  const uint3 block = call.warp.block->index;
  const auto& thread = call.warp.thread_index;
  fmt::print(stderr, "{}:{}: {}: block: [{},{},{}], thread: [{},{},{}] Assertion `{}` failed.\n",
             call.text_at(call.argument(1)), U32(call.argument(2)), call.text_at(call.argument(3)),
             block.x, block.y, block.z, thread[0].of[call.lane], thread[1].of[call.lane],
             thread[2].of[call.lane], call.text_at(call.argument(0)));
  stop_kernel(cudaErrorAssert);
}

// Each allocation has a slot of the arena to itself, like one of cudaMalloc's.
auto& heap_blocks = *new std::map<std::uintptr_t, std::size_t>;
std::size_t heap_bytes = 0;

void allocate_on_heap(const LibraryCall& call) {
  const std::size_t bytes = call.argument(0);
  const std::size_t limit = 8 << 20;
  call.set_result(0);
  if (bytes > limit - std::min(limit, heap_bytes)) return;
  try {
    Allocation& block = allocate(Space::device, bytes);
    block.origin.call.function = "kernel's malloc";
    block.origin.predates_trial = true;  // the heap is no leak, for the host cannot free it
    heap_bytes += heap_blocks[block.base] = bytes;
    call.set_result(block.base);
  } catch (const Refusal&) {  // it gets a null pointer
  }
}

void free_on_heap(const LibraryCall& call) {
  const U64 address = call.argument(0);
  if (address == 0) return;
  Allocation* const block = slot_owner(address);
  if (heap_blocks.count(address) > 0 && block->live) {
    heap_bytes -= heap_blocks.extract(address).mapped();
    return release(*block);
  }
  announce(call.instruction, call.warp, call.lane);
  report(Check::use_after_free, kernel_place(), "free of what the heap does not hold",
         describe_thread() + " freed memory twice, or memory that no kernel's malloc or new gave");
  stop_kernel(cudaErrorLaunchFailure);
}

template <void (*Serve)(const LibraryCall&)>
const Instruction* serve_lanes(const Instruction* instruction, Warp& warp) {
  for_each_lane(warp.active, [&](int lane) { Serve({instruction, warp, lane}); });
  return instruction + 1;
}

}  // namespace

Handler library_function(std::string_view name) {
  if (name == "vprintf") return serve_lanes<print>;
  if (name == "__assertfail") return serve_lanes<print_assertion>;
  if (name == "malloc") return serve_lanes<allocate_on_heap>;
  return name == "free" ? serve_lanes<free_on_heap> : nullptr;
}

}  // namespace cpu_device::detail::ptx
