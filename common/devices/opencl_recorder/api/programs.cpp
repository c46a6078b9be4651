// Making and building programs.
#include "driver.hpp"

#include <fmt/core.h>

#include <sys/text.hpp>

#include "checks/checks.hpp"
#include "checks/kernel_runs.hpp"
#include "objects/platforms.hpp"
#include "objects/quarantine.hpp"
#include "objects/query.hpp"
#include "objects/registry.hpp"
#include "trial.hpp"

using namespace ocl_recorder;

namespace {

using BuildCallback = void(CL_CALLBACK*)(cl_program, void*);

void require_real_devices(cl_uint count, const cl_device_id* devices) {
  if ((count == 0) != (devices == nullptr)) {
    throw Refusal{CL_INVALID_VALUE, "the device list and its length disagree"};
  }
  for (cl_uint i = 0; i < count; ++i) require_real(devices[i]);
}

// Whether the driver has built it is for the driver to say.
cl_program track_built_program(Entry& call, cl_program program) {
  track<Program>(call, program).built = true;
  return program;
}

// Parameters' names and types make for better refusals, and a driver keeps them only on request.
std::string driver_options(const Program& program) {
  if (!program.from_source) return program.options;
  // Some drivers default to a later language, and would accept what others refuse.
  const char* language = sys::contains(program.options, "-cl-std=") ? "" : " -cl-std=CL1.2";
  std::string options = program.options + language + " -cl-kernel-arg-info";
  // Without this macro of the later language, PoCL 7 declares no image function.
  if (sys::contains(options, "-cl-std=CL1")) options += " -D__opencl_c_images=1";
  return options;
}

void require_compiled(const Entry& call, cl_int status, cl_program program) {
  if (status == CL_BUILD_PROGRAM_FAILURE || status == CL_COMPILE_PROGRAM_FAILURE) {
    throw Refusal{status, "the OpenCL C source does not compile", readable_logs(program)};
  }
  require_success(status);
  note_warnings(call, program);
}

// The driver builds while we wait. The callback comes afterwards, whatever the outcome.
void notify_built(BuildCallback notify, cl_program program, void* user_data) {
  if (!notify) return;
  const Unlocked unlocked;
  notify(program, user_data);
}

}  // namespace

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char** strings,
                                     const size_t* lengths, cl_int* status) {
  return enter(__func__, status, [&](Entry& call) {
    use<Context>(call, context);
    if (count == 0 || !strings) throw Refusal{CL_INVALID_VALUE, "there are no source strings"};
    for (cl_uint i = 0; i < count; ++i) {
      if (!strings[i]) throw Refusal{CL_INVALID_VALUE, fmt::format("string {} is null", i)};
      call.source += lengths && lengths[i] ? std::string(strings[i], lengths[i]) : strings[i];
    }
    // An included file may have changed since the last build.
    const std::string key = sys::contains(call.source, "include")
                                ? ""
                                : fmt::format("{} {}", static_cast<void*>(context), call.source);
    const auto reused = std::static_pointer_cast<Program>(take_reusable(Kind::program, key));
    cl_program handle =
        reused ? static_cast<cl_program>(reused->handle)
               : make(DRIVER(clCreateProgramWithSource), context, count, strings, lengths);
    auto& program = track<Program>(call, handle);
    program.from_source = true;
    program.source = std::make_shared<Source>(Source{call.source, call.stack});
    program.reuse_key = key;
    if (reused) program.driver_built_with = reused->driver_built_with;
    return handle;
  });
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint device_count,
                                     const cl_device_id* devices, const size_t* lengths,
                                     const unsigned char** binaries, cl_int* binary_status,
                                     cl_int* status) {
  return enter(__func__, status, [&](Entry& call) {
    use<Context>(call, context);
    require_real_devices(device_count, devices);
    return track_built_program(call, make(DRIVER(clCreateProgramWithBinary), context, device_count,
                                          devices, lengths, binaries, binary_status));
  });
}

cl_program clCreateProgramWithBuiltInKernels(cl_context context, cl_uint device_count,
                                             const cl_device_id* devices, const char* names,
                                             cl_int* status) {
  return enter(__func__, status, [&](Entry& call) {
    use<Context>(call, context);
    require_real_devices(device_count, devices);
    return track_built_program(call, make(DRIVER(clCreateProgramWithBuiltInKernels), context,
                                          device_count, devices, names));
  });
}

cl_program clCreateProgramWithIL(cl_context context, const void* code, size_t size,
                                 cl_int* status) {
  return enter(__func__, status, [&](Entry& call) {
    use<Context>(call, context);
    return track_built_program(call, make(DRIVER(clCreateProgramWithIL), context, code, size));
  });
}

