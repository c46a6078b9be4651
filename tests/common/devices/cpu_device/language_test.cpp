// What the compiler refuses by name, and what the checks that it inserts report.
#include <cpu_device/checks.hpp>
#include <harness/catch.hpp>
#include <sys/text.hpp>

#include "program.hpp"

namespace {

// Line 2 declares, and line 3 is the kernel.
std::string with_kernel(const std::string& declarations, const std::string& body) {
  return "#include <cstdio>\n" + declarations + "\n__global__ void k(int* p) { " + body + " }\n" +
         "int main() { int* p; cudaMallocManaged(&p, 256); k<<<1, 1>>>(p); "
         "cudaDeviceSynchronize();\n"
         "  printf(\"%d\", *p); cudaFree(p); }\n";
}

}  // namespace

TEST_CASE("a kernel may call device functions and the math library") {
  const std::string correct = with_kernel(
      "struct S { __device__ int operator()() const { return 3; } };",
      "S s; *p = s() + max(1, 2) + (int)std::sqrt(4.0f) + std::abs(-1) + std::isnan(1.0f);");
  CHECK(Program::from_text(correct).run().out == "8");
}

TEST_CASE("the brackets of a launch may be spaced out", "[any-clang]") {
  const Run run = Program::from_text(R"(#include <cstdio>
    #define LAUNCH(kernel) kernel << <1, 1 >> > (p)
    template <int N> __global__ void add(int* p) { *p += N; }
    int main() {
      int* p; cudaMallocManaged(&p, 4); *p = 0;
      add<1> << <1, 4 >> 2 >> > (p); add<2> << < 1, 1 >>> (p);
      add<4><<<1, 1 >> > (p);
      LAUNCH(add<8>);
      cudaDeviceSynchronize(); printf("%d", *p); cudaFree(p);
    })")
                      .run();
  CHECK(run.out == "15");
}

TEST_CASE("an index outside a thread's array is named, however far it strays") {
  for (const std::string index : {"-1", "4", "14", "100000000"}) {
    const std::string body = "int own[4] = {}; *p = " + index + "; own[*p] = 1; *p = own[*p & 3];";
    const Run run = Program::from_text(with_kernel("", body)).run();
    require_words(run.errors,
                  "snippet.cu:3: index outside its array [array-index]\n"
                  "  thread 0 of block 0 used index " +
                      index + " in an array of type 'int");
  }
}

TEST_CASE("a copy of a struct is checked, whatever lies on its other side") {
  const std::string declarations = "struct Tables { float4 first[3], second[3]; };";
  const std::string in_a_table = "static __device__ Tables own; own.second[1] = *(float4*)(p + 1);";
  require_words(Program::from_text(with_kernel(declarations, in_a_table)).run().errors,
                "read at a misaligned address");

  const std::string body =
      "int full[7] = {1, 2, 3, 4, 5, 6, 7}; char sparse[40] = {1, 2, 3, 4, 5, 6, 7, 8, 9}; "
      "*p = 2; *p = full[*p] + sparse[*p];";
  const Run run = Program::from_text(with_kernel("", body)).run();
  CHECK(run.out == "6");
  require_silence(run.errors);
}

TEST_CASE("a struct that lies just past its array is not copied or bound unnoticed",
          "[any-clang]") {
  const std::string declarations = "__device__ int x_of(const int2& v) { return v.x; }";
  const Run run = Program::from_text(with_kernel(declarations, R"(int2 own[2] = {}; *p = 2;
    const int2* end = &own[*p];
    const int2 copy = own[*p];
    *p = x_of(own[*p]) + (end - own) + copy.x;)"))
                      .run();
  CHECK(!sys::contains(run.errors, "snippet.cu:4:"));
  require_words(run.errors, "snippet.cu:5: index outside its array");
  require_words(run.errors, "snippet.cu:6: index outside its array");
}

TEST_CASE("a thread's array is checked through a pointer too", "[any-clang]") {
  const std::string declarations =
      "__device__ void fill(float* to, int count) { while (count-- > 0) *to++ = 1; }";
  const std::string body = R"(float first[9], second[20], pad[8] = {}; *p = 9;
    fill(first, *p + EXTRA);
    fill(second, 20);
    const float* one = first + 1;
    float sum = pad[*p - 9] + one[8 - *p - EXTRA];
    const float* either = first;
    if (*p > 0) either = second;
    for (const float value : first) sum += value * either[19];
    *p = sum;)";
  const auto run_with = [&](const char* extra) {
    return Program::from_text(with_kernel(declarations, sys::replace_all(body, "EXTRA", extra)))
        .run();
  };
  const Run correct = run_with("0");
  require_silence(correct.errors);
  CHECK(correct.out == "10");
  const std::string errors = run_with("1").errors;
  require_words(errors, "snippet.cu:2: index outside its array");
  require_words(errors, "snippet.cu:7: index outside its array");
}

