// Collective operations, against loops that do the same in sequence.
#include <unistd.h>

#include <functional>
#include <random>
#include <vector>

#include "checks.hpp"

using taco::GroupOf;
using taco::GroupPtr;
using taco::m2f;

namespace {

/// Neither commutative nor associative, so the result shows the whole order.
std::string bracket(const std::string& left, const std::string& right) {
  return "(" + left + " " + right + ")";
}

class Cell : public taco::GroupMember<Cell> {
 public:
  explicit Cell(int rank, int refused = -1) : GroupMember(rank), value_(rank * rank) {
    if (rank == refused) throw std::invalid_argument("not this one");
  }

  void add(long more) { value_ += more; }
  long value() const { return value_; }
  int node() const { return taco::thisNode(); }
  bool divides_by(int divisor) const { return divisor > 0 && rank() % divisor == 1 % divisor; }
  bool is_before(int other) const { return rank() < other; }
  std::string name_after_pause(unsigned seed) const {
    usleep(std::minstd_rand(seed * 7919 + rank() * 104729)() % 300);
    return std::to_string(rank());
  }
  long sum_before() const {
    return group()
        .try_reduce(m2f(&Cell::is_before, rank()), m2f(&Cell::value), std::plus<>())
        .value_or(0);
  }
  void add_size_of(const GroupPtr<Cell>& other) {
    add(other.reduce([](const Cell&) { return 1; }, std::plus<>()));
  }
  void fail_if(int unlucky) const {
    if (rank() >= unlucky) throw std::range_error("member " + std::to_string(rank()) + " fails");
  }

 private:
  long value_;
};

/// A user's topology: the root calls the last member, and each calls the one before.
class Backwards {
 public:
  explicit Backwards(const taco::Layout& layout) : last_(static_cast<int>(layout.size()) - 1) {}
  std::vector<int> successors(int rank) const {
    const int next = rank == 0 ? last_ : rank - 1;
    return next > 0 ? std::vector{next} : std::vector<int>();
  }

