// What the shared-memory checks do as blocks and launches begin and end.
#pragma once

#include "block_state.hpp"

namespace cpu_device::detail {

// Each block finds its shared memory unwritten, and full of nonsense.
void wipe_shared_memory(BlockState& block);

// The flags of these bytes of the running block, or null if they are not inside a variable. After
// setting a flag to the source of an undefined value, call the second function.
ByteFlag* shared_flags(std::uintptr_t address, std::size_t bytes);
void note_undefined_in_shared(std::uintptr_t address);

// Lets these bytes be read although nothing has written them.
void excuse_unwritten_shared(std::uintptr_t address, std::size_t bytes);

// Such reads are held back until the launch ends.
void note_unwritten_shared_read(const std::string& place, const std::string& detail);
void conclude_unwritten_shared_reads(bool report_them);

}  // namespace cpu_device::detail
