#include "records.hpp"

#include <sys/files.hpp>
#include <sys/protocol.hpp>
#include <sys/text.hpp>

namespace runner {

Records read_records(const fs::path& folder) {
  Records records;
  const fs::path file = folder / sys::protocol::records_file;
  for (const std::string& record : sys::split(fs::exists(file) ? sys::read_file(file) : "", '\0')) {
    if (record.empty()) continue;
    const std::string text = record.substr(1);
    switch (record[0]) {
      case sys::protocol::trial:
        records.trial = text;
        break;
      case sys::protocol::failure:
        records.failure = text;
        break;
      case sys::protocol::slow:
        records.is_only_slow = true;
        break;
      case sys::protocol::note:
        records.notes.push_back(text);
        break;
      case sys::protocol::test_case:
        records.cases.push_back(text);
        break;
      case sys::protocol::receipt:
        records.receipts.push_back(text);
        if (records.failure.empty()) records.trial.clear();
        break;
      case sys::protocol::skipped:
        records.skip_reason = text;
        break;
      case sys::protocol::frame:
        records.frames.push_back(std::stoull(text, nullptr, 16));
        break;
      case sys::protocol::finished:
        records.finished = true;
        break;
      case sys::protocol::picture:
        records.pictures.push_back({text, sys::read_file(folder / (text + ".png"))});
        break;
      case sys::protocol::caption:
        if (!records.pictures.empty()) records.pictures.back().caption = text;
        break;
      case sys::protocol::legend:
        if (!records.pictures.empty()) records.pictures.back().legend = text;
        break;
      case sys::protocol::scene:
        records.reached_scene = true;
        break;
      default:
        break;
    }
  }
  return records;
}

}  // namespace runner