TEST_CASE("a kernel that takes a host variable by reference is told so", "[any-clang]") {
  const Run run = Program::from_text(R"(struct Size { int w, h; };
    __global__ void area(int* out, const Size& size) { *out = size.h; }
    int main() { int* p; cudaMalloc(&p, 4); area<<<1, 1>>>(p, Size{2, 3}); cudaFree(p); })")
                      .run();
  require_words(run.errors,
                "read the parameter 'size' of the kernel area (line 2), which is a "
                "reference to a variable in the host's memory. Remove the &");
}

TEST_CASE("a launch or a recursion that may be too much for a GPU gets a note", "[any-clang]") {
  const Run run = Program::from_text(R"(
    __device__ int mix(int n) { return n == 0 ? 1 : mix(n - 1) * 3 ^ n; }
    __global__ void recurse(int* p, int n) { *p = mix(n); }
    __global__ void hold(int* p) {
      int v[54];
      for (int i = 0; i < 54; ++i) v[i] = p[i * 1024 + threadIdx.x];
      __syncthreads();
      for (int i = 0; i < 54; ++i) p[i * 1024 + (threadIdx.x ^ 1)] = v[i];
    }
    int main() {
      int* p; cudaMalloc(&p, 1 << 18); cudaMemset(p, 0, 1 << 18);
      hold<<<1, 1024>>>(p); recurse<<<1, 1>>>(p, 64); return cudaFree(p);
    })")
                      .run();
  CHECK(run.status == 0);
  require_words(run.errors, "note: a GPU may refuse to launch hold with 1024 threads");
  require_words(run.errors, "note: a GPU may run out of stack at ");
}

TEST_CASE("each line keeps its own accesses, and a variable without a value shows", "[any-clang]") {
  const Run run = Program::from_text(with_kernel("", R"(float sum; sum += 1; *p = sum != sum;
    p[64] = 1;
    p[64] = 2;)"))
                      .run();
  require_words(run.errors, "snippet.cu:4: write out of bounds");
  require_words(run.errors, "snippet.cu:5: write out of bounds");
  CHECK(run.out == "1");
}

TEST_CASE("what the device lacks is refused by name") {
  // Declarations, a kernel's body, and the names. clang stops at a header that it cannot find.
  const std::vector<std::string> cases[] = {
      {"#include <cudnn.h>", "", "cudnn.h"},
      {"#include <cublas_v2.h>", "", "cublas_v2.h"},
      {"#include <nvtx3/nvToolsExt.h>", "", "nvtx3/nvToolsExt.h"},
      {"#include <cuda_fp8.h>", "__nv_fp8_e4m3 small;", "__nv_fp8_e4m3"},
      {("#include <cuda.h>\nvoid f() { cudaIpcMemHandle_t handle;\ncudaIpcGetMemHandle(0, 0);\n"
        "cudaGraphAddNode(0, 0, 0, 0, 0, 0);\ncuInit(0); }"),
       "*p = tex2DGrad<int>(0, 0, 0, {}, {});", "cudaIpcMemHandle_t", "cudaIpcGetMemHandle",
       "cudaGraphAddNode", "cuInit", "tex2DGrad"},
      {"", R"(asm volatile("griddepcontrol.wait;");)", "the PTX instruction griddepcontrol"},
      {"__global__ void inner() {}", "inner<<<1, 1>>>();", "a launch inside a kernel"},
  };
  for (const auto& each : cases) {
    const sys::Outcome outcome = Program::from_text(with_kernel(each[0], each[1])).compiled;
    CHECK(outcome.code == cpu_device::unsupported_exit_status);
    for (std::size_t i = 2; i < each.size(); ++i)
      require_words(outcome.output, "does not support " + each[i] + "; that needs a GPU");
  }
}

TEST_CASE("what nvcc compiles and no GPU can run is refused") {
  const std::string declarations =
      "int h() { return 1; } __host__ __device__ int f() { return h(); }\n"
      "__device__ void d() {} void g() { void (*address)() = d; }";
  require_words(Program::from_text(with_kernel(declarations, "")).compiled.output,
                "host code takes the address of 'd'");
  const sys::Outcome used =
      Program::from_text(with_kernel(sys::split(declarations, '\n')[0], "*p = f();")).compiled;
  CHECK(used.code == 1);
  require_words(used.output, "snippet.cu:2:60: error: device code calls 'h'");
}

TEST_CASE("an mbarrier orders the threads that wait for it, and no others") {
  const Program program = Program::from_text(R"(#include <cstdio>
__global__ void reverse(int* out, bool waits) {
  __shared__ unsigned long long barrier;
  __shared__ int values[64];
  const unsigned address = __cvta_generic_to_shared(&barrier);
  if (threadIdx.x == 0) asm volatile("mbarrier.init.shared.b64 [%0], 64;" :: "r"(address) : "memory");
  __syncthreads();
  values[threadIdx.x] = threadIdx.x;
  unsigned long long token;
  asm volatile("mbarrier.arrive.shared.b64 %0, [%1];" : "=l"(token) : "r"(address) : "memory");
  for (int is_over = !waits; !is_over;) {
    asm volatile("{ .reg .pred p; mbarrier.test_wait.shared.b64 p, [%1], %2; selp.b32 %0, 1, 0, p; }"
                 : "=r"(is_over) : "r"(address), "l"(token) : "memory");
  }
  out[threadIdx.x] = values[63 - threadIdx.x];
}
int main(int, char** argv) {
  int* out;
  cudaMallocManaged(&out, 256);
  reverse<<<1, 64>>>(out, argv[1][0] == 'w');
  cudaDeviceSynchronize();
  printf("%d %d", out[0], out[62]);
  cudaFree(out);
})");
  const Run waiting = program.run({"wait"});
  CHECK(waiting.out == "63 1");
  require_silence(waiting.errors);
  require_words(program.run({"hurry"}).errors, "[shared-race]");
}

TEST_CASE("an ordinary mistake keeps its line, and is not blamed on the device") {
  const sys::Outcome outcome =
      Program::from_text(with_kernel("__constant__ int c[2];", "__shared__ int a, b[2];\n\noops;"))
          .compiled;
  CHECK(outcome.code == 1);
  require_words(outcome.output, "snippet.cu:5:");
  require_words(
      Program::from_text("__global__ void k() {}\nint main() { k<<<1, 1>>(); }").compiled.output,
      "A launch is written kernel<<<grid, block>>>(arguments)");
}

TEST_CASE("a reduction that trusts a warp's lockstep gets a GPU's answer, and a report") {
  const std::string text = R"(#include <cstdio>
__global__ void sum(int* out) {
  __shared__ volatile int s[64];
  const int t = threadIdx.x;
  s[t] = t;
  __syncthreads();
  if (t < 32) for (int step = 32; step > 0; step /= 2) s[t] += s[t + step];
  if (t == 0) printf("%d", s[0]);
}
int main() { sum<<<1, 64>>>(nullptr); cudaDeviceSynchronize(); })";
  const Run checked = Program::from_text(text).run();
  CHECK(checked.out == "2016");
  require_words(checked.errors, "snippet.cu:7: race in shared memory");
  const Run plain = Program::from_text(text, unchecked).run();
  CHECK(plain.out == "2016");
  require_silence(plain.errors);
}

