// A compiler's log, as the program and the learner get to see it.
#include "checks.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <sys/text.hpp>

#include "objects/query.hpp"
#include "trial.hpp"

namespace ocl_recorder {
namespace {

// "error: /CACHE/tempfile_Ab12Cd.cl:3:7: MESSAGE", perhaps with " <Spelling=...>" after the column.
std::string with_source_line(const std::string& entry, const std::vector<std::string>& source) {
  const std::size_t extension = entry.find(".cl:", entry.find("/tempfile"));
  const std::size_t message = entry.find(": ", extension);
  if (message == std::string::npos) return entry;
  const std::size_t line = std::strtoul(&entry[extension + 4], nullptr, 10);
  if (line < 1 || line > source.size()) return entry;
  return fmt::format("{}: line {} of the source{}\n    {}", entry.substr(0, entry.find(": ")), line,
                     entry.substr(message), sys::trim(source[line - 1]));
}

// The compiler's own words for `(a, b)` without a type give a beginner nothing to go on.
bool suggests_untyped_vector(const std::string& log) {
  return sys::contains(log, "= (") &&
         (sys::contains(log, "ignoring return value") || sys::contains(log, "comma operator"));
}

}  // namespace

std::string readable_log(cl_program program, cl_device_id device) {
  const std::string log =
      get_info_text(DRIVER(clGetProgramBuildInfo), program, device, CL_PROGRAM_BUILD_LOG);
  const auto source =
      sys::split(get_info_text(DRIVER(clGetProgramInfo), program, CL_PROGRAM_SOURCE), '\n');
  std::string readable;
  for (const std::string& entry : sys::split(log, '\n')) {
    readable += with_source_line(entry, source) + "\n";
  }
  return readable;
}

std::string readable_logs(cl_program program) {
  std::string logs;
  for (cl_device_id device :
       get_info_list<cl_device_id>(DRIVER(clGetProgramInfo), program, CL_PROGRAM_DEVICES)) {
    logs += readable_log(program, device);
  }
  return sys::trim(logs);
}

void note_warnings(const Entry& call, cl_program program) {
  std::string log = readable_logs(program);
  if (!call.from_answer || !sys::contains(log, "warning:")) return;
  if (suggests_untyped_vector(log)) {
    log += "\nA vector is written with its type, as in (int2)(a, b). Without it, (a, b) is just b.";
  }
  trial().warnings.push_back({call.stack.user_line(), "the OpenCL C compiler warned", log});
}

}  // namespace ocl_recorder
