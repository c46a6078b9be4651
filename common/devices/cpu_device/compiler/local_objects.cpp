#include "local_objects.hpp"

#include <fmt/core.h>

namespace cpu_device::compiler {

void expose_local_objects(Module& module) {
  for (Function& function : module.functions) {
    std::set<std::string> objects;
    int count = 0;
    Words body;
    for (std::string& line : function.body) {
      const std::string_view operation = operation_of(line);
      if (sys::starts_with(operation, "alloca %") || sys::starts_with(operation, "alloca [")) {
        objects.insert(result_of(line));
      } else if (sys::starts_with(operation, "getelementptr ")) {
        const std::string object = operands_in(operation).at(1).substr(4);  // after "ptr "
        if (objects.count(object) > 0) {
          const std::string copy = fmt::format("%local.object.{}", ++count);
          body.push_back(fmt::format("  {} = freeze ptr {}", copy, object));
          line = sys::replace_all(line, fmt::format(", ptr {},", object),
                                  fmt::format(", ptr {},", copy));
        }
      }
      body.push_back(std::move(line));
    }
    function.body = std::move(body);
  }
}

}  // namespace cpu_device::compiler
