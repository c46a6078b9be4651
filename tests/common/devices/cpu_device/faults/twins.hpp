// Each case is a faulty program and its correct twin in one: `PROGRAM CASE faulty|correct`.
//
// A comment "// CASE finds CHECK: TITLE" stands on the line before the one that the faulty twin
// must be reported at. A case with no such comment is correct both ways, and must draw no report.
// After it, "// CASE says: WORDS" gives words that the report must have.
#pragma once

#include <cstdio>
#include <cstring>
#include <map>
#include <string>
#include <vector>

inline std::map<std::string, void (*)(bool)>& cases() {
  static std::map<std::string, void (*)(bool)> all;
  return all;
}

#define CASE(name)                                                   \
  void name(bool faulty);                                            \
  const bool name##_is_listed = cases().emplace(#name, name).second; \
  void name([[maybe_unused]] bool faulty)

// Device memory that holds 0, 1, 2, ...
template <typename T>
class Numbers {
 public:
  explicit Numbers(std::size_t count) {
    std::vector<T> host(count);
    for (std::size_t i = 0; i < count; ++i) host[i] = static_cast<T>(i);
    cudaMalloc(&device_, count * sizeof(T));
    cudaMemcpy(device_, host.data(), count * sizeof(T), cudaMemcpyHostToDevice);
  }
  ~Numbers() { cudaFree(device_); }
  Numbers(const Numbers&) = delete;
  Numbers& operator=(const Numbers&) = delete;

  operator T*() const { return device_; }

 private:
  T* device_ = nullptr;
};

int main(int argc, char** argv) {  // NOLINT(misc-definitions-in-headers)
  if (argc != 3) return 2;
  cases().at(argv[1])(std::strcmp(argv[2], "faulty") == 0);
  return cudaDeviceSynchronize() == cudaSuccess ? 0 : 3;
}
