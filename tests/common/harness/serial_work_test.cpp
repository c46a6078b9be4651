#include <cpu_device/inspect.hpp>
#include <harness/catch.hpp>
#include <harness/serial_work.hpp>

#include "work_shapes.hpp"

using harness::Size;
using harness::detail::serial_work;

namespace {

void check_says(const std::string& text, const std::string& words) {
  INFO(text);
  CHECK(text.find(words) != std::string::npos);
}

constexpr int whole = 4096;  // more than any side

std::string verdict_on(const Tiling& tiling) {
  return serial_work([&](Size size) { fill_tiled(size.width, size.height, tiling); });
}

// With a grid that covers the picture.
std::string verdict_on_covering(Tiling tiling) {
  return serial_work([&](Size size) {
    tiling.grid.x = (size.width - 1) / (tiling.block.x * tiling.columns) + 1;
    tiling.grid.y = (size.height - 1) / (tiling.block.y * tiling.rows) + 1;
    fill_tiled(size.width, size.height, tiling);
  });
}

std::string verdict_on(void (*answer)(int width, int height)) {
  return serial_work([&](Size size) { answer(size.width, size.height); });
}

std::string verdict_on(Reduction reduction) {
  return serial_work([&](Size size) { add_up(size.width, size.height, reduction); });
}

}  // namespace

TEST_CASE("the CPU device counts each thread's accesses, on request") {
  cpu_device::begin_trial();
  add_up(256, 2, Reduction::tree);
  CHECK(cpu_device::counts().launches.at(0).work.accesses == 0);

  cpu_device::begin_trial();
  cpu_device::count_thread_work();
  add_up(256, 2, Reduction::tree);
  const cpu_device::ThreadWork work = cpu_device::counts().launches.at(0).work;
  // Each thread loads and stores, each of 255 additions takes three, and thread 0 hands in.
  constexpr std::size_t in_a_block = 2UL * 256 + 3UL * 255 + 2;
  CHECK(work.accesses == 2 * in_a_block);
  CHECK(work.busiest_block_accesses == in_a_block);
  CHECK(work.most_steps == 2 + 3 * 8 + 2);
  CHECK(work.steps_of_all_blocks == 2 * work.most_steps);
  CHECK(work.busy_threads == 256);
  CHECK(work.most_global_stores == 1);
  CHECK(work.most_shared_accesses == 1 + 3 * 8 + 1);
  CHECK(work.busiest_line.thread == "thread 0 of block 0");
  CHECK(work.busiest_line.accesses == 24);
  check_says(work.busiest_line.place, "work_shapes.cu:");
}

TEST_CASE("threads may take one pixel, several, or a strip") {
  CHECK(verdict_on_covering({1, {32, 8}}).empty());
  CHECK(verdict_on_covering({1, {32, 32}}).empty());
  CHECK(verdict_on_covering({1, 1}).empty());
  CHECK(verdict_on_covering({1, {32, 8}, 4, 4}).empty());
  CHECK(verdict_on_covering({1, 1024, 16}).empty());
  CHECK(verdict_on_covering({1, 128, 4, 128}).empty());
  CHECK(verdict_on_covering({1, {32, 8}, 4, 64}).empty());
}

TEST_CASE("a fixed grid may stride over the picture") {
  CHECK(verdict_on({{4, 8}, {32, 8}}).empty());
  CHECK(verdict_on({{1, 32}, 256}).empty());
  CHECK(verdict_on({{1, 16}, 32}).empty());
  CHECK(verdict_on({{1, 16}, 256, 16}).empty());
  CHECK(verdict_on({{2, 2}, {16, 16}}).empty());
}

TEST_CASE("one thread, one warp and one block are serial") {
  check_says(verdict_on({1, 1}), "keeps 1 of them busy");
  check_says(verdict_on({1, 1}), "work_shapes.cu:");
  check_says(verdict_on({1, 32}), "keeps 32 of them busy");
  check_says(verdict_on({{1, 1, 3}, {32, 4}}), "at least 400");
  check_says(verdict_on({1, {32, 32}}), "in one block");
}

TEST_CASE("idle threads do not count") {
  check_says(verdict_on_covering({1, {32, 8}, 1, 1, true, true}), "keeps 1 of them");
  check_says(verdict_on_covering({1, {32, 8}, 1, 1, true}), "of a block to one thread");
  check_says(verdict_on_covering({1, {32, 8}, 1, 1, false, true}), "in one block");
}

TEST_CASE("a thread for each row or column is serial") {
  check_says(verdict_on_covering({1, {1, 256}, whole}), "On 2048x16 pixels");
  check_says(verdict_on_covering({{1, 1, 3}, {1, 32}, whole}), "keeps 48 of them");
  check_says(verdict_on_covering({1, 256, 1, whole}), "On 16x2048 pixels");
  check_says(verdict_on_covering({1, 1, whole}), "of a block to one thread");
}

TEST_CASE("work that is repeated, launched in pieces or done by the host is serial") {
  check_says(verdict_on(fill_in_every_thread), "each write the whole result");
  check_says(verdict_on(invert_row_by_row), "runs in 2048 launches");
  check_says(verdict_on(invert_on_host), "Host code is doing the work");
  CHECK(verdict_on(invert_from_host).empty());
}

TEST_CASE("a block must combine its values in parallel") {
  CHECK(verdict_on(Reduction::tree).empty());
  CHECK(verdict_on(Reduction::shuffles).empty());
  check_says(verdict_on(Reduction::thread_0), "memory 255 times on this line");
  check_says(verdict_on(Reduction::in_turns), "of a block to one thread");
}
