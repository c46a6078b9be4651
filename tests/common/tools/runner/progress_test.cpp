// .workbook/progress.json
#include <future>

#include "book.hpp"

TEST_CASE("a pass lasts as long as the file that earned it") {
  const Book book;
  const std::string solution = book.read(add_solution);
  book.write(add_file, solution);
  REQUIRE(book.run({"check"}).status == 0);
  CHECK(book.statuses() == "passed pending pending");

  book.write(add_file, solution + "// changed\n");
  CHECK(book.statuses() == "pending pending pending");
  book.write(add_file, "\xEF\xBB\xBF" + sys::replace_all(solution, "\n", "\r\n"));
  CHECK(book.statuses() == "passed pending pending");
  fs::remove(book.root / add_file);
  CHECK(book.statuses() == "pending pending pending");
}

TEST_CASE("a progress file of format 1 is understood, and exercises unknown here are kept") {
  const Book book;
  book.write(add_file, "a");  // FNV-1a's published value for "a" follows
  book.write(progress_file, R"({"format": 1, "current": "gone", "exercises": {
    "fixture_add": {"passed": "af63dc4c8601ec8c"},
    "fixture_invert": {"postponed": true},
    "gone": {"passed": "0123456789abcdef", "hints_seen": 2}}})");
  CHECK(book.statuses() == "passed postponed pending");

  REQUIRE(book.run({"hint", "fixture_invert"}).status == 0);
  const Json saved = Json::parse(book.read(progress_file));
  CHECK(saved.at("format") == 1);
  CHECK(saved.at("exercises").at("fixture_invert").at("hints_seen") == 1);
  CHECK(saved.at("exercises").at("gone") == Json{{"passed", "0123456789abcdef"},
                                                 {"hints_seen", 2},
                                                 {"postponed", false},
                                                 {"skipped", false}});
}

TEST_CASE("a damaged progress file is set aside, and work goes on") {
  const std::string damaged = GENERATE(
      as<std::string>(), "", "{\"format\": 1, \"curr", "[]", "<<<<<<< HEAD\n", "\xFF\xFE",
      R"({"format": "1"})", R"({"format": 1, "current": "", "exercises": {"fixture_add": 3}})");
  INFO(damaged);
  const Book book;
  book.write(progress_file, damaged);
  const Result result = book.run({"list", "--json"});
  CHECK(result.status == 0);
  CHECK(result.json().size() == 3);
  CHECK_SAYS(result.err, "was damaged, and is now .workbook/backups/progress-001.json");
  CHECK(book.read(".workbook/backups/progress-001.json") == damaged);
  CHECK(book.run({"skip"}).err.empty());
}

TEST_CASE("a progress file from a newer workbook is refused and left as it is") {
  const Book book;
  const std::string newer = R"({"format": 2, "laid out": "differently"})";
  book.write(progress_file, newer);
  for (const char* command : {"list", "skip", "hint", "watch", "check"}) {
    const Result result = book.run({command});
    CHECK(result.status == 2);
    CHECK_SAYS(result.err, "written by a newer workbook");
  }
  CHECK(book.read(progress_file) == newer);
}

TEST_CASE("runners side by side lose nothing of each other's, even from a damaged start") {
  const Book book;
  book.write(progress_file, "damaged");
  book.write(add_file, book.read(add_solution));
  std::vector<std::future<Result>> runs;
  for (const Words& arguments :
       {Words{"list"}, Words{"hint", "91"}, Words{"list"}, Words{"hint", "91"},
        Words{"skip", "fixture_invert"}, Words{"skip", "fixture_too_new"}, Words{"check", "91"},
        Words{"check", "91"}}) {
    runs.push_back(std::async(std::launch::async, [&, arguments] { return book.run(arguments); }));
  }
  for (auto& run : runs) {
    const Result result = run.get();
    INFO(result.out << result.err);
    CHECK(result.status == 0);
  }
  CHECK(book.statuses() == "passed postponed postponed");
  CHECK(Json::parse(book.read(progress_file))["exercises"]["fixture_add"]["hints_seen"] == 2);
  CHECK_FALSE(book.has(".workbook/backups/progress-002.json"));
}
