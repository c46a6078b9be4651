// The entry points that make, measure, adjust and destroy plans.
#include <cufftXt.h>
#include <fmt/core.h>

#include "checks/recent_writes.hpp"
#include "plans.hpp"

using namespace cpu_device::detail;

namespace {

// Arguments are checked inside the call that is being served.
struct Describe {
  std::function<Request()> request;
  std::array<const void*, 2> last_embeds{};  // where the input's and the output's were read

  Request operator()() const { return request(); }
};

Describe basic(const std::vector<long long>& n, cufftType type, int batch = 1) {
  return {[=] { return basic_request(n, types_of(type), batch); }};
}

template <typename Int>
struct SideArguments {
  const Int* embed;
  Int stride;
  Int distance;
};

template <typename Int, typename... Types>
Describe many(int rank, const Int* n, SideArguments<Int> input, SideArguments<Int> output,
              Int batch, Types... type_arguments) {
  const auto last_of = [=](const Int* embed) {
    return embed != nullptr && fft_layout::is_valid_rank(rank) ? embed + rank - 1 : nullptr;
  };
  const auto describe = [=] {
    const FftTypes types = types_of(type_arguments...);
    if (!fft_layout::is_valid_rank(rank)) {
      throw FftRefusal{CUFFT_INVALID_VALUE, fmt::format("rank is {}, and may be 1, 2 or 3", rank)};
    }
    require_argument(n, "n");
    Request request = basic_request({n, n + rank}, types, batch);
    for (const auto& [side, given] :
         {std::pair{&request.input, input}, {&request.output, output}}) {
      side->stride = given.stride;
      side->distance = given.distance;
      if (given.embed != nullptr) side->embed.assign(given.embed, given.embed + rank);
    }
    return checked(request);
  };
  return {describe, {last_of(input.embed), last_of(output.embed)}};
}

void make_described(Plan& plan, const Describe& describe) {
  make_plan(plan, describe());
  for (const int side : {0, 1}) {
    if (const void* const embed = describe.last_embeds.at(side))
      plan.embeds_set_at.at(side) = last_writer_of(embed);
  }
}

cufftResult plan_at_once(const char* function, cufftHandle* handle, const Describe& describe) {
  return serve_fft(function, [&] {
    require_argument(handle, "the address to store the handle at");
    Plan plan;
    make_described(plan, describe);
    *handle = plan.handle = create_plan();
    find_plan(*handle) = plan;
  });
}

cufftResult make(const char* function, cufftHandle handle, size_t* work_bytes,
                 const Describe& describe) {
  return serve_fft(function, [&] {
    Plan& plan = find_plan(handle);
    require_argument(work_bytes, "the address to store the work size at");
    make_described(plan, describe);
    *work_bytes = work_bytes_of(*plan.request);
  });
}

cufftResult measure(const char* function, std::optional<cufftHandle> handle, size_t* work_bytes,
                    const Describe& describe) {
  return serve_fft(function, [&] {
    if (handle) find_plan(*handle);
    require_argument(work_bytes, "the address to store the work size at");
    *work_bytes = work_bytes_of(describe());
  });
}

}  // namespace

cufftResult cufftPlan1d(cufftHandle* plan, int nx, cufftType type, int batch) {
  return plan_at_once(__func__, plan, basic({nx}, type, batch));
}
cufftResult cufftPlan2d(cufftHandle* plan, int nx, int ny, cufftType type) {
  return plan_at_once(__func__, plan, basic({nx, ny}, type));
}
cufftResult cufftPlan3d(cufftHandle* plan, int nx, int ny, int nz, cufftType type) {
  return plan_at_once(__func__, plan, basic({nx, ny, nz}, type));
}
cufftResult cufftPlanMany(cufftHandle* plan, int rank, int* n, int* inembed, int istride, int idist,
                          int* onembed, int ostride, int odist, cufftType type, int batch) {
  return plan_at_once(
      __func__, plan,
      many(rank, n, {inembed, istride, idist}, {onembed, ostride, odist}, batch, type));
}

cufftResult cufftMakePlan1d(cufftHandle plan, int nx, cufftType type, int batch,
                            size_t* work_bytes) {
  return make(__func__, plan, work_bytes, basic({nx}, type, batch));
}
cufftResult cufftMakePlan2d(cufftHandle plan, int nx, int ny, cufftType type, size_t* work_bytes) {
  return make(__func__, plan, work_bytes, basic({nx, ny}, type));
}
cufftResult cufftMakePlan3d(cufftHandle plan, int nx, int ny, int nz, cufftType type,
                            size_t* work_bytes) {
  return make(__func__, plan, work_bytes, basic({nx, ny, nz}, type));
}
cufftResult cufftMakePlanMany(cufftHandle plan, int rank, int* n, int* inembed, int istride,
                              int idist, int* onembed, int ostride, int odist, cufftType type,
                              int batch, size_t* work_bytes) {
  return make(__func__, plan, work_bytes,
              many(rank, n, {inembed, istride, idist}, {onembed, ostride, odist}, batch, type));
}
cufftResult cufftMakePlanMany64(cufftHandle plan, int rank, long long* n, long long* inembed,
                                long long istride, long long idist, long long* onembed,
                                long long ostride, long long odist, cufftType type, long long batch,
                                size_t* work_bytes) {
  return make(__func__, plan, work_bytes,
              many(rank, n, {inembed, istride, idist}, {onembed, ostride, odist}, batch, type));
}
cufftResult cufftXtMakePlanMany(cufftHandle plan, int rank, long long* n, long long* inembed,
                                long long istride, long long idist, cudaDataType input_type,
                                long long* onembed, long long ostride, long long odist,
                                cudaDataType output_type, long long batch, size_t* work_bytes,
                                cudaDataType execution_type) {
  return make(__func__, plan, work_bytes,
              many(rank, n, {inembed, istride, idist}, {onembed, ostride, odist}, batch, input_type,
                   output_type, execution_type));
}

