// The stand-ins for the memory_functions of watched_calls.hpp.
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>
#include <istream>
#include <ostream>

#include "checks/early_release.hpp"
#include "checks/host_access.hpp"

using namespace cpu_device::detail;

#define READS(pointer, bytes) check_host(pointer, bytes, HostUse::read, CPU_DEVICE_CALLER)
#define COPIES(pointer, bytes) check_host(pointer, bytes, HostUse::copy, CPU_DEVICE_CALLER)
#define WRITES(pointer, bytes) check_host(pointer, bytes, HostUse::write, CPU_DEVICE_CALLER)
#define SAME_AS(name) __attribute__((alias(#name)))

namespace {

// A function that fills a buffer is checked afterwards, for the bytes that it did deliver.
std::size_t bytes_if_any(std::ptrdiff_t count) { return std::max<std::ptrdiff_t>(count, 0); }

// A pipe's two ends share an inode. Those of sockets do not, so all sockets and eventfds are taken
// for one channel, of which a read hears everything.
void pass_signals(int file, std::size_t bytes, void (*pass)(std::uintptr_t, std::size_t)) {
  struct stat status = {};
  if (!has_host_signals || bytes == 0 || fstat(file, &status) != 0) return;
  if (S_ISREG(status.st_mode) || S_ISCHR(status.st_mode)) return;
  const bool is_pipe = S_ISFIFO(status.st_mode);
  pass(is_pipe ? ~std::uintptr_t(status.st_ino) : 1,
       is_pipe || pass == send_units ? bytes : SIZE_MAX);
}

void note_freed(const void* block) {
  if (host_function != nullptr) host_function->has_freed_memory = true;
  if (has_registered_memory && host_function == nullptr) check_heap_release(block);
}

}  // namespace

