// `import`
#include "book.hpp"

TEST_CASE("import brings answers and passes, and leaves the newer starters of the rest") {
  const Book old;
  old.write(add_file, old.read(add_solution));
  REQUIRE(old.run({"check"}).status == 0);
  REQUIRE(old.run({"hint", "fixture_invert"}).status == 0);
  const std::string old_progress = old.read(progress_file);

  const Book book;
  const std::string newer = book.read(invert_file) + "// A clearer task.\n";
  book.write(invert_file, newer);
  book.write("chapters/92-pictures/starters/fixture_invert.cu", newer);
  book.write(add_file, "// Another task.\n");
  book.write(add_starter, "// Another task.\n");
  const Result result = book.run({"import", old.root});
  CHECK(result.status == 0);
  CHECK_SAYS(result.out, "Took 1 answer and");
  CHECK(book.read(add_file) == old.read(add_solution));
  CHECK(book.read(invert_file) == newer);
  CHECK(book.statuses() == "passed pending pending");
  CHECK(Json::parse(book.read(progress_file))["exercises"]["fixture_invert"]["hints_seen"] == 1);
  CHECK(old.read(progress_file) == old_progress);
  CHECK(old.read(add_file) == old.read(add_solution));
}

TEST_CASE("import loses neither of two answers, nor the pass of the one that stays") {
  const Book old;
  old.write(add_file, old.read(add_solution) + "// the older\n");
  REQUIRE(old.run({"check"}).status == 0);
  old.write("chapters/93-gone/starters/gone.cu", "");
  old.write("exercises/93-gone/gone.cu", "// solved\n");
  const Book book;
  book.write(add_file, book.read(add_solution));
  REQUIRE(book.run({"check"}).status == 0);

  const Result result = book.run({"import", old.root});
  CHECK(result.status == 0);
  CHECK_SAYS(result.out, ".workbook/backups/fixture_add-001.cu");
  CHECK_SAYS(result.out, "no such exercise: exercises/93-gone/gone.cu");
  CHECK(book.read(".workbook/backups/gone-001.cu") == "// solved\n");
  CHECK(book.read(".workbook/backups/fixture_add-001.cu") == old.read(add_file));
  CHECK(book.read(add_file) == book.read(add_solution));
  CHECK(book.statuses() == "passed pending pending");
}

TEST_CASE("import refuses what is no older workbook, and changes nothing") {
  const Book book;
  const Book newer;
  newer.write(add_file, "// solved\n");
  newer.write(progress_file, R"({"format": 2})");
  for (const auto& [folder, reason] : {std::pair{book.root / "exercises", "is not a workbook"},
                                       {book.root, "this workbook itself"},
                                       {book.root / "nowhere", "does not exist"},
                                       {newer.root, "newer workbook"}}) {
    const Result result = book.run({"import", folder});
    CHECK(result.status == 2);
    CHECK_SAYS(result.err, reason);
  }
  CHECK(book.read(add_file) == book.read(add_starter));
}

TEST_CASE("import finds an answer by its name, in a chapter that had another number") {
  const Book old;
  old.write(add_file, old.read(add_solution));
  REQUIRE(old.run({"check"}).status == 0);
  fs::rename(old.root / "exercises/91-sums", old.root / "exercises/07-adding");
  fs::rename(old.root / "chapters/91-sums", old.root / "chapters/07-adding");
  const Book book;
  const Result result = book.run({"import", old.root});
  CHECK(result.status == 0);
  CHECK_SAYS(result.out, "Took 1 answer and");
  CHECK(book.read(add_file) == book.read(add_solution));
  CHECK(book.statuses() == "passed pending pending");
}

TEST_CASE("import leaves the old copy as it is, also a damaged progress file") {
  const Book old;
  old.write(add_file, "// solved\n");
  old.write(progress_file, "{");
  const Book book;
  CHECK_SAYS(book.run({"import", old.root}).err, "is damaged");
  CHECK(book.read(add_file) == "// solved\n");
  CHECK(old.read(progress_file) == "{");
  CHECK(std::distance(fs::directory_iterator(old.root / ".workbook"), {}) == 1);
}
