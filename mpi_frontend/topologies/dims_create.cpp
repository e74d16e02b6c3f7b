#include <algorithm>
#include <cmath>
#include <vector>

#include "calls/topologies.hpp"
#include "mpi_frontend/rank/arguments.hpp"

namespace mpisim {
namespace {

/// Splits a number into falling factors, with the least gap between the largest and the smallest.
/// Of equally good ways it takes the one whose factors are largest, from the smallest up.
class BalancedFactors {
 public:
  BalancedFactors(int number, int count) : factors_(count, 1), best_gap_(number) {
    for (int divisor = 1; divisor <= number / divisor; ++divisor) {
      if (number % divisor != 0) continue;
      divisors_.push_back(divisor);
      if (divisor != number / divisor) divisors_.push_back(number / divisor);
    }
    std::ranges::sort(divisors_);
    choose(0, number);
  }

  const std::vector<int>& best() const { return best_; }

 private:
  /// The factors before `position` are chosen, the rest are 1, and `rest` is still to be split.
  void choose(std::size_t position, int rest) {
    if (rest == 1) {
      const int gap = factors_.front() - factors_.back();
      const bool wins_tie =
          gap == best_gap_ && std::lexicographical_compare(best_.rbegin(), best_.rend(),
                                                           factors_.rbegin(), factors_.rend());
      if (gap < best_gap_ || wins_tie) best_ = factors_;
      best_gap_ = std::min(best_gap_, gap);
      return;
    }
    if (position == factors_.size()) return;
    // The next factor is at least the geometric mean of those left, and the last at most that.
    constexpr double rounding = 1e-6;
    const double mean = std::pow(rest, 1.0 / static_cast<double>(factors_.size() - position));
    for (const int factor : divisors_) {
      if (factor == 1 || factor < mean - rounding || rest % factor != 0) continue;
      if (position > 0 && factor > factors_[position - 1]) break;
      const int largest = position > 0 ? factors_.front() : factor;
      if (largest - std::floor(mean + rounding) > best_gap_) break;
      factors_[position] = factor;
      choose(position + 1, rest / factor);
    }
    factors_[position] = 1;
  }

  std::vector<int> divisors_;
  std::vector<int> factors_;
  std::vector<int> best_;
  int best_gap_;
};

}  // namespace

void calls::dims_create(Rank&, int nnodes, std::span<int> dims) {
  if (nnodes <= 0) reject_value(MPI_ERR_ARG, "nnodes", nnodes, "must be positive");
  int rest = nnodes;
  for (const int length : dims) {
    check_dimensions(length, "an element of dims");
    if (length > 0 && rest % length != 0) {
      reject_value(MPI_ERR_DIMS, "nnodes", nnodes, "the sizes given in dims do not divide it");
    }
    rest /= std::max(length, 1);
  }
  const int open = static_cast<int>(std::ranges::count(dims, 0));
  if (open == 0) {
    if (rest > 1) reject_value(MPI_ERR_DIMS, "nnodes", nnodes, "dims multiplies to less");
    return;
  }
  const BalancedFactors factors(rest, open);
  auto next = factors.best().begin();
  for (int& length : dims) {
    if (length == 0) length = *next++;
  }
}

}  // namespace mpisim
