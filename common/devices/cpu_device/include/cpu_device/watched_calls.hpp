// The library functions that the runtime watches in host code. The compiler points each call of
// NAME at cpu_device_NAME, which checks what the function touches and then calls it.
#pragma once

#include <string_view>

namespace cpu_device {

// Those that read or write the caller's memory. The last ones are write, read, sputn and sgetn of
// the standard streams, and append and assign of std::string.
constexpr std::string_view memory_functions =
    "memcpy memmove memset memcmp bcmp memchr fwrite fwrite_unlocked fread fread_unlocked write "
    "read pwrite pwrite64 pread pread64 send recv _ZNSo5writeEPKcl _ZNSi4readEPcl "
    "_ZNSt15basic_streambufIcSt11char_traitsIcEE5sputnEPKcl "
    "_ZNSt15basic_streambufIcSt11char_traitsIcEE5sgetnEPcl "
    "_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE6appendEPKcm "
    "_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE6assignEPKcm";

}  // namespace cpu_device
