// Lists the launches and their findings, and either follows one thread or warp or, when none is
// named, keeps track of who writes what.
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <sys/text.hpp>

#include "follower.hpp"
#include "recorder.hpp"
#include "writers.hpp"

namespace cpu_device::detail {
namespace {

// The words of CPU_DEVICE_FOLLOW.
class FollowOptions {
 public:
  FollowOptions() {
    const char* words = std::getenv(follow_variable);
    for (const std::string& word : sys::split(words != nullptr ? words : "", ' '))
      values_[word.substr(0, word.find('='))] = word.substr(word.find('=') + 1);
  }

  bool empty() const { return values_.empty(); }
  bool has(const char* key) const { return values_.count(key) > 0; }
  std::string text(const char* key) const { return has(key) ? values_.at(key) : ""; }
  std::size_t number(const char* key) const {
    return std::strtoull(text(key).c_str(), nullptr, 10);
  }

  // Of a block in its grid or a thread in its block, with x fastest.
  std::size_t number_in(const char* key, dim3 size) const {
    std::vector<std::string> parts = sys::split(text(key), ',');
    parts.resize(3);
    const auto part = [&](int axis) { return std::strtoull(parts[axis].c_str(), nullptr, 10); };
    return part(0) + size.x * (part(1) + size.y * part(2));
  }

 private:
  std::map<std::string, std::string> values_;
};

class Tracer : public Recorder, private RequestWatcher {
  void on_trial() override {
    ++trial_;
    launches_ = 0;
    writers_ = {};
  }

  void on_launch_start(const KernelLaunch& launch) override {
    is_listed_ = current_call().stack.in_user_code();
    if (!is_listed_) return;
    launch_record(launch).write();
    known_findings_ = findings().size();
    if (options_.empty()) {
      writers_.add_launch(launch);
      return start_watching(launch);
    }
    if (options_.has("kernel") && options_.text("kernel") != launch.kernel->name) return;
    if (++launches_ == options_.number("launch") && trial_ == options_.number("trial"))
      start_following(launch);
  }

  void start_following(const KernelLaunch& launch) {
    const std::size_t thread = options_.number_in("thread", launch.block);
    Followed followed;
    followed.block = options_.number_in("block", launch.grid);
    followed.first_thread = static_cast<int>(thread - thread % warp_size);
    followed.lanes = options_.has("whole_warp") ? all_lanes : Lanes{1} << thread % warp_size;
    followed.keeps_all_turns = options_.has("all_turns");
    if (options_.has("wrong")) followed.wrong_address = arena_base + options_.number("wrong");
    Record("follow").add("block", followed.block).add("thread", thread).write();
    follower_.emplace(followed, [this](const Request& request, Lanes lanes) {
      return request_record(request, lanes);
    });
    start_watching(launch);
  }

  void before(const ptx::Instruction* instruction, ptx::Warp& warp) override {
    if (!follower_) return;
    follower_->before(*instruction, warp);
    if (instruction->role == ptx::Role::acts) add_requests_of_copy(*instruction, warp);
  }

  void after(const ptx::Instruction* instruction, ptx::Warp& warp, Lanes /*lanes*/) override {
    if (follower_) {
      follower_->after(*instruction, warp, requests);
      if (follower_->is_cut()) stop_following(cudaSuccess);
    } else {
      for (const Request& request : requests) {
        if (request.kind != RequestKind::load && request.space != RequestSpace::shared)
          writers_.add_write(request);
      }
    }
    requests.clear();
  }

  void stop_following(cudaError_t fault) {
    follower_->finish(requests);
    Record("end")
        .add_flag("is_cut", follower_->is_cut())
        .add("fault", fault != cudaSuccess ? cudaGetErrorName(fault) : "")
        .write();
    follower_.reset();
    stop_watching();
    if (options_.has("exit")) _exit(0);
  }

  void on_launch_end(cudaError_t fault) override {
    if (!is_listed_) return;
    const std::vector<Finding> all = findings();
    for (std::size_t i = known_findings_; i < all.size(); ++i) {
      Record("finding")
          .add("place", all[i].place)
          .add("title", all[i].title)
          .add("detail", all[i].detail)
          .write();
    }
    if (follower_) stop_following(fault);
    stop_watching();
  }

  void on_copy(const Copy& copy) override { writers_.add_copy(copy); }

  void on_wrong_sample(const WrongSample& sample) override { writers_.explain(sample).write(); }

  const FollowOptions options_;
  std::size_t trial_ = 0;
  std::size_t launches_ = 0;  // of this trial, that are of the chosen kernel
  bool is_listed_ = false;    // the running launch is the user's
  std::size_t known_findings_ = 0;
  Writers writers_;
  std::optional<Follower> follower_;
};

}  // namespace

Recorder* new_tracer() { return new Tracer; }

}  // namespace cpu_device::detail
