#include <chrono>
#include <csignal>
#include <harness/catch.hpp>
#include <sys/files.hpp>
#include <sys/process.hpp>
#include <sys/text.hpp>
#include <thread>

using End = sys::Outcome::End;

namespace {

sys::Command shell(const char* script) { return sys::Command({"sh", "-c", script}); }

// Gone, or dead and waiting for a parent to notice.
bool has_ended(const std::string& pid) {
  try {
    return sys::contains(sys::read_file("/proc/" + pid + "/stat"), ") Z ");
  } catch (const std::system_error&) {
    return true;
  }
}

}  // namespace

TEST_CASE("arguments arrive as they are, with no shell in between") {
  const sys::Outcome outcome = sys::run(sys::Command({"printf", "[%s]", "a b", "$HOME", "", "*"}));
  CHECK(outcome.ok());
  CHECK(outcome.output == "[a b][$HOME][][*]");
}

TEST_CASE("a command gets its folder and environment, and no input") {
  const sys::TempDir scratch;
  sys::write_file(scratch.path() / "here", "");
  sys::Command command = shell("ls; cat; echo $HOME $EXTRA >&2; exit 3");
  command.directory = scratch.path();
  command.environment = {{"HOME", "replaced"}, {"EXTRA", "added"}};
  const sys::Outcome outcome = sys::run(command);
  CHECK(outcome.output == "here\nreplaced added\n");
  CHECK(outcome.end == End::exited);
  CHECK(outcome.code == 3);
}

TEST_CASE("a program that cannot start, or is killed, says so") {
  const sys::Outcome absent = sys::run(sys::Command({"/no/such/program"}));
  CHECK(absent.code == 127);
  CHECK(absent.output == "cannot start /no/such/program\n");
  const sys::Outcome killed = sys::run(shell("kill -KILL $$"));
  CHECK(killed.end == End::signalled);
  CHECK(killed.code == SIGKILL);
}

TEST_CASE("output beyond the limit is read and dropped") {
  sys::Command command = shell("head -c 1000000 /dev/zero");
  command.output_limit_bytes = 10;
  const sys::Outcome outcome = sys::run(command);
  CHECK(outcome.ok());
  CHECK(outcome.output.size() == 10);
}

TEST_CASE("standard output can be captured without standard error") {
  sys::Command command = shell("echo kept; echo >&2");
  command.output = sys::Output::capture_stdout;
  CHECK(sys::run(command).output == "kept\n");
}

TEST_CASE("limits stop a program, even one that has closed its output") {
  sys::Command waiting = shell("exec sleep 600 >&- 2>&-");
  waiting.time_limit_seconds = 1;
  CHECK(sys::run(waiting).end == End::timed_out);

  sys::Command greedy({"dd", "if=/dev/zero", "of=/dev/null", "bs=64M"});
  greedy.memory_limit_bytes = 32 << 20;
  greedy.time_limit_seconds = 60;
  CHECK(sys::run(greedy).end == End::out_of_memory);
}

TEST_CASE("a program's children end with it") {
  const sys::Outcome outcome = sys::run(shell("sleep 600 & echo $!"));
  REQUIRE(outcome.ok());
  const std::string child = sys::trim(outcome.output);
  for (int tries = 0; tries < 1000 && !has_ended(child); ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  CHECK(has_ended(child));
}
