#include <harness/opencl.hpp>
#include <ocl/program.hpp>

namespace exercise {
const char* source();
}

TEST_CASE("counting") {
  harness::trial("to 8", [] {
    const ocl::Session session = ocl::open_session();
    cl_context context = session.context.get();
    const ocl::Program program = ocl::build_program(context, session.device, exercise::source());
    const ocl::Kernel kernel = ocl::create_kernel(program.get(), "count");
    cl_int numbers[8] = {};
    const std::size_t count = std::size(numbers);
    const ocl::Mem buffer(
        clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof numbers, nullptr, nullptr));
    ocl::set_args(kernel.get(), buffer);
    CL_CHECK(clEnqueueNDRangeKernel(session.queue.get(), kernel.get(), 1, nullptr, &count, &count,
                                    0, nullptr, nullptr));
    CL_CHECK(clEnqueueReadBuffer(session.queue.get(), buffer.get(), CL_TRUE, 0, sizeof numbers,
                                 numbers, 0, nullptr, nullptr));
    harness::require_equal(numbers[7], 7, "The last number");
  });
}
