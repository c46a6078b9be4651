// What the recorder remembers about each kind of OpenCL object.
#pragma once

#include "driver.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <sys/stack.hpp>
#include <vector>

#include "region.hpp"

namespace ocl_recorder {

using CommandId = std::uint64_t;  // ascending; 0 is no command

enum class Kind { context, queue, memory, sampler, program, kernel, event };

// The record outlives the object, so that a stale handle is recognised.
struct Object {
  virtual ~Object() = default;

  Kind kind{};
  void* handle = nullptr;
  const char* noun = "";
  std::uint64_t serial = 0;  // unlike a handle, never used twice
  int trial_number = 0;

  int references = 1;
  int references_before_trial = 0;
  int answer_references = 0;  // taken in this trial
  sys::Stack answer_took_at;
  sys::Stack released_at;

  bool returned_by_query = false;  // released, but a live object holds it and a query gave it out
  bool freed = false;              // by the driver too, so that its address may now be anything
  bool has_destructor = false;     // the program will notice when the driver frees it
  std::string reuse_key;           // see take_reusable(); empty if it cannot be reused
  std::size_t device_bytes = 0;    // kept allocated while it is in quarantine
  std::vector<cl_mem> holds;       // references of ours that end with it
};

template <Kind Which>
struct ObjectOf : Object {
  static constexpr Kind type = Which;
};

using Context = ObjectOf<Kind::context>;
using Sampler = ObjectOf<Kind::sampler>;

struct Queue : ObjectOf<Kind::queue> {
  cl_command_queue_properties properties = 0;
  CommandId fence = 0;  // the latest command that all later ones have to follow
};

struct Event : ObjectOf<Kind::event> {
  CommandId command = 0;  // 0 for a user event
  std::string command_name;
  cl_command_queue_properties queue_properties = 0;
  bool is_skipped_launch = false;  // the driver was given a marker in its place
  bool polled = false;
};

// The driver's buffer that holds one of the program's between two guard zones.
struct Storage {
  cl_mem handle = nullptr;
  std::size_t guard_before = 0;
  std::size_t size = 0;
  std::size_t guard_after = 0;
};

struct Memory : ObjectOf<Kind::memory> {
  cl_mem_object_type memory_type = CL_MEM_OBJECT_BUFFER;
  cl_mem_flags flags = 0;             // as the program gave them
  unsigned char* host_ptr = nullptr;  // with CL_MEM_USE_HOST_PTR
  std::size_t size = 0;
  // 1 for each byte that something has written, or null if all have been. A sub-buffer has its
  // parent's.
  std::shared_ptr<Bytes> written;

  // Buffers
  Storage storage;
  std::shared_ptr<Memory> parent;  // of a sub-buffer
  std::size_t offset = 0;          // in the parent

  // Images
  cl_image_format format{};
  std::size_t pixel_bytes = 0;
  std::array<std::size_t, 3> extent{};
  Region host_layout;  // of host_ptr

  bool is_buffer() const { return memory_type == CL_MEM_OBJECT_BUFFER; }
};

struct Source {
  std::string text;
  sys::Stack given_at;
};

struct Program : ObjectOf<Kind::program> {
  bool from_source = false;
  std::shared_ptr<const Source> source;  // also of a program that is linked from only one
  bool built = false;
  std::string options;
  std::optional<std::string> driver_built_with;  // set before `built` when the program is reused
};

struct Parameter {
  enum class Takes { unknown, value, buffer, image, sampler, local_memory };
  Takes takes = Takes::unknown;
  std::string name;
  std::string description;      // "argument 2 (int width)"
  std::size_t value_bytes = 0;  // 0 when the type is not a built-in one
  bool only_read = false;
  bool only_written = false;

  bool is_set = false;
  bool is_svm_pointer = false;
  Bytes value;
  std::size_t local_bytes = 0;
  std::shared_ptr<Object> object;  // the memory object or sampler that it is set to
};

struct Kernel : ObjectOf<Kind::kernel> {
  std::string name;
  std::shared_ptr<const Source> source;  // its program's, as are the options
  std::string options;
  std::vector<Parameter> parameters;
  bool needs_whole_groups = true;  // OpenCL C 2.0 and later allow a smaller last work-group
};

}  // namespace ocl_recorder
