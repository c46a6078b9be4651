// The benchmark's ratios, targets and reports, from made-up times.
#include <harness/catch.hpp>
#include <nlohmann/json.hpp>
#include <report.hpp>
#include <sys/text.hpp>

using namespace bench;

namespace {

Entry timed(const char* library, double ms) { return {library, "call", "", Timing{ms, ms, ms}}; }

Report swap_report(double our_ms, double odd_ms = 1) {
  return {"NVIDIA H100 80GB HBM3",
          21,
          {{"swap",
            target_size,
            {timed(copy_ceiling, 1),
             timed(ours, our_ms),
             timed(ours_in_opencl, 1.05),
             timed("NPP", 4),
             timed("NPP", 2),
             timed("CuPy", 8),
             {"PyTorch", "call", "wrong", {}}}},
           {"swap", odd_size, {timed(ours, odd_ms)}}},
          {}};
}

std::vector<std::string> missed(const Report& report) {
  std::vector<std::string> measures;
  for (const Target& target : report.targets()) {
    if (!target.is_met()) measures.push_back(target.measure);
  }
  return measures;
}

using Names = std::vector<std::string>;

}  // namespace

TEST_CASE("the speed-up is against the fastest call of any peer that was right") {
  const Report report = swap_report(1);
  CHECK(report.results[0].speed_up() == 2.0);
  CHECK(swap_report(4).results[0].over_copy() == 4.0);
  CHECK(!report.results[1].speed_up());
  CHECK(report.targets().size() == 4);
  CHECK(report.exit_status() == 0);
}

TEST_CASE("each target can be missed, and only on the cards that it is set for") {
  CHECK(missed(swap_report(1.06)) == Names{"over_copy"});
  CHECK(missed(swap_report(2.1)) == Names{"over_copy", "speed_up"});
  CHECK(missed(swap_report(0.9)) == Names{"over_cuda"});
  CHECK(missed(swap_report(1, 1.16)) == Names{"odd_size"});
  Report slow = swap_report(9);
  CHECK(slow.exit_status() == 1);
  CHECK(sys::contains(table_text(slow), "MISSED"));
  slow.card = "NVIDIA T4";
  CHECK(slow.exit_status() == 0);

  Report pipeline = swap_report(1);
  pipeline.results = {{"pipeline", {1920, 1080}, {timed(copy_ceiling, 1), timed(ours, 1.12)}}};
  CHECK(missed(pipeline) == Names{"share_of_copy"});
  pipeline.results = {{"convolution", {4096, 4096}, {timed("CuPy", 1.4), timed(ours, 1)}}};
  CHECK(missed(pipeline) == Names{"speed_up"});
}

TEST_CASE("resampling meets either of two targets, and integers are held to the time of floats") {
  Report report = swap_report(1);
  const auto resize = [&](double our_ms, double npp_ms) {
    report.results = {{"resize_linear_u8",
                       target_size,
                       {timed(copy_ceiling, 1), timed(ours, our_ms), timed("NPP", npp_ms)}}};
    return missed(report);
  };
  CHECK(resize(1.1, 1.2).empty());
  CHECK(resize(2, 2.7).empty());
  CHECK(resize(2, 2.5) == Names{"npp_speed_up"});
  report.results = {{"gaussian_8_u16", target_size, {timed(ours, 1.1)}},
                    {"gaussian_8_f32", target_size, {timed(ours, 1)}}};
  CHECK(missed(report) == Names{"over_float"});
}

TEST_CASE("a wrong output of ours fails the run") {
  Report report = swap_report(1);
  report.results[0].entries[2] = {ours_in_opencl, "call", "3 samples differ", {}};
  CHECK(report.exit_status() == 1);
  CHECK(sys::contains(table_text(report), "WRONG\n          3 samples differ"));
}

TEST_CASE("the peers' times join their result, and the JSON has the documented fields") {
  Report report = swap_report(1);
  add_peers_json(report, R"({"notes": ["CuPy is left out"], "entries": [{"job": 1, "fault": "",
      "library": "PyTorch", "call": "flip", "ms": [11, 1, 10, 2, 9, 3, 8, 4, 7, 5, 6]}]})");
  const auto json = nlohmann::json::parse(json_text(report));
  CHECK(json.at("device") == "gpu");
  CHECK(json.at("notes").at(0) == "CuPy is left out");
  CHECK(json.at("results").at(1).at("speed_up") == 6.0);
  CHECK(json.at("results").at(1).at("over_copy").is_null());
  CHECK(json.at("results").at(1).at("entries").at(1) ==
        nlohmann::json::parse(R"({"library": "PyTorch", "call": "flip", "correct": true,
            "message": "", "median_ms": 6.0, "low_ms": 2.0, "high_ms": 10.0})"));
  CHECK(json.at("targets").at(0) == nlohmann::json::parse(R"({"work": "swap",
            "measure": "over_copy", "value": 1.0, "limit": 1.05, "met": true})"));
}

TEST_CASE("the table fits 80 columns, and the chart has a bar for each library") {
  Report report = swap_report(1);
  for (const std::string& line : sys::split(table_text(report), '\n')) CHECK(line.size() <= 80);
  report.card = "A <card> & more";
  const std::string svg = chart_svg(report);
  CHECK(sys::contains(svg, "A &lt;card&gt; &amp; more"));
  CHECK(sys::contains(svg, ">2.000 ms<"));
  CHECK(!sys::contains(svg, ">4.000 ms<"));
  CHECK(!sys::contains(svg, "PyTorch"));
}
