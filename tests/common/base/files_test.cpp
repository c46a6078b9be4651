#include <chrono>
#include <future>
#include <harness/catch.hpp>
#include <sys/files.hpp>
#include <sys/text.hpp>

namespace fs = std::filesystem;

namespace {

template <typename Action>
std::string error_of(Action action) {
  try {
    action();
  } catch (const std::system_error& error) {
    return error.what();
  }
  return "";
}

}  // namespace

TEST_CASE("files come back byte for byte, and text without its editor's marks") {
  const sys::TempDir scratch;
  const fs::path file = scratch.path() / "new folder" / "file";
  const std::string tail = std::string(100'000, '\0') + "\r";
  sys::write_file(file, "\xEF\xBB\xBFone\r\n" + tail);
  CHECK((sys::read_file(file) == "\xEF\xBB\xBFone\r\n" + tail));
  CHECK((sys::read_text(file) == "one\n" + tail));
}

TEST_CASE("failures name the path, and leave nothing behind") {
  const sys::TempDir scratch;
  const fs::path folder = scratch.path() / "folder";
  fs::create_directory(folder);
  CHECK(sys::contains(error_of([&] { sys::read_file(folder / "absent"); }), "folder/absent"));
  CHECK(sys::contains(error_of([&] { sys::read_file(folder); }), folder.string()));
  CHECK(sys::contains(error_of([&] { sys::write_file(folder, "x"); }), folder.string()));
  CHECK(std::distance(fs::directory_iterator(scratch.path()), {}) == 1);
}

TEST_CASE("a reader never sees part of a write") {
  const sys::TempDir scratch;
  const fs::path file = scratch.path() / "file";
  const std::string versions[] = {std::string(200'000, 'a'), std::string(300'000, 'b')};
  sys::write_file(file, versions[0]);
  auto writer = std::async(std::launch::async, [&] {
    for (int i = 0; i < 20; ++i) sys::write_file(file, versions[i % 2]);
  });
  bool whole = true;
  do {
    const std::string seen = sys::read_file(file);
    whole &= seen == versions[0] || seen == versions[1];
  } while (writer.wait_for(std::chrono::seconds(0)) != std::future_status::ready);
  writer.get();
  CHECK(whole);
}

TEST_CASE("a lock holds others back until it is destroyed") {
  const sys::TempDir scratch;
  const fs::path path = scratch.path() / "new" / "lock";
  std::future<void> other;
  {
    const sys::FileLock lock(path);
    other = std::async(std::launch::async, [&] { const sys::FileLock second(path); });
    CHECK(other.wait_for(std::chrono::milliseconds(100)) == std::future_status::timeout);
  }
  CHECK(other.wait_for(std::chrono::minutes(1)) == std::future_status::ready);
}

TEST_CASE("a scratch folder takes its contents with it") {
  fs::path path;
  {
    const sys::TempDir scratch;
    path = scratch.path();
    sys::write_file(path / "deep" / "file", "x");
  }
  CHECK_FALSE(fs::exists(path));
}
