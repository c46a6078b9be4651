#include <harness/fft_layout.hpp>

#ifdef WORKBOOK_CPU_DEVICE
#include <algorithm>
#include <cpu_device/inspect.hpp>
#include <fft_layout/difference.hpp>
#include <fft_layout/drawing.hpp>
#include <harness/trial.hpp>
#include <stdexcept>

#include "../../devices/cpu_device/cufft/transform.hpp"
#endif

namespace harness {

using fft_layout::Layout;

#ifdef WORKBOOK_CPU_DEVICE
namespace {

// Another type or rank is another plan altogether, however few arguments differ.
std::size_t dissimilarity(const Layout& yours, const Layout& wanted) {
  return fft_layout::differences(yours, wanted).size() + (yours.type == wanted.type ? 0 : 100) +
         (yours.n.size() == wanted.n.size() ? 0 : 10);
}

// Of the first transform, from number `first` on, that is none of those wanted.
std::string explanation(const std::vector<Layout>& wanted, std::size_t first) {
  const std::vector<cpu_device::Transform>& transforms = cpu_device::counts().transforms;
  for (std::size_t i = first; i < transforms.size() && !wanted.empty(); ++i) {
    // cufftPlanMany lacks the 16-bit types.
    if (cpu_device::detail::part_bytes(transforms[i].input.type) == 2) continue;
    const Layout yours = cpu_device::detail::layout_of(transforms[i]);
    try {
      const Layout& nearest =
          *std::min_element(wanted.begin(), wanted.end(), [&](const Layout& a, const Layout& b) {
            return dissimilarity(yours, a) < dissimilarity(yours, b);
          });
      const std::string report = fft_layout::draw_difference(yours, nearest);
      if (report.empty()) continue;
      return fmt::format("{}\nTo see all of yours: {}", report, fft_layout::command_line(yours));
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
