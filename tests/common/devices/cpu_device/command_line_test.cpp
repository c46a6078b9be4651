// cpu-nvcc in nvcc's place, as a Makefile calls it.
#include <cpu_device/checks.hpp>
#include <harness/catch.hpp>
#include <sys/text.hpp>

#include "program.hpp"

namespace {

namespace fs = std::filesystem;

struct Project {
  void write(const std::string& name, const std::string& text) const {
    sys::write_file(folder.path() / name, text);
  }

  sys::Outcome shell(const std::string& script) const {
    sys::Command command({"sh", "-ec", "nvcc() { \"$0\" \"$@\"; }\n" + script, CPU_NVCC});
    command.directory = folder.path();
    command.environment = environment;
    return sys::run(command);
  }

  sys::TempDir folder;
  Environment environment;
};

}  // namespace

TEST_CASE("a program is built from several files and languages, with nvcc's options",
          "[any-clang]") {
  const Project project;
  project.write("toolkit/cuda_runtime.h", "#error a toolkit's header\n");
  project.write("include dir/scale.h", "#define SCALE 2\n");
  project.write("helper.cu", R"(#include <scale.h>
__device__ int hundred();
__device__ int2 scaled(int2 v) { return {v.x * SCALE + hundred(), 0}; }
)");
  project.write("values.cu", R"(__device__ int offset;
static __device__ int own = 100;
__device__ int hundred() { return own; }
)");
  project.write("kernel.cu", R"(#include <algorithm>
extern __device__ int offset;
static __device__ int own;
__device__ int2 scaled(int2 v);
namespace { __global__ void k(int* p) { *p = scaled({std::min(*p, LIMIT), 0}).x + offset + own; } }
void launch(int* p) {
  const int values[] = {10, 1000};
  cudaMemcpyToSymbol(offset, &values[0], 4);
  cudaMemcpyToSymbol(own, &values[1], 4);
  k<<<1, 1>>>(p);
}
#ifndef CUDA_API_PER_THREAD_DEFAULT_STREAM
#error
#endif
)");
  project.write("seven.c", "int seven(void) { int new = 7; return new; }\n");
  project.write("main.cpp", R"(#include <cuda_runtime.h>
#include <cstdio>
extern "C" int seven(void);
void launch(int* p);
int main(int, char** argv) {
  int* p;
  cudaMallocManaged(&p, 4);
  *p = seven();
  launch(p);
  cudaDeviceSynchronize();
  std::printf("%d %s", *p, argv[1]);
  cudaFree(p);
})");
  const sys::Outcome outcome = project.shell(R"(
nvcc -ccbin g++ -m64 -O3 -std=c++11 -gencode arch=compute_75,code=sm_75 -I 'include dir' -MMD -dc helper.cu values.cu
nvcc -arch=sm_80 -rdc=true --expt-relaxed-constexpr --default-stream per-thread -DLIMIT=3 \
  -Xcompiler -Wall,-fPIC -Itoolkit -g -G -c kernel.cu -o k.o
nvcc -lib -o libparts.a helper.o values.o k.o
nvcc -dlink helper.o k.o -o link.o
nvcc -Itoolkit main.cpp seven.c link.o -L. -lparts -lcudart -lcufft -o program -run --run-args word)");
  CHECK(outcome.output == "1116 word");
  CHECK(sys::read_file(project.folder.path() / "helper.d") ==
        "helper.o: helper.cu \\\n  include\\ dir/scale.h\n");
}

TEST_CASE("--fmad=false keeps a product apart from its sum, and a float4 is one access",
          "[any-clang]") {
  const Project project;
  project.write("a.cu", "__global__ void k(float4* p) { p[0] = p[1]; p[2].x += p[3].x * p[4].x; }");
  const std::string fused = project.shell("nvcc -ptx a.cu; cat a.ptx").output;
  require_words(fused, "fma.rn.f32");
  require_words(fused, "ld.global.v4");
  require_words(fused, "st.global.v4");
  require_words(project.shell("nvcc -ptx --fmad=false a.cu; cat a.ptx").output, "mul.rn.f32");
}

TEST_CASE("a wrong command line is explained") {
  const Project project;
  project.write("a.cu", "");
  project.write("notes.txt", "");
  const std::pair<const char*, const char*> cases[] = {
      {"nvcc", "no input files"},
      {"nvcc a.cu --frobnicate", "unknown option '--frobnicate'"},
      {"nvcc b.cu", "there is no file 'b.cu'"},
      {"nvcc notes.txt", "'notes.txt' is not a .cu"},
      {"nvcc a.cu -o", "'-o' needs a value"},
      {"nvcc a.cu --fmad=no", "neither true nor false"},
      {"nvcc -c a.cu a.cu -o a.o", "-o names one file"},
      {"nvcc a.cu -o a.cu", "would overwrite"},
  };
  for (const auto& [command, words] : cases) {
    const sys::Outcome outcome = project.shell(command);
    CHECK(outcome.code == 1);
    require_words(outcome.output, words);
  }
}

TEST_CASE("a warning is shown once, and is an error only when asked") {
  const Project project;
  project.write("a.cu", "__host__ __device__ int f(int a) { if (a) return 1; }\n");
  const sys::Outcome warned = project.shell("nvcc -c a.cu");
  CHECK(warned.ok());
  require_words(warned.output, "a.cu:1:53: warning: ");
  CHECK(warned.output.find("warning") == warned.output.rfind("warning"));
  CHECK(project.shell("nvcc -Werror all-warnings -c a.cu").code == 1);
  require_silence(project.shell("nvcc -w -c a.cu").output);
}

TEST_CASE("a header cache changes neither what compiles nor what is reported", "[any-clang]") {
  Project project;
  project.environment[cpu_device::header_cache_variable] = project.folder.path() / "cache";
  project.write("include/value.h", "#pragma once\n#include <string>\nint value() { return 1; }\n");
  project.write("a.cu",
                "#include <value.h>\nint main() { return std::to_string(value()).size(); }");
  const auto count_precompiled = [&] { return project.shell("ls cache/*/*.pch | wc -l").output; };
  CHECK(project.shell("nvcc -Iinclude -c a.cu").ok());
  CHECK(count_precompiled() == "2\n");  // CUDA's own, for each side
  CHECK(project.shell("nvcc -Iinclude -MD a.cu -run").code == 1);
  CHECK(count_precompiled() == "4\n");
  CHECK(project.shell("nvcc -Iinclude -MD -c a.cu; grep -q include/value.h a.d").ok());

  project.write("include/value.h", "#include <string>\nint value() { return 100; }\n");  // no guard
  CHECK(project.shell("nvcc -Iinclude a.cu -run").code == 3);
  project.write("a.cu", "\nstd::string text;");
  require_words(project.shell("nvcc -Iinclude -c a.cu").output, "a.cu:2:6: error: ");
}
