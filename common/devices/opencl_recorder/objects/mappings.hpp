// Regions of memory objects that the program has mapped.
//
// On a CPU a driver maps the object's own memory, which works at any time, mapped or not. So the
// program gets a copy, as it would from a GPU.
#pragma once

#include <list>

#include "timeline.hpp"

namespace ocl_recorder {

struct Mapping {
  std::uint64_t memory_serial = 0;
  Access access;
  sys::Stack stack;
  int trial_number = 0;
  CommandId command = 0;
  bool device_wrote = false;

  unsigned char* pointer = nullptr;  // into `copy`, or into the memory of CL_MEM_USE_HOST_PTR
  Region region;                     // of `pointer`, by host addresses
  Bytes copy;
  void* driver_pointer = nullptr;
  Region driver_region;
};

std::list<Mapping>& open_mappings();

// Hands what the program wrote to the driver's mapping, ahead of the unmap `command`.
void write_back(const Mapping& mapping, const Command& command);

void close_mapping(std::list<Mapping>::iterator mapping, const sys::Stack& unmapped_at);

void report_use_while_mapped(const Command& command);
void report_open_mappings();
void report_writes_after_unmap();
void forget_unmapped_regions();

}  // namespace ocl_recorder
