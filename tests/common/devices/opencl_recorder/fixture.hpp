// A fresh trial with a device, some kernels, and short ways to use them.
#pragma once

#include <algorithm>
#include <harness/catch.hpp>
#include <ocl/program.hpp>
#include <ocl/session.hpp>
#include <ocl_recorder/recorder.hpp>
#include <string>
#include <sys/text.hpp>
#include <vector>

namespace rec = ocl_recorder;
using Bytes = std::vector<unsigned char>;

inline const char* const kernels = R"(
  kernel void copy(global const uchar* src, global uchar* dst, int count) {
    int i = get_global_id(0);
    if (i < count) dst[i] = src[i];
  }
  kernel void fill(global uchar* dst, int width, int shift) {
    dst[(int)get_global_id(1) * width + (int)get_global_id(0) + shift] = 7;
  }
  kernel void swap_pairs(global uchar* data) {
    int i = 2 * get_global_id(0);
    uchar first = data[i];
    data[i] = data[i + 1];
    data[i + 1] = first;
  }
  kernel void swap_red_blue(read_only image2d_t src, sampler_t how, write_only image2d_t dst) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imageui(dst, at, read_imageui(src, how, at).zyxw);
  })";

inline Bytes ramp(std::size_t size) {
  Bytes bytes(size);
  for (std::size_t i = 0; i < size; ++i) bytes[i] = i % 200 + 1;
  return bytes;
}

inline std::string as_text(const std::vector<rec::Remark>& remarks) {
  std::string text;
  for (const auto& remark : remarks) text += remark.title + ": " + remark.detail + "\n";
  return text;
}

// Exactly one remark, with this title and these words.
inline void check_only(const std::vector<rec::Remark>& remarks, const std::string& title,
                       const std::string& words = "") {
  INFO(as_text(remarks));
  REQUIRE(remarks.size() == 1);
  CHECK(remarks[0].title == title);
  CHECK(sys::contains(remarks[0].detail, words));
}

inline void check_finding(const std::string& title, const std::string& words = "") {
  check_only(rec::findings(true), title, words);
}

inline void check_clean() {
  std::string complaints = as_text(rec::findings(true)) + as_text(rec::refusals());
  for (const std::string& sentence : rec::unchecked_kernels()) complaints += sentence + "\n";
  INFO(complaints);
  CHECK(complaints.empty());
}

inline bool is_line(const rec::Remark& remark, const std::string& file, int line) {
  return sys::contains(remark.place + "$", file + ":" + std::to_string(line) + "$");
}

// Made before the trial begins, as a test's session is, and so never counted as a leak.
struct Fixture {
  explicit Fixture(cl_command_queue_properties properties = 0) {
    rec::begin_trial();
    session = ocl::open_session(properties);
    context = session.context.get();
    queue = session.queue.get();
    program = ocl::build_program(context, session.device, kernels);
    rec::begin_trial();
  }

  // These live as long as the fixture. Making one starts the trial afresh.
  cl_mem buffer(std::size_t size, cl_mem_flags flags = CL_MEM_READ_WRITE, void* host = nullptr) {
    return keep(clCreateBuffer(context, flags, size, host, nullptr));
  }
  cl_mem buffer_of(Bytes content, cl_mem_flags flags = CL_MEM_READ_WRITE) {
    return buffer(content.size(), flags | CL_MEM_COPY_HOST_PTR, content.data());
  }
  cl_mem image(std::size_t width, std::size_t height, cl_mem_flags flags = CL_MEM_READ_WRITE,
               void* host = nullptr, std::size_t pitch_bytes = 0) {
    return keep(new_image(width, height, flags, host, pitch_bytes));
  }
  cl_command_queue another_queue(cl_command_queue_properties properties = 0) {
    queues.emplace_back(clCreateCommandQueue(context, session.device, properties, nullptr));
    rec::begin_trial();
    return queues.back().get();
  }
  cl_mem keep(cl_mem made) {
    REQUIRE(made != nullptr);
    memory.emplace_back(made);
    rec::begin_trial();
    return made;
  }

  cl_mem new_image(std::size_t width, std::size_t height, cl_mem_flags flags, void* host = nullptr,
                   std::size_t pitch_bytes = 0) const {
    const cl_image_format format{CL_RGBA, CL_UNSIGNED_INT8};
    cl_image_desc shape{};
    shape.image_type = CL_MEM_OBJECT_IMAGE2D;
    shape.image_width = width;
    shape.image_height = height;
    shape.image_row_pitch = pitch_bytes;
    return clCreateImage(context, flags, &format, &shape, host, nullptr);
  }

  template <class... Args>
  cl_int run(const char* name, std::vector<std::size_t> global, const Args&... args) const {
    const ocl::Kernel kernel = ocl::create_kernel(program.get(), name);
    ocl::set_args(kernel.get(), args...);
    return clEnqueueNDRangeKernel(queue, kernel.get(), global.size(), nullptr, global.data(),
                                  nullptr, 0, nullptr, nullptr);
  }

  Bytes read(cl_mem from, std::size_t size) const {
    Bytes bytes(size);
    CL_CHECK(clEnqueueReadBuffer(queue, from, CL_TRUE, 0, size, bytes.data(), 0, nullptr, nullptr));
    return bytes;
  }

  Bytes read_image(cl_mem from, std::size_t width, std::size_t height) const {
    Bytes bytes(4 * width * height);
    const std::size_t origin[] = {0, 0, 0};
    const std::size_t region[] = {width, height, 1};
    CL_CHECK(clEnqueueReadImage(queue, from, CL_TRUE, origin, region, 0, 0, bytes.data(), 0,
                                nullptr, nullptr));
    return bytes;
  }

  unsigned char* map(cl_mem mapped, cl_map_flags flags, std::size_t size,
                     cl_bool blocking = CL_TRUE) const {
    cl_int status = CL_SUCCESS;
    void* pointer =
        clEnqueueMapBuffer(queue, mapped, blocking, flags, 0, size, 0, nullptr, nullptr, &status);
    CL_CHECK(status);
    return static_cast<unsigned char*>(pointer);
  }

  void unmap(cl_mem mapped, void* pointer) const {
    CL_CHECK(clEnqueueUnmapMemObject(queue, mapped, pointer, 0, nullptr, nullptr));
  }

  ocl::Session session;
  cl_context context = nullptr;
  cl_command_queue queue = nullptr;
  ocl::Program program;
  std::vector<ocl::Mem> memory;
  std::vector<ocl::Queue> queues;
};