 private:
  int last_;
};

template <int Next>
struct Broken {
  explicit Broken(const taco::Layout& /*layout*/) {}
  std::vector<int> successors(int rank) const {
    return rank == 0 ? std::vector{1, Next} : std::vector<int>();
  }
};

template <class Topology>
std::string fold_in_sequence(const Topology& topology, int rank) {
  std::string text = std::to_string(rank);
  for (const int next : topology.successors(rank)) {
    text = bracket(text, fold_in_sequence(topology, next));
  }
  return text;
}

void require_values(const GroupPtr<Cell>& group, const std::vector<long>& expected,
                    const std::string& what) {
  std::vector<long> values(group.size(), -1);
  group.gather(m2f(&Cell::value), values);
  require(values == expected, what);
}

void check_subset(const GroupPtr<Cell>& group, std::vector<long>& values, int divisor) {
  const auto mask = m2f(&Cell::divides_by, divisor);
  const auto selection = group.select(mask);
  group.map(mask, m2f(&Cell::add, 10));
  group.step(mask, m2f(&Cell::add, 100));
  selection.step(m2f(&Cell::add, 1000));

  std::vector<long> chosen;
  std::vector<long> at_their_ranks(values.size(), -1);
  std::optional<long> sum;
  for (int rank = 0; rank < group.size(); ++rank) {
    if (!Cell(rank).divides_by(divisor)) continue;
    chosen.push_back(at_their_ranks[rank] = values[rank] += 1110);
    sum = sum.value_or(0) + values[rank];
  }
  require(group.try_reduce(mask, m2f(&Cell::value), std::plus<>()) == sum, "masked reduce");
  require(selection.try_reduce(m2f(&Cell::value), std::plus<>()) == sum, "selection's reduce");
  std::vector<long> masked(values.size(), -1);
  std::vector<long> selected = masked;
  group.gather(mask, m2f(&Cell::value), masked);
  selection.gather(m2f(&Cell::value), selected.data());
  require(masked == at_their_ranks && selected == at_their_ranks, "gather of a subset");

  const GroupOf<Cell> clone = group.clone(mask);
  require_values(selection.clone(), chosen, "clone of a selection");
  clone.map([](Cell& cell) { cell.add(cell.rank()); });
  for (std::size_t rank = 0; rank < chosen.size(); ++rank) chosen[rank] += static_cast<long>(rank);
  require_values(clone, chosen, "clone");
  require_values(group, values, "originals");
}

void check_operations(const GroupPtr<Cell>& group, const taco::Layout& layout,
                      const std::string& order) {
  std::vector<long> values(layout.size());
  std::vector<long> sums(layout.size());
  taco::Layout nodes(layout.size());
  group.map(m2f(&Cell::add, 1));
  group.step(m2f(&Cell::add_size_of, group));
  for (int rank = 0; rank < group.size(); ++rank) {
    values[rank] = rank * rank + 1 + group.size();
    require(group[rank]->invoke(m2f(&Cell::value)) == values[rank], "member");
  }
  group.gather(m2f(&Cell::node), nodes);
  require(nodes == layout, "mapping");
  group.gather(m2f(&Cell::sum_before), sums);
  for (std::size_t rank = 1; rank < sums.size(); ++rank) {
    require(sums[rank] == sums[rank - 1] + values[rank - 1], "scan");
  }
  for (const unsigned seed : {1, 2}) {
    const auto folded = group.try_reduce(m2f(&Cell::name_after_pause, seed), bracket);
    require(folded.value_or("") == order, "order " + folded.value_or("") + " for " + order);
  }
  for (const int divisor : {0, 1, 3}) check_subset(group, values, divisor);
}

template <class Topology, class Mapping>
void check_mapping(int size, const Mapping& mapping) {
  taco::Layout layout(size);
  for (int rank = 0; rank < size; ++rank) layout[rank] = mapping[rank];
  check_operations(GroupOf<Cell, Topology>(size, mapping), layout,
                   size > 0 ? fold_in_sequence(Topology(layout), 0) : "");
}

template <class Topology>
void check_topology() {
  std::minstd_rand random(1);
  for (const int size : {0, 1, 2, 13}) {
    std::vector<int> scattered(size);
    for (int& node : scattered) node = static_cast<int>(random() % taco::nodes());
    check_mapping<Topology>(size, taco::Block(size));
    check_mapping<Topology>(size, taco::Cyclic());
    check_mapping<Topology>(size, scattered);
  }
}

void check_shapes() {
  const taco::Layout layout{0, 1, 2, 0, 1, 2, 0};
  require(fold_in_sequence(taco::List({0, 0, 0}), 0) == "(0 (1 2))", "list");
  require(fold_in_sequence(taco::Flat({0, 0, 0, 0}), 0) == "(((0 1) 2) 3)", "flat");
  require(fold_in_sequence(taco::BalancedBinTree(layout), 0) == "((0 ((1 3) 4)) ((2 5) 6))", "two");
  require(fold_in_sequence(taco::KaryTree<3>(layout), 0) == "(((0 (((1 4) 5) 6)) 2) 3)", "three");
  require(fold_in_sequence(taco::BinomialTree(layout), 0) == "(((0 ((4 6) 5)) (2 3)) 1)",
          "binomial");
  require(fold_in_sequence(taco::NodeTree<>(layout), 0) == "((((0 (2 5)) (1 4)) 3) 6)", "nodes");
  const taco::Block block(5, 2, 1);
  require(block[0] == 1 && block[2] == 1 && block[3] == 2 && block[4] == 2, "block");
  require(taco::Cyclic(3, 1)[4] == 2, "cyclic");
}

template <int Size>
void check_collections() {
  using Words = std::vector<std::string>;
  const taco::CollectionOf<Words, taco::List> lists(Size, taco::Block(Size), 2, "ab");
  lists.map([](Words& words) { words.emplace_back("c"); });
  require(lists.reduce(m2f(&Words::size), std::plus<>()) == 3 * std::size_t{Size},
          "lists of words");
}

/// Makes a group of its own, wherever it is.
struct Overseer {
  explicit Overseer(GroupPtr<Cell> given) : cells(given), copies(cells.clone()) {}

