#include <algorithm>
#include <cmath>
#include <set>

#include "support.hpp"

namespace {

Json kernel_named(const Json& profile, const std::string& name) {
  for (const Json& kernel : profile.at("kernels")) {
    if (kernel.at("name") == name) return kernel;
  }
  throw std::runtime_error("the profile has no kernel " + name);
}

// With the number of its line.
Json access_to(const Json& kernel, const std::string& kind, const std::string& memory) {
  for (const Json& line : kernel.at("lines")) {
    for (Json access : line.at("accesses")) {
      if (access.at("kind") != kind || access.at("memory") != memory) continue;
      access["line"] = line.at("line");
      return access;
    }
  }
  throw std::runtime_error("the kernel has no " + kind + " of " + memory);
}

int line_marked(const std::string& source, const std::string& mark) {
  const std::string before = source.substr(0, source.find("// at:" + mark));
  return static_cast<int>(std::count(before.begin(), before.end(), '\n')) + 1;
}

}  // namespace

TEST_CASE("a program's profile has each line's counts, advice, a timeline and a page") {
  const BookWithPrograms book;
  const std::string file = "a <b> & \xC3\xA9.cu";
  fs::rename(book.root / "costs.cu", book.root / file);
  const Result result = book.run({"profile", file, "one", "--json", "--", "--two"});
  INFO(result.err);
  REQUIRE(result.status == 0);
  CHECK_SAYS(result.err, "[one][--two]");
  const Json profile = result.json();

  const Json strided = kernel_named(profile, "strided");
  const Json far = access_to(strided, "load", "far");
  CHECK(far == Json{{"line", line_marked(book.read(file), "strided")},
                    {"space", "global"},
                    {"kind", "load"},
                    {"memory", "far"},
                    {"requests", 8},
                    {"active_lanes", 32},
                    {"sectors", 256},
                    {"sectors_wasted", 224},
                    {"bytes_used", 1024}});
  CHECK(access_to(strided, "load", "near/out").at("sectors_wasted") == 0);
  CHECK(strided.at("lines").at(0).at("file") == file);

  const Json column = access_to(kernel_named(profile, "conflicts"), "load", "tile");
  CHECK(column.at("line") == line_marked(book.read(file), "conflicts"));
  CHECK(column.at("conflicts") == 32 * 31);
  CHECK(kernel_named(profile, "conflicts").at("static_shared_bytes") == 4096);
  CHECK(access_to(kernel_named(profile, "contended"), "atomic", "total").at("atomics") == 1024);
  CHECK(access_to(kernel_named(profile, "looked_up"), "load", "table").at("passes") == 8 * 32);
  CHECK(kernel_named(profile, "divergent").at("active_lanes") < 10);
  CHECK(kernel_named(profile, "tiny_blocks").at("active_lanes") == 8);
  CHECK(kernel_named(profile, "tiny_blocks").at("occupancy").at("limited_by") == Json{"blocks"});
  CHECK(kernel_named(profile, "large_tile").at("occupancy") ==
        Json{{"share", 4.0 / 48}, {"blocks", 2}, {"limited_by", {"shared memory"}}});
  CHECK(kernel_named(profile, "fine").at("launches") == 2);
  CHECK(access_to(kernel_named(profile, "fine"), "load", "in").at("requests") == 2 * 128);
  CHECK(profile.at("notes") == Json{"Only the first 200 launches of often are counted."});

  std::set<std::string> advice;
  for (const Json& each : profile.at("advice"))
    advice.insert(each.value("kernel", "timeline") + " " + each.at("topic").get<std::string>());
  CHECK(advice == std::set<std::string>{
                      "strided wasted-sectors", "conflicts bank-conflicts", "contended atomics",
                      "divergent idle-lanes", "narrow narrow-accesses", "repeated repeated-loads",
                      "looked_up constant-memory", "tiny_blocks block-size", "large_tile occupancy",
                      "one_block few-blocks", "timeline pageable-copies"});

  // 8 MiB at 8 GB/s, and 3 microseconds to start.
  const Json& timeline = profile.at("timeline");
  CHECK(timeline.at(0).at("engine") == "upload");
  CHECK(std::abs(timeline.at(0).at("end_ms").get<double>() - (1.048576 + 0.003)) < 1e-9);
  CHECK(timeline.at(1).at("engine") == "host_wait");
  CHECK(timeline.at(2).at("name") == "cudaMemsetAsync");
  CHECK(timeline.at(3).at("stream") == 1);
  CHECK(timeline.at(3).at("start_ms") >= timeline.at(2).at("end_ms"));

  const std::string page = book.read(profile.at("page").get<std::string>());
  CHECK_SAYS(page, "if (i &lt; 4096 &amp;&amp; in[i] &lt; 1)");
  CHECK_SAYS(page, "// &lt;/script&gt;&lt;b&gt;&amp;amp;");
  CHECK_SAYS(page, "a &lt;b&gt; &amp; \xC3\xA9.cu");
  for (const char* foreign : {"<script", "</script", "a <b>", "src=", "http"})
    CHECK_SILENT_ON(page, foreign);
  CHECK_SAYS(page, "Memory moves 32 sectors of 32 bytes");
  CHECK_SAYS(page, "takes 32 passes instead of 1");
  CHECK_SAYS(page, "<b>stream 1</b>");
}

TEST_CASE("an exercise's profile names the costly line and the cure, and leaves progress alone") {
  const Book book;
  book.write(invert_file, invert_with("dim3(2, 8), dim3(32, 8)",
                                      "if (y >= width || x >= height) return;\n"
                                      "dst[x * pitch + y] = 254 - src[x * pitch + y];"));
  const Result result = book.run({"profile", "fixture_invert.cu"}, "exercises/92-pictures");
  INFO(result.err);
  CHECK(result.status == 0);
  CHECK_SAYS(result.out, "test: inverting (trial 1 of 1)");
  CHECK_SAYS(result.out, "This answer is not right yet");
  CHECK_SAYS(result.out, "flip<<<(2,8), (32,8)>>>  fixture_invert.cu:3, 1 launch");
  CHECK_SAYS(result.out, "7     global load   src      18.5       122    2,257   2,135");
  CHECK_SAYS(result.out, "fixture_invert.cu:7: the loads from `src` touch 2,257 sectors, and 122");
  CHECK_SAYS(result.out, "512 bytes apart, so the warp runs down a column");
  CHECK_SAYS(result.out, "are estimates");
  CHECK_SAYS(result.out, "page: ../../build/report/fixture_invert-profile.html");
  CHECK_SILENT_ON(result.out, "upload");  // the test's own copies are not the answer's
  CHECK_SAYS(book.read("build/report/fixture_invert-profile.html"), "row 31, byte 0");
  CHECK_FALSE(book.has(progress_file));
}
