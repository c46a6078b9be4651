// Notes, and answers that are right but slow.
#include "book.hpp"
#include "judge.hpp"

TEST_CASE("notes stand under a pass and in its JSON, and the CPU device times nothing") {
  Book book;
  book.environment["FIXTURE_SPEED"] = "1";
  book.write(add_file, book.read(add_solution));
  CHECK(book.run({"check", "fixture_add", "--seed", "1"}).out ==
        "PASSED  91-sums/fixture_add  (cpu device, seed 1)\n\n  first note\n  second note\n\n");
  CHECK(book.run({"check", "fixture_add", "--json"}).json().at("results").at(0).at("message") ==
        "first note\nsecond note");
}

TEST_CASE("a slow answer fails, without the notes of the device that failed it") {
  Book book;
  book.environment["FIXTURE_SPEED"] = "1";
  book.write(add_file, add_with("return 5;"));
  const Result result = book.run({"check", "fixture_add", "--json"});
  CHECK(result.status == 1);
  CHECK(result.json().at("results").at(0).at("message") == "test: speed\n\nIt dawdles.");
}

// The CPU tree stands in for the card, and the answer misbehaves on its first run only.
TEST_CASE("a slow answer goes on to be timed, and a wrong one does not") {
  const Book book;
  runner::Tree tree(fs::path(RUNNER_PROGRAM).parent_path().parent_path());
  const runner::Catalog catalog = runner::Catalog::read(tree.folder / "fixture.json");
  const runner::Answer answer{catalog.select({"fixture_add"}).at(0), add_file, "two-devices"};
  const runner::Targets both{{{runner::Device::cpu, &tree}, {runner::Device::gpu, &tree}}, ""};
  const auto judge_with_first_sum = [&](int a) {
    const std::string mark = (book.root / std::to_string(a)).string();
    book.write(add_file, add_with("setenv(\"FIXTURE_SPEED\", \"1\", 1);\nif (a != " +
                                  std::to_string(a) + ") return a + b;\nreturn std::fopen(\"" +
                                  mark + "\", \"wx\") != nullptr ? -1 : a + b;"));
    return runner::judge(book.root, both, answer, 1);
  };

  const runner::Verdict slow = judge_with_first_sum(0);
  CHECK(slow.status == runner::Status::failed);
  CHECK(slow.devices == std::vector{runner::Device::cpu});
  CHECK(slow.message == "test: speed\n\nIt dawdles.\n\nfirst note\nsecond note");

  book.write(add_file, add_with("setenv(\"FIXTURE_SPEED\", \"1\", 1); return 5;"));
  const runner::Targets no_card{{both.list[0]}, "there is no card"};
  CHECK(runner::judge(book.root, no_card, answer, 1).message == "test: speed\n\nIt dawdles.");

  const runner::Verdict wrong = judge_with_first_sum(2);
  CHECK(wrong.status == runner::Status::failed);
  CHECK_SILENT_ON(wrong.message, "note");
}
