#include "state/timeline.hpp"

#include "core/findings.hpp"

namespace cpu_device::detail {
namespace {

bool is_blocking(const Stream& stream) { return (stream.flags & cudaStreamNonBlocking) == 0; }

}  // namespace

Timeline& timeline = *new Timeline;

void Moment::advance_to(const Moment& other) {
  for (const auto& [stream, serial] : other.done) done[stream] = std::max(done[stream], serial);
  seconds = std::max(seconds, other.seconds);
  shown_seconds = std::max(shown_seconds, other.shown_seconds);
}

bool Moment::follows(int stream, std::uint64_t serial) const {
  const auto found = done.find(stream);
  return found != done.end() && found->second >= serial;
}

bool Moment::follows(const Moment& other) const {
  return std::all_of(other.done.begin(), other.done.end(),
                     [&](const auto& last) { return follows(last.first, last.second); });
}

std::map<cudaStream_t, Stream>& all_streams() { return timeline.streams; }

cudaStream_t create_stream(unsigned flags) {
  auto* const handle = new_handle<cudaStream_t>();
  Stream& stream = all_streams()[handle];
  stream.number = ++timeline.stream_count;
  stream.flags = flags;
  stream.origin = {current_call()};
  return handle;
}

Stream& find_stream(cudaStream_t handle) {
  if (handle == nullptr && current_call().is_per_thread) handle = cudaStreamPerThread;
  if (handle == nullptr || handle == cudaStreamLegacy) return all_streams()[nullptr];
  if (handle == cudaStreamPerThread) {
    thread_local cudaStream_t own = nullptr;
    if (all_streams().count(own) == 0 || own == nullptr || !all_streams()[own].live) {
      own = create_stream(cudaStreamDefault);
    }
    all_streams()[own].origin.predates_trial = true;  // it is not the program's to destroy
    return all_streams()[own];
  }
  const auto found = all_streams().find(handle);
  if (found == all_streams().end() || !found->second.live) refuse_dead_handle("stream");
  return found->second;
}

Moment& next_moment(Stream& stream) {
  stream.tail.advance_to(timeline.host);
  for (const auto& [handle, other] : all_streams()) {
    const bool one_is_default = (stream.number == 0) != (other.number == 0);
    if (one_is_default && is_blocking(stream) && is_blocking(other)) {
      stream.tail.advance_to(other.tail);
    }
  }
  return stream.tail;
}

const Moment& end_of(Stream& stream) {
  return stream.number == 0 ? next_moment(stream) : stream.tail;
}

const Moment& host_moment() { return timeline.host; }

bool has_host_passed(int stream, std::uint64_t serial) {
  return timeline.host.follows(stream, serial) ||
         std::none_of(all_streams().begin(), all_streams().end(),
                      [&](const auto& entry) { return entry.second.number == stream; });
}

void spend_host_time(double seconds) {
  timeline.host.seconds += seconds;
  timeline.host.shown_seconds += seconds;
}

}  // namespace cpu_device::detail
