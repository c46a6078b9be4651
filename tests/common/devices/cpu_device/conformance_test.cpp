// The CPU device against what a real GPU printed and counted. conformance/record made the records.
#include <harness/catch.hpp>
#include <set>
#include <sys/text.hpp>

#include "program.hpp"

TEST_CASE("programs print what they printed on a GPU, checked or not") {
  // These make mistakes on purpose, to see the error codes.
  const std::set<std::string> faulty = {"fft_handles",     "fft_plans",     "host_pointer",
                                        "illegal_address", "linear_memory", "misaligned",
                                        "pitched_memory",  "tuning"};
  for (const auto& source : programs_in("conformance")) {
    const std::string name = source.stem();
    INFO(name);
    const std::string recorded =
        sys::read_file(source.parent_path() / "recorded" / (name + ".txt"));
    REQUIRE(!recorded.empty());

    const Run checked = Program(source).run();
    INFO(checked.errors);
    CHECK(checked.out == recorded);
    CHECK(checked.status == static_cast<int>(faulty.count(name)));

    const Run plain = Program(source, unchecked).run();
    CHECK(plain.out == recorded);
    CHECK(plain.status == 0);
    CHECK(!sys::contains(plain.errors, "]\n"));
  }
}

TEST_CASE("sectors and bank conflicts are those that Nsight Compute counted") {
  const auto source = programs_in("traffic").at(0);
  CHECK(Program(source).run().out == sys::read_file(source.parent_path() / "recorded.txt"));
}