  GroupPtr<Cell> cells;
  GroupOf<Cell> copies;
};

struct Larger {
  long operator()(long one, long other) { return std::max(one, other); }
};

void check_passing() {
  const GroupOf<Cell> cells(4);
  const auto overseer = taco::allocate<Overseer>(taco::nodes() - 1)(cells);
  const auto largest = [value = m2f(&Cell::value),
                        all = GroupPtr<Cell>(cells)](const Overseer& one) {
    return all.clone().reduce(value, Larger()) + one.copies.reduce(value, Larger());
  };
  require(overseer->invoke(largest) == 18, "a group and a functor inside a lambda");
  taco::deallocate(overseer);
  require(
      taco::CollectionOf<Overseer>(3, taco::Cyclic(), cells).reduce(largest, std::plus<>()) == 54,
      "a group as a constructor's argument");
}

void check_errors() {
  const int nodes[] = {0, taco::nodes(), 0};
  require_error("place for member 1 is node", [&] { GroupOf<Cell>(3, nodes); });
  require_error("places 3 members, but the group has 4", [&] { GroupOf<Cell>(4, nodes); });
  require_error("reaches member 1 twice", [] { GroupOf<Cell, Broken<1>>(3, taco::Cyclic()); });
  require_error("names member 7", [] { GroupOf<Cell, Broken<7>>(3, taco::Cyclic()); });
  require_error("never reaches member 2", [] { GroupOf<Cell, Broken<3>>(4, taco::Cyclic()); });
  require_error<std::invalid_argument>("not this one", [] { GroupOf<Cell>(9, taco::Cyclic(), 5); });

  GroupOf<Cell> group(9);
  require_error<std::range_error>("member 7", [&] { group.step(m2f(&Cell::fail_if, 4)); });
  group.map(m2f(&Cell::fail_if, 8));
  require_error<std::range_error>("member 8", [&] { group.step(m2f(&Cell::add, 0)); });
  require(group.reduce(m2f(&Cell::value), std::plus<>()) == 204, "a group after its failures");
  require_error("no member has no value",
                [&] { group.reduce(m2f(&Cell::divides_by, 0), m2f(&Cell::value), std::plus<>()); });
  require_error<std::out_of_range>("has no member 9", [&] { group[9]; });
  std::vector<long> few(8);
  require_error<std::out_of_range>("room for only 8",
                                   [&] { group.gather(m2f(&Cell::value), few); });

  const GroupPtr<Cell> pointer = group;
  const auto member = group[4];
  const auto selection = group.select(m2f(&Cell::divides_by, 2));
  group.map(m2f(&Cell::add_size_of, group));  // Still running when the group's life ends.
  group = {};
  require_error("group has been destroyed", [&] { pointer.step(m2f(&Cell::add, 1)); });
  require_error("group has been destroyed", [&] { pointer[0]; });
  require_error("has been destroyed", [&] { member->call(m2f(&Cell::add, 1)); });
  require_error("has been destroyed", [&] { selection.step(m2f(&Cell::add, 1)); });
}

void ignore_a_failed_map() { GroupOf<Cell>(5).map(m2f(&Cell::fail_if, 4)); }

void check_one_member_a_node() {
  const long size = taco::nodes();
  const GroupOf<Cell> group(taco::nodes());
  group.map(m2f(&Cell::add, 1));
  require(group.reduce(m2f(&Cell::value), std::plus<>()) ==
              size + (size - 1) * size * (2 * size - 1) / 6,
          "sum of squares");
  // Every node serves its neighbour's call while a call of its own waits.
  const auto ask_next = [](const Cell& cell) {
    const GroupPtr<Cell> all = cell.group();
    return all[(cell.rank() + 1) % all.size()]->invoke([](const Cell& next) {
      taco::yield();
      return long{next.rank()};
    });
  };
  require(group.reduce(ask_next, std::plus<>()) == size * (size - 1) / 2, "neighbours");
  std::vector<int> nodes(size);
  group.gather(m2f(&Cell::node), nodes);
  for (int rank = 0; rank < size; ++rank) require(nodes[rank] == rank, "node");
}

}  // namespace

int main(int argc, char** argv) {
  return run_check(argc, argv,
                   {{"list", check_topology<taco::List>},
                    {"flat", check_topology<taco::Flat>},
                    {"binary", check_topology<taco::BalancedBinTree>},
                    {"ternary", check_topology<taco::KaryTree<3>>},
                    {"binomial", check_topology<taco::BinomialTree>},
                    {"nodes", check_topology<taco::NodeTree<>>},
                    {"own", check_topology<Backwards>},
                    {"shapes", check_shapes},
                    {"collections", check_collections<50>},
                    {"deep", check_collections<40'000>},
                    {"passing", check_passing},
                    {"errors", check_errors},
                    {"ignored", ignore_a_failed_map},
                    {"large", check_one_member_a_node}});
}