cufftResult cufftEstimate1d(int nx, cufftType type, int batch, size_t* work_bytes) {
  return measure(__func__, {}, work_bytes, basic({nx}, type, batch));
}
cufftResult cufftEstimate2d(int nx, int ny, cufftType type, size_t* work_bytes) {
  return measure(__func__, {}, work_bytes, basic({nx, ny}, type));
}
cufftResult cufftEstimate3d(int nx, int ny, int nz, cufftType type, size_t* work_bytes) {
  return measure(__func__, {}, work_bytes, basic({nx, ny, nz}, type));
}
cufftResult cufftEstimateMany(int rank, int* n, int* inembed, int istride, int idist, int* onembed,
                              int ostride, int odist, cufftType type, int batch,
                              size_t* work_bytes) {
  return measure(__func__, {}, work_bytes,
                 many(rank, n, {inembed, istride, idist}, {onembed, ostride, odist}, batch, type));
}

cufftResult cufftGetSize1d(cufftHandle plan, int nx, cufftType type, int batch,
                           size_t* work_bytes) {
  return measure(__func__, plan, work_bytes, basic({nx}, type, batch));
}
cufftResult cufftGetSize2d(cufftHandle plan, int nx, int ny, cufftType type, size_t* work_bytes) {
  return measure(__func__, plan, work_bytes, basic({nx, ny}, type));
}
cufftResult cufftGetSize3d(cufftHandle plan, int nx, int ny, int nz, cufftType type,
                           size_t* work_bytes) {
  return measure(__func__, plan, work_bytes, basic({nx, ny, nz}, type));
}
cufftResult cufftGetSizeMany(cufftHandle plan, int rank, int* n, int* inembed, int istride,
                             int idist, int* onembed, int ostride, int odist, cufftType type,
                             int batch, size_t* work_bytes) {
  return measure(__func__, plan, work_bytes,
                 many(rank, n, {inembed, istride, idist}, {onembed, ostride, odist}, batch, type));
}
cufftResult cufftGetSizeMany64(cufftHandle plan, int rank, long long* n, long long* inembed,
                               long long istride, long long idist, long long* onembed,
                               long long ostride, long long odist, cufftType type, long long batch,
                               size_t* work_bytes) {
  return measure(__func__, plan, work_bytes,
                 many(rank, n, {inembed, istride, idist}, {onembed, ostride, odist}, batch, type));
}
cufftResult cufftXtGetSizeMany(cufftHandle plan, int rank, long long* n, long long* inembed,
                               long long istride, long long idist, cudaDataType input_type,
                               long long* onembed, long long ostride, long long odist,
                               cudaDataType output_type, long long batch, size_t* work_bytes,
                               cudaDataType execution_type) {
  return measure(__func__, plan, work_bytes,
                 many(rank, n, {inembed, istride, idist}, {onembed, ostride, odist}, batch,
                      input_type, output_type, execution_type));
}
cufftResult cufftGetSize(cufftHandle plan, size_t* work_bytes) {
  return measure(__func__, plan, work_bytes, {[&] { return *find_made_plan(plan).request; }});
}

cufftResult cufftCreate(cufftHandle* plan) {
  return serve_fft(__func__, [&] {
    require_argument(plan, "the address to store the handle at");
    *plan = create_plan();
  });
}

cufftResult cufftSetAutoAllocation(cufftHandle plan, int allocates) {
  return serve_fft(__func__, [&] { find_plan(plan).allocates = allocates != 0; });
}

cufftResult cufftSetWorkArea(cufftHandle plan, void* work_area) {
  return serve_fft(__func__, [&] { set_work_area(find_plan(plan), work_area); });
}

cufftResult cufftSetStream(cufftHandle plan, cudaStream_t stream) {
  return serve_fft(__func__, [&] { find_plan(plan).stream = stream; });
}

cufftResult cufftDestroy(cufftHandle plan) {
  return serve_fft(__func__, [&] {
    if (plan != CUFFT_PLAN_NULL) destroy_plan(plan);
  });
}

cufftResult cufftGetVersion(int* version) {
  return serve_fft(__func__, [&] {
    require_argument(version, "version");
    *version = CUFFT_VERSION;
  });
}

cufftResult cufftGetProperty(libraryPropertyType type, int* value) {
  return serve_fft(__func__, [&] {
    require_argument(value, "value");
    if (type < MAJOR_VERSION || type > PATCH_LEVEL) {
      throw FftRefusal{CUFFT_INVALID_TYPE, "there is no such property"};
    }
    constexpr int parts[] = {CUFFT_VER_MAJOR, CUFFT_VER_MINOR, CUFFT_VER_PATCH};
    *value = parts[type];
  });
}
