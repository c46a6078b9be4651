// Making images and samplers.
#include "driver.hpp"

#include "checks/bounds.hpp"
#include "objects/query.hpp"
#include "objects/registry.hpp"

using namespace ocl_recorder;

namespace {

std::array<size_t, 3> extent_of(const cl_image_desc& shape) {
  switch (shape.image_type) {
    case CL_MEM_OBJECT_IMAGE1D_ARRAY:
      return {shape.image_width, shape.image_array_size, 1};
    case CL_MEM_OBJECT_IMAGE2D:
      return {shape.image_width, shape.image_height, 1};
    case CL_MEM_OBJECT_IMAGE2D_ARRAY:
      return {shape.image_width, shape.image_height, shape.image_array_size};
    case CL_MEM_OBJECT_IMAGE3D:
      return {shape.image_width, shape.image_height, shape.image_depth};
    default:
      return {shape.image_width, 1, 1};
  }
}

// Some drivers end the process over a descriptor that they do not expect.
void require_image_request(const cl_image_format* format, const cl_image_desc* shape,
                           const void* host_ptr) {
  if (!format) throw Refusal{CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, "the format is null"};
  const cl_channel_type type = format->image_channel_data_type;
  const bool is_packed =
      type == CL_UNORM_SHORT_565 || type == CL_UNORM_SHORT_555 || type == CL_UNORM_INT_101010;
  if (format->image_channel_order == CL_RGB && !is_packed) {
    throw Refusal{CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
                  "CL_RGB exists only for packed types such as CL_UNORM_SHORT_565; give three-byte "
                  "pixels a fourth byte and use CL_RGBA"};
  }
  if (!shape || shape->image_type < CL_MEM_OBJECT_IMAGE2D ||
      shape->image_type > CL_MEM_OBJECT_IMAGE1D_BUFFER || shape->num_mip_levels != 0 ||
      shape->num_samples != 0) {
    throw Refusal{CL_INVALID_IMAGE_DESCRIPTOR, ""};
  }
  for (const size_t length : extent_of(*shape)) {
    if (length == 0) throw Refusal{CL_INVALID_IMAGE_SIZE, ""};
  }
  if (!host_ptr && !shape->buffer && (shape->image_row_pitch || shape->image_slice_pitch)) {
    throw Refusal{CL_INVALID_IMAGE_DESCRIPTOR,
                  "the pitches describe the host pointer's memory, and must be 0 without one"};
  }
}

// The same image again, holding the host's pixels or else poison.
cl_mem make_filled_image(cl_context context, const cl_image_format& format,
                         const cl_image_desc& shape, Memory& record, const void* host_ptr,
                         size_t row_pitch, size_t slice_pitch) {
  if (row_pitch % record.pixel_bytes != 0) {
    throw Refusal{CL_INVALID_IMAGE_DESCRIPTOR, "the row pitch is not a whole number of pixels"};
  }
  try {
    record.host_layout = host_pixels(record, record.extent.data(), row_pitch, slice_pitch);
  } catch (const Refusal& refusal) {
    throw Refusal{CL_INVALID_IMAGE_DESCRIPTOR, refusal.cause};
  }
  Bytes pixels = host_ptr ? gather(host_ptr, record.host_layout) : Bytes(record.size, poison);
  if (!host_ptr) record.written = std::make_shared<Bytes>(record.size);
  // The recorder keeps the host to its access flags, and has to read the image itself.
  const cl_mem_flags flags =
      (record.flags & ~(CL_MEM_USE_HOST_PTR | host_access_flags)) | CL_MEM_COPY_HOST_PTR;
  return make(DRIVER(clCreateImage), context, flags, &format, &shape, pixels.data());
}

cl_mem make_image(Entry& call, cl_context context, cl_mem_flags flags,
                  const cl_image_format* format, const cl_image_desc* shape, void* host_ptr) {
  use<Context>(call, context);
  require_host_pointer_flags(flags, host_ptr);
  require_image_request(format, shape, host_ptr);
  if (shape->buffer) {  // what is written through the image is not followed
    const auto& written = use<Memory>(call, shape->buffer).written;
    if (written) written->assign(written->size(), 1);
  }

  Memory record;
  call.format = record.format = *format;
  call.flags = record.flags = flags;
  call.memory_type = record.memory_type = shape->image_type;
  record.extent = extent_of(*shape);
  call.region.assign(record.extent.begin(), record.extent.end());

  // An empty image comes first: the driver checks the request, and tells a pixel's size.
  cl_image_desc packed = *shape;
  if (!shape->buffer) packed.image_row_pitch = packed.image_slice_pitch = 0;
  cl_mem handle =
      make(DRIVER(clCreateImage), context, flags & ~(CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR),
           format, &packed, nullptr);
  record.pixel_bytes = get_info<size_t>(DRIVER(clGetImageInfo), handle, CL_IMAGE_ELEMENT_SIZE);
  record.size = record.pixel_bytes * record.extent[0] * record.extent[1] * record.extent[2];
  if (!shape->buffer) {
    DRIVER(clReleaseMemObject)(handle);
    handle = make_filled_image(context, *format, packed, record, host_ptr, shape->image_row_pitch,
                               shape->image_slice_pitch);
  }
  if (flags & CL_MEM_USE_HOST_PTR) record.host_ptr = static_cast<unsigned char*>(host_ptr);
  call.bytes = record.device_bytes = record.size;

  const auto image = std::make_shared<Memory>(record);
  add_object(call, image, Kind::memory, handle);
  image->noun = "image";
  return handle;
}

cl_image_desc describe_image(cl_mem_object_type type, size_t width, size_t height, size_t depth,
                             size_t row_pitch, size_t slice_pitch) {
  cl_image_desc shape{};
  shape.image_type = type;
  shape.image_width = width;
  shape.image_height = height;
  shape.image_depth = depth;
  shape.image_row_pitch = row_pitch;
  shape.image_slice_pitch = slice_pitch;
  return shape;
}

cl_sampler track_sampler(Entry& call, cl_sampler sampler) {
  track<Sampler>(call, sampler);
  const auto query = DRIVER(clGetSamplerInfo);
  call.normalized_coords = get_info<cl_bool>(query, sampler, CL_SAMPLER_NORMALIZED_COORDS);
  call.addressing_mode = get_info<cl_addressing_mode>(query, sampler, CL_SAMPLER_ADDRESSING_MODE);
  call.filter_mode = get_info<cl_filter_mode>(query, sampler, CL_SAMPLER_FILTER_MODE);
  return sampler;
}

}  // namespace

