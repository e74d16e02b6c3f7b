// Conway's Game of Life on a torus. Each member of a group holds one row.
// Usage: life [SIZE] [GENERATIONS]
#include <taco/taco.h>

#include <algorithm>
#include <cstdio>
#include <functional>
#include <string>
#include <vector>

using taco::m2f;

class Row : public taco::GroupMember<Row, taco::NodeTree<>> {
 public:
  Row(int rank, int size) : GroupMember(rank), cells_(size, '.') {
    const std::string glider[] = {".#.", "..#", "###"};
    if (rank < 3) cells_.replace(0, 3, glider[rank]);
  }

  void meet_neighbours() {
    const int size = group().size();
    above_ = group()[(rank() + size - 1) % size];
    below_ = group()[(rank() + 1) % size];
  }

  // While this row waits for its neighbours, its node goes on answering theirs.
  void think() {
    const taco::Future<std::string> above = above_->apply(m2f(&Row::cells));
    const taco::Future<std::string> below = below_->apply(m2f(&Row::cells));
    const std::string rows[] = {above.wait(), cells_, below.wait()};
    const std::size_t width = cells_.size();
    next_ = cells_;
    for (std::size_t column = 0; column < width; ++column) {
      int alive = 0;  // Of the nine cells around this one.
      for (const std::string& row : rows) {
        for (const std::size_t near : {column + width - 1, column, column + 1}) {
          alive += row[near % width] == '#' ? 1 : 0;
        }
      }
      if (alive != 4) next_[column] = alive == 3 ? '#' : '.';
    }
  }

  void advance() { cells_.swap(next_); }
  std::string cells() const { return cells_; }
  long population() const { return std::count(cells_.begin(), cells_.end(), '#'); }

 private:
  std::string cells_;
  std::string next_;
  taco::ObjectPtr<Row> above_;
  taco::ObjectPtr<Row> below_;
};

int main(int argc, char** argv) try {
  taco::init(argc, argv);
  const int size = std::max(3, argc > 1 ? std::stoi(argv[1]) : 8);
  const int generations = argc > 2 ? std::stoi(argv[2]) : 12;

  const taco::GroupOf<Row> board(size, taco::Block(size), size);
  board.step(m2f(&Row::meet_neighbours));
  for (int generation = 0; generation < generations; ++generation) {
    board.step(m2f(&Row::think));
    board.step(m2f(&Row::advance));
  }

  std::vector<std::string> picture(size);
  board.gather(m2f(&Row::cells), picture);
  for (const std::string& row : picture) std::puts(row.c_str());
  std::printf("%ld cells live\n", board.reduce(m2f(&Row::population), std::plus<>()));
} catch (const std::exception& error) {
  std::fprintf(stderr, "life: %s\n", error.what());
  return 1;
}
