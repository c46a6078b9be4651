// Spares g++ the headers that many files begin with, which are most of its work on an answer.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace cpu_device::detail {

// Compiles the rewritten `text`, if the environment names a cache. What stands before the file's
// own first line is precompiled when it turns up for the second time. That very text is the key, so
// a file never sees a header that it does not include.
//
// False if there is nothing in the cache yet, or if g++ has anything to say: its messages are those
// of the ordinary command, which the caller then runs.
bool compile_with_header_cache(const std::vector<std::string>& compiler, std::string_view text,
                               const std::filesystem::path& scratch, const std::string& object);

}  // namespace cpu_device::detail
