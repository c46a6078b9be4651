#include <harness/fft_layout.hpp>

#ifdef WORKBOOK_CPU_DEVICE
#include <algorithm>
#include <cpu_device/inspect.hpp>
#include <fft_layout/difference.hpp>
#include <fft_layout/drawing.hpp>
#include <harness/trial.hpp>
#include <optional>
#include <stdexcept>
#endif

namespace harness {

using fft_layout::Layout;

#ifdef WORKBOOK_CPU_DEVICE
namespace {

// Nothing for the 16-bit types, which cufftPlanMany lacks.
std::optional<Layout> layout_of(const cpu_device::Transform& transform) {
  constexpr std::pair<cudaDataType, cudaDataType> ends_of_types[] = {
      {CUDA_C_32F, CUDA_C_32F}, {CUDA_R_32F, CUDA_C_32F}, {CUDA_C_32F, CUDA_R_32F},
      {CUDA_C_64F, CUDA_C_64F}, {CUDA_R_64F, CUDA_C_64F}, {CUDA_C_64F, CUDA_R_64F}};
  const cpu_device::FftSide& in = transform.input;
  const cpu_device::FftSide& out = transform.output;
  for (const fft_layout::Type type : fft_layout::types) {
    if (ends_of_types[static_cast<int>(type)] != std::pair{in.type, out.type}) continue;
    return Layout{transform.n,
                  {in.embed, in.stride, in.distance},
                  {out.embed, out.stride, out.distance},
                  type,
                  transform.batch,
                  in.pointer == out.pointer};
  }
  return std::nullopt;
}

// Another type or rank is another plan altogether, however few arguments differ.
std::size_t dissimilarity(const Layout& yours, const Layout& wanted) {
  return fft_layout::differences(yours, wanted).size() + (yours.type == wanted.type ? 0 : 100) +
         (yours.n.size() == wanted.n.size() ? 0 : 10);
}

// Of the first transform, from number `first` on, that is none of those wanted.
std::string explanation(const std::vector<Layout>& wanted, std::size_t first) {
  const std::vector<cpu_device::Transform>& transforms = cpu_device::counts().transforms;
  for (std::size_t i = first; i < transforms.size() && !wanted.empty(); ++i) {
    const std::optional<Layout> yours = layout_of(transforms[i]);
    if (!yours) continue;
    try {
      const Layout& nearest =
          *std::min_element(wanted.begin(), wanted.end(), [&](const Layout& a, const Layout& b) {
            return dissimilarity(*yours, a) < dissimilarity(*yours, b);
          });
      const std::string report = fft_layout::draw_difference(*yours, nearest);
      if (report.empty()) continue;
      return fmt::format("{}\nTo see all of yours: {}", report, fft_layout::command_line(*yours));
    } catch (const std::invalid_argument& error) {
      return fmt::format("Your plan cannot be drawn: {}.", error.what());
    }
  }
  return "";
}

bool has_cufft_finding() {
  const std::vector<cpu_device::Finding> findings = cpu_device::findings();
  return std::any_of(findings.begin(), findings.end(), [](const cpu_device::Finding& finding) {
    return finding.title.rfind("cufft", 0) == 0;
  });
}

}  // namespace

void explain_layouts(const std::vector<Layout>& wanted, const std::function<void()>& body) {
  const std::size_t first = cpu_device::counts().transforms.size();
  const auto explain_at_end = [&] {
    if (const std::string text = explanation(wanted, first); !text.empty()) fail_at_end(text);
  };
  try {
    body();
  } catch (Failure& failure) {
    const std::string text = explanation(wanted, first);
    if (!text.empty()) failure.message += "\n\n" + text;
    throw;
  } catch (const std::exception&) {
    explain_at_end();
    throw;
  }
  if (has_cufft_finding()) explain_at_end();  // the finding fails the trial in any case
}
#else
void explain_layouts(const std::vector<Layout>& /*wanted*/, const std::function<void()>& body) {
  body();
}
#endif

void explain_layout(const Layout& wanted, const std::function<void()>& body) {
  explain_layouts({wanted}, body);
}

}  // namespace harness