cl_mem clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                     const cl_image_desc* shape, void* host_ptr, cl_int* status) {
  return enter(__func__, status, [&](Entry& call) {
    return make_image(call, context, flags, format, shape, host_ptr);
  });
}

cl_mem clCreateImageWithProperties(cl_context context, const cl_mem_properties* properties,
                                   cl_mem_flags flags, const cl_image_format* format,
                                   const cl_image_desc* shape, void* host_ptr, cl_int* status) {
  return enter(__func__, status, [&](Entry& call) {
    require_no_properties(properties);
    return make_image(call, context, flags, format, shape, host_ptr);
  });
}

cl_mem clCreateImage2D(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                       size_t width, size_t height, size_t row_pitch, void* host_ptr,
                       cl_int* status) {
  return enter(__func__, status, [&](Entry& call) {
    const auto shape = describe_image(CL_MEM_OBJECT_IMAGE2D, width, height, 0, row_pitch, 0);
    return make_image(call, context, flags, format, &shape, host_ptr);
  });
}

cl_mem clCreateImage3D(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                       size_t width, size_t height, size_t depth, size_t row_pitch,
                       size_t slice_pitch, void* host_ptr, cl_int* status) {
  return enter(__func__, status, [&](Entry& call) {
    const auto shape =
        describe_image(CL_MEM_OBJECT_IMAGE3D, width, height, depth, row_pitch, slice_pitch);
    return make_image(call, context, flags, format, &shape, host_ptr);
  });
}

cl_int clGetImageInfo(cl_mem image, cl_image_info name, size_t size, void* value,
                      size_t* size_out) {
  return enter(__func__, [&](Entry& call) {
    answer_query(use_image(call, image), DRIVER(clGetImageInfo), image, name,
                 {size, value, size_out});
  });
}

cl_sampler clCreateSampler(cl_context context, cl_bool normalized_coords,
                           cl_addressing_mode addressing, cl_filter_mode filter, cl_int* status) {
  return enter(__func__, status, [&](Entry& call) {
    use<Context>(call, context);
    if (filter != CL_FILTER_NEAREST && filter != CL_FILTER_LINEAR) {  // PoCL takes anything
      throw Refusal{CL_INVALID_VALUE,
                    "the filter is no CL_FILTER_ value; the address mode comes first, and then "
                    "the filter"};
    }
    const bool repeats =
        addressing == CL_ADDRESS_REPEAT || addressing == CL_ADDRESS_MIRRORED_REPEAT;
    if (repeats && !normalized_coords) {
      throw Refusal{CL_INVALID_VALUE,
                    "the address modes that repeat need normalised coordinates, which run from 0 "
                    "to 1 across the image"};
    }
    return track_sampler(
        call, make(DRIVER(clCreateSampler), context, normalized_coords, addressing, filter));
  });
}

cl_sampler clCreateSamplerWithProperties(cl_context context,
                                         const cl_sampler_properties* properties, cl_int* status) {
  return enter(__func__, status, [&](Entry& call) {
    use<Context>(call, context);
    return track_sampler(call, make(DRIVER(clCreateSamplerWithProperties), context, properties));
  });
}

cl_int clGetSamplerInfo(cl_sampler sampler, cl_sampler_info name, size_t size, void* value,
                        size_t* size_out) {
  return forward_query<Sampler>(__func__, sampler, name, {size, value, size_out});
}
