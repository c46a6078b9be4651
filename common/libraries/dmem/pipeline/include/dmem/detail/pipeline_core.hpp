// Pipeline without its types, compiled into the library.
#pragma once

#include <cstdint>
#include <dmem/detail/rows.hpp>
#include <functional>
#include <memory>

namespace dmem::detail {

class PipelineCore {
 public:
  using Work = std::function<void(const Planes& in, const Planes& out, cudaStream_t stream)>;

  PipelineCore(Shape shape, std::size_t in_sample_bytes, std::size_t out_sample_bytes, int depth);

  // Throws unless a host image is open, with the pipeline's shape.
  void require_frame(const void* samples, Shape shape, const char* name) const;

  std::int64_t push(void* in, void* out, const Work& work);
  void wait(std::int64_t frame);
  void finish();

 private:
  struct State;
  struct DestroyState {
    void operator()(State* state) const noexcept;
  };
  State& state(const char* function) const;

  std::unique_ptr<State, DestroyState> state_;
};

}  // namespace dmem::detail
