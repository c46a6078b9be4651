#include "lessons.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>
#include <sys/files.hpp>
#include <sys/text.hpp>
#include <utility>

#include "edits.hpp"

namespace runner {
namespace {

constexpr int fewest_words = 1000;
constexpr int most_words = 2000;

struct Page {
  struct Listing {
    std::string source;  // from the <!-- listing: FILE --> before it
    std::string code;
  };

  std::string prose;
  std::set<std::string> anchors;
  std::vector<Listing> listings;
};

// As GitHub makes them.
std::string anchor_of(const std::string& heading) {
  std::string anchor;
  for (const unsigned char c : sys::trim(heading.substr(heading.find(' ')))) {
    if (std::isalnum(c) != 0 || c == '_' || c == '-') anchor += static_cast<char>(std::tolower(c));
    if (c == ' ') anchor += '-';
  }
  return anchor;
}

Page read_page(const fs::path& file) {
  constexpr std::string_view marker = "<!-- listing: ";
  Page page;
  std::string source;
  enum { prose, listing, other_block } state = prose;
  for (const std::string& raw_line : sys::split(sys::read_text(file), '\n')) {
    const std::string line = sys::trim(raw_line);
    const bool is_fence = sys::starts_with(line, "```") || line == "$$";
    if (is_fence && state != prose) {
      state = prose;
    } else if (is_fence) {
      const bool is_code =
          line == "```cpp" || line == "```c" || line == "```cuda" || !source.empty();
      state = is_code ? listing : other_block;
      if (is_code) page.listings.push_back({std::exchange(source, ""), ""});
    } else if (state == listing) {
      page.listings.back().code += line + "\n";
    } else if (state == prose && sys::starts_with(line, marker)) {
      source = line.substr(marker.size(), line.find(" -->") - marker.size());
    } else if (state == prose) {
      page.prose += line + "\n";
      if (sys::starts_with(line, "#") && sys::contains(line, "# "))
        page.anchors.insert(anchor_of(line));
    }
  }
  return page;
}

std::string link_fault(const fs::path& page, const std::string& link) {
  if (sys::contains(link, "://")) return "";
  const auto hash = link.find('#');
  fs::path target = hash == 0 ? page : page.parent_path() / link.substr(0, hash);
  if (!fs::exists(target)) return "the link " + link + " leads nowhere";
  if (fs::is_directory(target)) target /= "README.md";
  if (hash != std::string::npos && read_page(target).anchors.count(link.substr(hash + 1)) == 0) {
    return "the link " + link + " names a heading that is not there";
  }
  return "";
}

// A line that is only "// ..." stands for lines left out.
std::string listing_fault(const fs::path& page, const Page::Listing& listing) {
  const std::string start = listing.code.substr(0, listing.code.find('\n'));
  if (listing.source.empty()) return "no <!-- listing: FILE --> stands before: " + start;
  const fs::path file = page.parent_path() / listing.source;
  if (!fs::is_regular_file(file))
    return "a listing comes from " + listing.source + ", which is not there";
  const std::string source = sys::read_text(file);
  for (const std::string& part :
       sys::split(sys::replace_all(listing.code, "\n// ...\n", "\f"), '\f')) {
    if (find_ignoring_space(source, part).empty()) {
      return fmt::format("this listing is not in {}: {}", listing.source, start);
    }
  }
  return "";
}

int count_words(const std::string& prose) {
  const Words words = sys::split(sys::replace_all(prose, "\n", " "), ' ');
  return std::count_if(words.begin(), words.end(), [](const std::string& word) {
    return std::any_of(word.begin(), word.end(), [](unsigned char c) { return std::isalnum(c); });
  });
}

}  // namespace

Words markdown_faults(const fs::path& root, const fs::path& page) {
  const Page content = read_page(root / page);
  Words faults;
  const auto note = [&](const std::string& fault) {
    if (!fault.empty()) faults.push_back(page.string() + ": " + fault);
  };
  bool in_code = false;  // brackets between backticks are not links
  const std::string& prose = content.prose;
  for (std::size_t at = 0; at < prose.size(); ++at) {
    in_code ^= prose[at] == '`';
    if (in_code || prose.compare(at, 2, "](") != 0) continue;
    note(link_fault(root / page, prose.substr(at + 2, prose.find(')', at) - at - 2)));
  }
  for (const Page::Listing& listing : content.listings) note(listing_fault(root / page, listing));
  return faults;
}

Words lesson_faults(const fs::path& root, const Catalog& catalog, const Chapter& chapter) {
  Words faults = markdown_faults(root, chapter.lesson);
  const auto require = [&](bool condition, const std::string& fault) {
    if (!condition) faults.push_back(fault);
  };
  const Page lesson = read_page(root / chapter.lesson);
  const int words = count_words(lesson.prose);
  require(words >= fewest_words && words <= most_words,
          fmt::format("the lesson has {} words outside its listings, and should have {} to {}",
                      words, fewest_words, most_words));
  for (const Exercise* exercise : catalog.select({chapter.name})) {
    const std::string pointer = chapter.folder.string() + "#" + exercise->lesson_anchor;
    require(sys::contains(lesson.prose, exercise->file.string() + ")"),
            "the lesson does not link to " + exercise->file.string());
    require(lesson.anchors.count(exercise->lesson_anchor) > 0, pointer + " is not a heading");
    require(sys::contains(sys::read_text(root / exercise->starter), "Lesson: " + pointer + "\n"),
            fmt::format("{} does not say \"Lesson: {}\"", exercise->starter.string(), pointer));
    const Words hints = parse_hints(sys::read_text(root / exercise->hints));
    require(!hints.empty() && hints.size() <= 3,
            exercise->hints.string() + " must hold 1 to 3 hints");
  }
  return faults;
}

}  // namespace runner