TEST_CASE("unchecked, a mistake does what it does on a GPU") {
  const Program program = Program::from_text(R"(#include <cstdio>
__global__ void poke(int* p, long i) { p[i] = 1; }
int main(int, char** argv) {
  int* p;
  cudaMalloc(&p, 40);
  if (argv[1][0] == 'h') return *p;
  poke<<<1, 1>>>(p, atol(argv[1]));
  printf("%s", cudaGetErrorName(cudaDeviceSynchronize()));
})",
                                             unchecked);
  const Run near = program.run({"10"});
  CHECK(near.out == "cudaSuccess");
  require_silence(near.errors);
  CHECK(near.status == 0);
  CHECK(program.run({"100000000"}).out == "cudaErrorIllegalAddress");
  CHECK(program.run({"host"}).status == 128 + 11);
}

TEST_CASE("output that nobody waited for is lost, with a note; times are labelled") {
  const Run run = Program::from_text(R"(#include <cstdio>
__global__ void hello() { printf("hello"); }
int main() {
  cudaEvent_t e; float ms;
  cudaEventCreate(&e); cudaEventRecord(e); cudaEventSynchronize(e);
  cudaEventElapsedTime(&ms, e, e); cudaEventDestroy(e);
  hello<<<1, 1>>>();
})")
                      .run();
  require_silence(run.out);
  require_words(run.errors, "it appears after cudaDeviceSynchronize()");
  require_words(run.errors, "simulated");
}

TEST_CASE("a touch map says which thread wrote each byte, padding included") {
  const Run run = Program::from_text(R"(#include <cpu_device/inspect.hpp>
#include <cstdio>
__global__ void mark(short* row) { row[blockIdx.x * 2 + threadIdx.x] = 1; }
int main() {
  cpu_device::begin_trial();
  short* image; size_t pitch;
  cudaMallocPitch(&image, &pitch, 6, 2);
  mark<<<2, 2>>>(image);
  cudaFree(image);
  const auto map = cpu_device::touch_maps().at(0);
  printf("%d %zu:", map.written, map.touches.size());
  for (int i = 1; i < 10; i += 2) printf(" %d.%d", map.touches[i].block, map.touches[i].thread);
})")
                      .run();
  CHECK(run.out == "1 1024: 0.0 0.1 1.0 1.1 -1.0");
}
