#include "ptx_functions.hpp"

#include <cctype>
#include <cstdlib>
#include <map>

namespace cpu_device::compiler {
namespace {

constexpr const char* blanks_and_braces = " \t{}";

class FunctionReader {
 public:
  explicit FunctionReader(PtxFunction& function) : function_(function) {}

  // Returns the line that closes the function. A statement may take several lines, and inline
  // assembly may have several on one.
  std::size_t read(const Words& lines) {
    std::size_t at = function_.opening_line;
    for (int depth = 0; at < lines.size(); ++at) {
      const std::string& line = lines[at];
      if (sys::starts_with(line, "\t.loc\t")) {
        const Words words = words_of(line);
        if (words.at(1) != "0") position_ = words[1] + ":" + words.at(2);
        continue;
      }
      for (const char c : line) {
        depth += c == '{' ? 1 : c == '}' ? -1 : 0;
        take(c, at);
      }
      take(' ', at);
      if (depth <= 0) break;
    }
    for (PtxInstruction& instruction : function_.code) {
      const auto label = labels_.find(instruction.operands);
      if (instruction.is("bra") && label != labels_.end()) instruction.target = label->second;
    }
    return at;
  }

 private:
  void take(char c, std::size_t line) {
    if (statement_.empty() && std::string_view(blanks_and_braces).find(c) != std::string::npos)
      return;
    if (statement_.empty()) first_line_ = line;
    if (c == ':' && statement_.find_first_of(" \t.") == std::string::npos) {
      labels_[statement_] = static_cast<int>(function_.code.size());
    } else if (c == ';') {
      read_statement(statement_);
    } else {
      statement_ += c == '\t' ? ' ' : c;
      return;
    }
    statement_.clear();
  }

  // Those of the back end are % with letters and a number. A special one, such as %tid, has none.
  std::vector<int> registers_in(std::string_view text) {
    std::vector<int> found;
    for (std::size_t at = 0; (at = text.find('%', at)) != std::string::npos; ++at) {
      const std::string name(text.substr(at, text.find_first_of(" ,]})+|", at) - at));
      if (std::isdigit(static_cast<unsigned char>(name.back())) == 0) continue;
      const auto [known, is_new] = numbers_.emplace(name, function_.registers.size());
      if (is_new) function_.registers.push_back(name);
      found.push_back(known->second);
    }
    return found;
  }

  void read_statement(std::string text) {
    if (sys::starts_with(text, ".local "))
      function_.local_bytes += std::atoi(sys::between(text, "[", "]").c_str());
    if (text.empty() || text[0] == '.') return;
    if (sys::starts_with(text, "check.") && !starts_with_one_of(text, "check.bounds check.address"))
      return;
    PtxInstruction& instruction = function_.code.emplace_back();
    instruction.is_guarded = text[0] == '@';
    if (instruction.is_guarded) text = sys::trim(text.substr(text.find(' ') + 1));
    instruction.opcode = text.substr(0, text.find(' '));
    const std::string& operands = instruction.operands =
        sys::trim(text.substr(instruction.opcode.size()));
    instruction.line = first_line_;
    instruction.position = position_;
    const bool has_result = !instruction.is("call") && !instruction.is("bar") &&
                            !instruction.is("barrier") && !sys::starts_with(operands, "[");
    const std::size_t end_of_results =
        has_result
            ? std::min(operands.find(sys::starts_with(operands, "{") ? '}' : ','), operands.size())
            : 0;
    instruction.writes = registers_in(std::string_view(operands).substr(0, end_of_results));
    instruction.reads = registers_in(std::string_view(operands).substr(end_of_results));
  }

  PtxFunction& function_;
  std::map<std::string, int> numbers_;
  std::map<std::string, int> labels_;
  std::string statement_;
  std::size_t first_line_ = 0;
  std::string position_;
};

}  // namespace

std::vector<PtxFunction> read_ptx_functions(const Words& lines) {
  std::vector<PtxFunction> functions;
  PtxFunction next;
  for (std::size_t at = 0; at < lines.size(); ++at) {
    const std::string& line = lines[at];
    if (line[0] == '.' && (sys::contains(line, ".entry ") || sys::contains(line, ".func "))) {
      next = {};
      next.is_kernel = sys::contains(line, ".entry ");
      if (next.is_kernel) next.name = sys::between(line, ".entry ", "(");
    } else if (sys::starts_with(line, ".maxntid ")) {
      next.bound_threads = std::atoi(&line[line.find(' ')]);
    } else if (sys::starts_with(line, ".minnctapersm ")) {
      next.bound_blocks = std::max(1, std::atoi(&line[line.find(' ')]));
    } else if (line == "{") {
      next.opening_line = at;
      at = FunctionReader(functions.emplace_back(next)).read(lines);
    }
  }
  return functions;
}

}  // namespace cpu_device::compiler
