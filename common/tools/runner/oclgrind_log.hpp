// Puts Oclgrind's log into a beginner's words.
#pragma once

#include <string>

namespace runner {

// The first few mistakes in `log`, each told once for each line of a kernel; empty if it holds
// none. A kernel's line that is found in `answer_text` is named as a line of `answer_file`.
std::string explain_oclgrind_log(const std::string& log, const std::string& answer_file,
                                 const std::string& answer_text);

}  // namespace runner