extern "C" {

void* cpu_device_memmove(void* to, const void* from, std::size_t bytes) {
  COPIES(from, bytes);
  WRITES(to, bytes);
  if (const auto source = reinterpret_cast<std::uintptr_t>(from);
      may_be_unwritten_download(source, bytes))
    copy_downloaded(reinterpret_cast<std::uintptr_t>(to), source, bytes);
  return std::memmove(to, from, bytes);
}
void* cpu_device_memcpy(void*, const void*, std::size_t) SAME_AS(cpu_device_memmove);

// The compiler puts these around an assignment that only moves a number.
void cpu_device_will_copy(const void* from) {
  const auto source = reinterpret_cast<std::uintptr_t>(from);
  if (may_be_unwritten_download(source, 1)) value_being_copied = source;
}
void cpu_device_has_copied(void* to, std::size_t bytes) {
  if (value_being_copied == 0) return;
  copy_downloaded(reinterpret_cast<std::uintptr_t>(to), std::exchange(value_being_copied, 0),
                  bytes);
}

void* cpu_device_memset(void* to, int value, std::size_t bytes) {
  WRITES(to, bytes);
  return std::memset(to, value, bytes);
}

// Newer clangs call these for the copies that the language makes.
void* __tsan_memmove(void*, const void*, std::size_t) SAME_AS(cpu_device_memmove);
void* __tsan_memcpy(void*, const void*, std::size_t) SAME_AS(cpu_device_memmove);
void* __tsan_memset(void*, int, std::size_t) SAME_AS(cpu_device_memset);

int cpu_device_memcmp(const void* a, const void* b, std::size_t bytes) {
  READS(a, bytes);
  READS(b, bytes);
  return std::memcmp(a, b, bytes);
}
int cpu_device_bcmp(const void*, const void*, std::size_t) SAME_AS(cpu_device_memcmp);

const void* cpu_device_memchr(const char* from, int value, std::size_t bytes) {
  const auto* const found = static_cast<const char*>(std::memchr(from, value, bytes));
  READS(from, found != nullptr ? found + 1 - from : bytes);
  return found;
}

std::size_t cpu_device_fwrite(const void* from, std::size_t size, std::size_t count, FILE* file) {
  READS(from, size * count);
  return std::fwrite(from, size, count, file);
}
std::size_t cpu_device_fwrite_unlocked(const void*, std::size_t, std::size_t, FILE*)
    SAME_AS(cpu_device_fwrite);

std::size_t cpu_device_fread(void* to, std::size_t size, std::size_t count, FILE* file) {
  const std::size_t delivered = std::fread(to, size, count, file);
  WRITES(to, size * delivered);
  return delivered;
}
std::size_t cpu_device_fread_unlocked(void*, std::size_t, std::size_t, FILE*)
    SAME_AS(cpu_device_fread);

ssize_t cpu_device_write(int file, const void* from, std::size_t bytes) {
  READS(from, bytes);
  pass_signals(file, bytes, send_units);
  return write(file, from, bytes);
}

ssize_t cpu_device_read(int file, void* to, std::size_t bytes) {
  const ssize_t delivered = read(file, to, bytes);
  pass_signals(file, bytes_if_any(delivered), receive_units);
  WRITES(to, bytes_if_any(delivered));
  return delivered;
}

ssize_t cpu_device_pwrite(int file, const void* from, std::size_t bytes, off_t offset) {
  READS(from, bytes);
  return pwrite(file, from, bytes, offset);
}
ssize_t cpu_device_pwrite64(int, const void*, std::size_t, off_t) SAME_AS(cpu_device_pwrite);

ssize_t cpu_device_pread(int file, void* to, std::size_t bytes, off_t offset) {
  const ssize_t delivered = pread(file, to, bytes, offset);
  WRITES(to, bytes_if_any(delivered));
  return delivered;
}
ssize_t cpu_device_pread64(int, void*, std::size_t, off_t) SAME_AS(cpu_device_pread);

ssize_t cpu_device_send(int socket, const void* from, std::size_t bytes, int flags) {
  READS(from, bytes);
  pass_signals(socket, bytes, send_units);
  return send(socket, from, bytes, flags);
}

ssize_t cpu_device_recv(int socket, void* to, std::size_t bytes, int flags) {
  const ssize_t delivered = recv(socket, to, bytes, flags);
  pass_signals(socket, bytes_if_any(delivered), receive_units);
  WRITES(to, std::min(bytes, bytes_if_any(delivered)));
  return delivered;
}

int cpu_device_eventfd_write(int file, eventfd_t value) {
  return cpu_device_write(file, &value, sizeof value) == sizeof value ? 0 : -1;
}

int cpu_device_eventfd_read(int file, eventfd_t* value) {
  return cpu_device_read(file, value, sizeof *value) == sizeof *value ? 0 : -1;
}

void cpu_device_free(void* block) {
  note_freed(block);
  std::free(block);
}

void* cpu_device_realloc(void* block, std::size_t bytes) {
  note_freed(block);
  return std::realloc(block, bytes);
}

int cpu_device_munmap(void* block, std::size_t bytes) {
  note_freed(block);
  return munmap(block, bytes);
}

void cpu_device__ZdlPv(void* block) {
  note_freed(block);
  operator delete(block);
}

void cpu_device__ZdaPv(void* block) {
  note_freed(block);
  operator delete[](block);
}

void cpu_device__ZdlPvm(void* block, std::size_t /*bytes*/) { cpu_device__ZdlPv(block); }
void cpu_device__ZdaPvm(void* block, std::size_t /*bytes*/) { cpu_device__ZdaPv(block); }

std::ostream* cpu_device__ZNSo5writeEPKcl(std::ostream* stream, const char* from, long bytes) {
  READS(from, bytes_if_any(bytes));
  return &stream->write(from, bytes);
}

std::istream* cpu_device__ZNSi4readEPcl(std::istream* stream, char* to, long bytes) {
  stream->read(to, bytes);
  WRITES(to, bytes_if_any(stream->gcount()));
  return stream;
}

long cpu_device__ZNSt15basic_streambufIcSt11char_traitsIcEE5sputnEPKcl(std::streambuf* buffer,
                                                                       const char* from,
                                                                       long bytes) {
  READS(from, bytes_if_any(bytes));
  return buffer->sputn(from, bytes);
}

long cpu_device__ZNSt15basic_streambufIcSt11char_traitsIcEE5sgetnEPcl(std::streambuf* buffer,
                                                                      char* to, long bytes) {
  const long delivered = buffer->sgetn(to, bytes);
  WRITES(to, bytes_if_any(delivered));
  return delivered;
}

std::string* cpu_device__ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE6appendEPKcm(
    std::string* text, const char* from, std::size_t bytes) {
  READS(from, bytes);
  return &text->append(from, bytes);
}

std::string* cpu_device__ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE6assignEPKcm(
    std::string* text, const char* from, std::size_t bytes) {
  READS(from, bytes);
  return &text->assign(from, bytes);
}

void cpu_device__ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEC1EPKcmRKS3_(
    void* text, const char* from, std::size_t bytes, const void* /*allocator*/) {
  READS(from, bytes);
  new (text) std::string(from, bytes);
}

}  // extern "C"

#undef READS
#undef COPIES
#undef WRITES
#undef SAME_AS
