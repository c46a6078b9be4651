#include "undefined_values.hpp"

#include <fmt/core.h>

#include <vector>

#include "core/findings.hpp"
#include "running.hpp"
#include "shared_access.hpp"
#include "state/arena.hpp"

namespace cpu_device::detail {
namespace {

struct KnownSource : UndefinedSource {
  const void* instruction;
  const SourceLine* line;
};
auto& known_sources = *new std::vector<KnownSource>;

// Any further sources of a launch share the last number.
constexpr std::size_t most_sources = 127;

const KnownSource& source_numbered(ByteFlag number) { return known_sources.at(number / 2 - 1); }

}  // namespace

ByteFlag source_at_running_line(const std::function<UndefinedSource()>& describe) {
  std::size_t i = 0;
  while (i < known_sources.size() && known_sources[i].instruction != running.instruction) ++i;
  if (i == most_sources) return 2 * most_sources;
  if (i == known_sources.size())
    known_sources.push_back({describe(), running.instruction, running.line});
  return 2 * (i + 1);
}

bool may_be_copied(ByteFlag source) { return source_numbered(source).may_be_copied; }

void forget_undefined_sources() { known_sources.clear(); }

void report_undefined_use(ByteFlag number, const char* use) {
  const KnownSource& source = source_numbered(number);
  if (!is_first_occurrence(Check::uninitialized, source.instruction)) return;
  const std::string user = fmt::format("{} {}", describe_thread(), use);
  if (source.kind == UndefinedSource::unwritten_shared) {
    return note_unwritten_shared_read(kernel_place(source.line),
                                      fmt::format("{}. Then {}{} that depends on such a read",
                                                  source.what, user, line_suffix(kernel_place())));
  }
  if (source.kind == UndefinedSource::unset_variable) {
    return report(Check::uninitialized, kernel_place(), "use of a variable before it is set",
                  fmt::format("{} that depends on {}, which had no value yet. A local variable "
                              "does not start as 0, so give it a value where it is declared",
                              user, source.what));
  }
  const bool is_shuffle = source.kind == UndefinedSource::absent_lane;
  report(Check::uninitialized, kernel_place(source.line),
         is_shuffle ? "use of a value shuffled from an absent lane"
                    : "use of bytes that nothing wrote",
         fmt::format("{}. Then {}{} that depends on such a read. {}", source.what, user,
                     line_suffix(kernel_place()),
                     is_shuffle ? "Use the shuffled value only if its lane takes part, or keep "
                                  "every lane in the call and give the idle ones a neutral value"
                                : "Write those bytes first, or leave them out of the result"));
}

}  // namespace cpu_device::detail