cl_int clBuildProgram(cl_program handle, cl_uint device_count, const cl_device_id* devices,
                      const char* options, BuildCallback notify, void* user_data) {
  return enter(__func__, [&](Entry& call) {
    auto& program = use<Program>(call, handle);
    require_real_devices(device_count, devices);
    call.options = program.options = options ? options : "";
    const auto all =
        get_info_list<cl_device_id>(DRIVER(clGetProgramInfo), handle, CL_PROGRAM_DEVICES);
    const bool for_all = !devices || all == std::vector(devices, devices + device_count);

    cl_int status = CL_SUCCESS;
    if (program.built || !for_all || program.driver_built_with != program.options) {
      free_quarantined_kernels();
      program.driver_built_with.reset();
      const auto build = DRIVER(clBuildProgram);
      compile_beside(program, [&] {
        status =
            build(handle, device_count, devices, driver_options(program).c_str(), nullptr, nullptr);
      });
    }
    if (status == CL_SUCCESS) program.built = true;
    if (status == CL_SUCCESS && for_all) program.driver_built_with = program.options;
    if (!program.driver_built_with) program.reuse_key.clear();
    notify_built(notify, handle, user_data);
    require_compiled(call, status, handle);
  });
}

cl_int clCompileProgram(cl_program handle, cl_uint device_count, const cl_device_id* devices,
                        const char* options, cl_uint header_count, const cl_program* headers,
                        const char** header_names, BuildCallback notify, void* user_data) {
  return enter(__func__, [&](Entry& call) {
    auto& program = use<Program>(call, handle);
    require_real_devices(device_count, devices);
    for (cl_uint i = 0; headers && i < header_count; ++i) use<Program>(call, headers[i]);
    call.options = program.options = options ? options : "";
    program.driver_built_with.reset();
    program.reuse_key.clear();
    free_quarantined_kernels();
    const cl_int status =
        DRIVER(clCompileProgram)(handle, device_count, devices, driver_options(program).c_str(),
                                 header_count, headers, header_names, nullptr, nullptr);
    notify_built(notify, handle, user_data);
    require_compiled(call, status, handle);
  });
}

cl_program clLinkProgram(cl_context context, cl_uint device_count, const cl_device_id* devices,
                         const char* options, cl_uint input_count, const cl_program* inputs,
                         BuildCallback notify, void* user_data, cl_int* status) {
  cl_program linked = nullptr;  // even a failed link may give a program, to hold the log
  enter(__func__, status, [&](Entry& call) {
    use<Context>(call, context);
    require_real_devices(device_count, devices);
    for (cl_uint i = 0; inputs && i < input_count; ++i) use<Program>(call, inputs[i]);
    cl_int outcome = CL_SUCCESS;
    linked = DRIVER(clLinkProgram)(context, device_count, devices, options, input_count, inputs,
                                   nullptr, nullptr, &outcome);
    if (linked) {
      track_built_program(call, linked);
      if (input_count == 1) {
        use<Program>(call, linked).source = use<Program>(call, inputs[0]).source;
        use<Program>(call, linked).options = use<Program>(call, inputs[0]).options;
      }
      notify_built(notify, linked, user_data);
    }
    if (outcome != CL_SUCCESS) throw Refusal{outcome, linked ? readable_logs(linked) : ""};
    return linked;
  });
  return linked;
}

cl_int clGetProgramInfo(cl_program program, cl_program_info name, size_t size, void* value,
                        size_t* size_out) {
  return forward_query<Program>(__func__, program, name, {size, value, size_out});
}

cl_int clGetProgramBuildInfo(cl_program handle, cl_device_id device, cl_program_build_info name,
                             size_t size, void* value, size_t* size_out) {
  return enter(__func__, [&](Entry& call) {
    const auto& program = use<Program>(call, handle);
    require_real(device);
    const Reply reply{size, value, size_out};
    if (name == CL_PROGRAM_BUILD_OPTIONS && program.from_source) {
      return reply.give_text(program.options);
    }
    if (program.driver_built_with &&
        !program.built) {  // an earlier trial's build is not this one's
      if (name == CL_PROGRAM_BUILD_STATUS) return reply.give<cl_build_status>(CL_BUILD_NONE);
      if (name == CL_PROGRAM_BUILD_LOG) return reply.give_text("");
    }
    if (name != CL_PROGRAM_BUILD_LOG) {
      return reply.forward(DRIVER(clGetProgramBuildInfo), handle, device, name);
    }
    size_t drivers_size = 0;  // asked for so that the driver can refuse the device
    require_success(DRIVER(clGetProgramBuildInfo)(handle, device, name, 0, nullptr, &drivers_size));
    const std::string log = readable_log(handle, device);
    reply.give_text(log);
    if (value) trial().logs_fetched.insert(sys::trim(log));
  });
}
