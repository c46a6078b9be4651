// The real runner in watch mode, on a terminal of its own, in a scratch copy of one exercise.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <sys/files.hpp>

namespace bench {

class Watcher {
 public:
  // `solution` is relative to the workbook's root. It takes the place of the learner's file.
  explicit Watcher(const std::filesystem::path& solution);
  ~Watcher();
  Watcher(const Watcher&) = delete;
  Watcher& operator=(const Watcher&) = delete;

  const std::string& id() const { return id_; }

  void save(const std::string& source) const { sys::write_file(file_, source); }

  // Returns as soon as the verdict shows. Throws unless it is a pass: a failure may end early.
  void wait_for_pass();

  // Returns when the runner has shown its keys, and watches the file again.
  void wait_until_idle();

 private:
  void read_more();

  sys::TempDir copy_;
  std::string id_;
  std::filesystem::path file_;
  std::string screen_;  // since the runner was last idle
  int terminal_ = -1;
  pid_t runner_ = -1;
};

}  // namespace bench
