// Shared virtual memory. Its commands are ordered with the others, and its bytes are not watched.
#include "driver.hpp"

#include "enqueue.hpp"
#include "objects/registry.hpp"

using namespace ocl_recorder;

void* clSVMAlloc(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment) {
  return enter(__func__, nullptr, [&](Entry& call) {
    use<Context>(call, context);
    return DRIVER(clSVMAlloc)(context, flags, size, alignment);
  });
}

void clSVMFree(cl_context context, void* pointer) {
  enter(__func__, [&](Entry& call) {
    use<Context>(call, context);
    DRIVER(clSVMFree)(context, pointer);
  });
}

cl_int clEnqueueSVMFree(cl_command_queue queue, cl_uint count, void* pointers[],
                        void(CL_CALLBACK* free_them)(cl_command_queue, cl_uint, void*[], void*),
                        void* user_data, cl_uint wait_count, const cl_event* wait_list,
                        cl_event* event) {
  return enter(__func__, [&](Entry& call) {
    Enqueue enqueue(call, queue, wait_count, wait_list, event);
    enqueue.submit(DRIVER(clEnqueueSVMFree), count, pointers, free_them, user_data);
  });
}

cl_int clEnqueueSVMMemcpy(cl_command_queue queue, cl_bool blocking, void* target,
                          const void* source, size_t size, cl_uint wait_count,
                          const cl_event* wait_list, cl_event* event) {
  return enter(__func__, [&](Entry& call) {
    Enqueue enqueue(call, queue, wait_count, wait_list, event, blocking);
    enqueue.submit(DRIVER(clEnqueueSVMMemcpy), CL_FALSE, target, source, size);
  });
}

cl_int clEnqueueSVMMemFill(cl_command_queue queue, void* pointer, const void* pattern,
                           size_t pattern_size, size_t size, cl_uint wait_count,
                           const cl_event* wait_list, cl_event* event) {
  return enter(__func__, [&](Entry& call) {
    Enqueue enqueue(call, queue, wait_count, wait_list, event);
    enqueue.submit(DRIVER(clEnqueueSVMMemFill), pointer, pattern, pattern_size, size);
  });
}

cl_int clEnqueueSVMMap(cl_command_queue queue, cl_bool blocking, cl_map_flags flags, void* pointer,
                       size_t size, cl_uint wait_count, const cl_event* wait_list,
                       cl_event* event) {
  return enter(__func__, [&](Entry& call) {
    Enqueue enqueue(call, queue, wait_count, wait_list, event, blocking);
    enqueue.submit(DRIVER(clEnqueueSVMMap), CL_FALSE, flags, pointer, size);
  });
}

cl_int clEnqueueSVMUnmap(cl_command_queue queue, void* pointer, cl_uint wait_count,
                         const cl_event* wait_list, cl_event* event) {
  return enter(__func__, [&](Entry& call) {
    Enqueue enqueue(call, queue, wait_count, wait_list, event);
    enqueue.submit(DRIVER(clEnqueueSVMUnmap), pointer);
  });
}

cl_int clEnqueueSVMMigrateMem(cl_command_queue queue, cl_uint count, const void** pointers,
                              const size_t* sizes, cl_mem_migration_flags flags, cl_uint wait_count,
                              const cl_event* wait_list, cl_event* event) {
  return enter(__func__, [&](Entry& call) {
    Enqueue enqueue(call, queue, wait_count, wait_list, event);
    enqueue.submit(DRIVER(clEnqueueSVMMigrateMem), count, pointers, sizes, flags);
  });
}
