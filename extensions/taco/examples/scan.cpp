// Prefix sums by nested reductions: every member starts a reduction of its own on the same group,
// and all of them overlap. Usage: scan [MEMBERS]
#include <taco/taco.h>

#include <cstdio>
#include <functional>
#include <string>
#include <vector>

using taco::m2f;

class Term : public taco::GroupMember<Term, taco::BalancedBinTree> {
 public:
  explicit Term(int rank) : GroupMember(rank), value_(rank + 1) {}

  bool is_up_to(int last) const { return rank() <= last; }
  long value() const { return value_; }
  long sum() const { return sum_; }

  void scan() {
    sum_ = group().reduce(m2f(&Term::is_up_to, rank()), m2f(&Term::value), std::plus<>());
  }

 private:
  long value_;
  long sum_ = 0;
};

int main(int argc, char** argv) try {
  taco::init(argc, argv);
  const taco::GroupOf<Term> terms(argc > 1 ? std::stoi(argv[1]) : 10, taco::Cyclic());
  terms.step(m2f(&Term::scan));

  std::vector<long> sums(terms.size());
  terms.gather(m2f(&Term::sum), sums);
  for (const long sum : sums) std::printf("%ld\n", sum);
} catch (const std::exception& error) {
  std::fprintf(stderr, "scan: %s\n", error.what());
  return 1;
}
