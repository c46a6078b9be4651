#include "sums.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <stdexcept>

namespace fft_layout::detail {
namespace {

constexpr int most_tries = 1'000'000;

// Takes the longest step first, and tries only the counts that the shorter ones can complete.
class SumSearch {
 public:
  SumSearch(const std::vector<Term>& terms, const std::function<bool(const Indices&)>& accept)
      : terms_(terms), accept_(accept), counters_(terms.size()) {
    for (std::size_t i = 0; i < terms.size(); ++i) levels_.push_back({i, 0, 0});
    std::stable_sort(levels_.begin(), levels_.end(), [&](const Level& a, const Level& b) {
      return std::abs(terms[a.term].step) > std::abs(terms[b.term].step);
    });
    Index reach = 0;
    Index divisor = 0;
    for (auto level = levels_.rbegin(); level != levels_.rend(); ++level) {
      const Term& term = terms[level->term];
      level->reach_of_rest = reach;
      reach += (term.most - term.least) * std::abs(term.step);
      level->divisor = divisor = std::gcd(divisor, term.most > term.least ? term.step : 0);
    }
  }

  // `left` is what the terms from `depth` on must add to their smallest values.
  bool descend(std::size_t depth, Index left) {
    if (depth == levels_.size()) return left == 0 && accept_(counters_);
    const Level& level = levels_[depth];
    if (left < 0 || (level.divisor != 0 && left % level.divisor != 0)) return false;
    const Term& term = terms_[level.term];
    const Index step = std::abs(term.step);
    Index first = 0;
    Index last = term.most - term.least;
    if (step != 0) {
      first = (std::max(left - level.reach_of_rest, Index{0}) + step - 1) / step;
      last = std::min(last, left / step);
    }
    for (Index count = first; count <= last; ++count) {
      if (++tries_ > most_tries) {
        throw std::invalid_argument(
            "the signals of this layout are too tangled to be worked out; try a smaller one");
      }
      counters_[level.term] = term.step < 0 ? term.most - count : term.least + count;
      if (descend(depth + 1, left - count * step)) return true;
    }
    return false;
  }

 private:
  struct Level {
    std::size_t term;
    Index reach_of_rest;  // the most that the later levels can add
    Index divisor;        // of whatever this level and the later ones add
  };

  const std::vector<Term>& terms_;
  const std::function<bool(const Indices&)>& accept_;
  Indices counters_;
  std::vector<Level> levels_;
  int tries_ = 0;
};

}  // namespace

bool find_sum(const std::vector<Term>& terms, Index sum,
              const std::function<bool(const Indices&)>& accept) {
  for (const Term& term : terms) {
    if (term.most < term.least) return false;
    sum -= std::min(term.least * term.step, term.most * term.step);
  }
  return SumSearch(terms, accept).descend(0, sum);
}

}  // namespace fft_layout::detail
