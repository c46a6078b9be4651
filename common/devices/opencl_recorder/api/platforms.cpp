// Listing platforms and devices, and asking about them.
#include "objects/platforms.hpp"
#include "driver.hpp"

using namespace ocl_recorder;

namespace {

void require_room_for_list(cl_uint capacity, const void* list, cl_uint* count_out) {
  if (list && capacity == 0) throw Refusal{CL_INVALID_VALUE, "the list has room for 0 entries"};
  if (!list && !count_out) throw Refusal{CL_INVALID_VALUE, "the list and the count are both null"};
  if (count_out) *count_out = 0;
}

template <class Handle>
void give_list(const std::vector<Handle>& all, cl_uint capacity, Handle* list, cl_uint* count_out) {
  for (size_t i = 0; list && i < capacity && i < all.size(); ++i) list[i] = all[i];
  if (count_out) *count_out = all.size();
}

}  // namespace

cl_int clGetPlatformIDs(cl_uint capacity, cl_platform_id* platforms, cl_uint* count_out) {
  return enter(__func__, [&](Entry&) {
    require_room_for_list(capacity, platforms, count_out);
    give_list(visible_platforms(), capacity, platforms, count_out);
  });
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint capacity,
                      cl_device_id* devices, cl_uint* count_out) {
  return enter(__func__, [&](Entry&) {
    require_room_for_list(capacity, devices, count_out);
    give_list(visible_devices(platform, type), capacity, devices, count_out);
  });
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t size, void* value,
                         size_t* size_out) {
  return enter(__func__, [&](Entry&) {
    const Reply reply{size, value, size_out};
    if (!platform) platform = visible_platforms().front();
    if (is_pretended(platform)) return answer_for_pretended(platform, name, reply);
    reply.forward(DRIVER(clGetPlatformInfo), platform, name);
  });
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void* value,
                       size_t* size_out) {
  return enter(__func__, [&](Entry&) {
    const Reply reply{size, value, size_out};
    if (is_pretended(device)) return answer_for_pretended(device, name, reply);
    reply.forward(DRIVER(clGetDeviceInfo), device, name);
  });
}

cl_int clRetainDevice(cl_device_id device) {
  return enter(__func__, [&](Entry&) {
    if (!is_pretended(device)) require_success(DRIVER(clRetainDevice)(device));
  });
}

cl_int clReleaseDevice(cl_device_id device) {
  return enter(__func__, [&](Entry&) {
    if (!is_pretended(device)) require_success(DRIVER(clReleaseDevice)(device));
  });
}
