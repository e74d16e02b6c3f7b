// Calls on single objects.
#include <deque>
#include <forward_list>
#include <list>
#include <numeric>
#include <set>
#include <unordered_map>
#include <vector>

#include "checks.hpp"

using taco::allocate;
using taco::m2f;
using taco::ObjectPtr;

namespace {

int last_node() { return taco::nodes() - 1; }

struct Person {
  std::string name;
  std::list<Person> children;
  int marks[2] = {};

  template <class Archive>
  void serialize(Archive& archive) {
    archive(name, children, marks);
  }
};

struct Foreign {
  std::string text;
};

template <class Archive>
void serialize(Archive& archive, Foreign& value) {
  archive(value.text);
}

struct Padding {
  virtual ~Padding() = default;
  long unused = 0;
};

struct Named {
  virtual ~Named() = default;
  virtual std::string kind() const { return "base"; }
  int node() const noexcept { return made_on; }

  int made_on = taco::thisNode();
};

int living = 0;

class Thing : public Padding, public Named {
 public:
  explicit Thing(std::string label = "", double weight = 0)
      : label_(std::move(label)), weight_(weight) {
    if (weight < 0) throw std::domain_error("negative weight");
    ++living;
  }
  ~Thing() override { --living; }

  std::string kind() const override { return "thing " + label_; }
  double add(double more) { return weight_ += more; }
  ObjectPtr<Thing> self() { return this; }
  int things_here() const { return living; }

  template <class Value>
  Value echo(Value value) {
    return value;
  }
  int apply(int (*function)(int), int argument) { return function(argument); }

  int bounce(ObjectPtr<Thing> other, int times) {
    return times == 0 ? 0 : 1 + other->invoke(m2f(&Thing::bounce, self(), times - 1));
  }
  double add_after_calling(ObjectPtr<Thing> other) {
    other->call(m2f(&Thing::bounce, self(), 4));
    return add(1);
  }
  void wait_at_gate() {
    while (!is_open_) taco::yield();
  }
  void open_gate() { is_open_ = true; }

  void fail(int how) {
    if (how == 0) throw std::invalid_argument("as asked");
    if (how == 1) throw std::system_error(EDOM, std::generic_category(), "derived");
    throw 1.5;
  }
  void fail_further_on(ObjectPtr<Thing> other) { other->call(m2f(&Thing::fail, 0)); }
  /// Other calls throw and catch while this one waits in its handler.
  int wait_while_catching(ObjectPtr<Thing> other, int value) {
    try {
      try {
        throw int{value};
      } catch (int) {
        other->call(m2f(&Thing::bounce, self(), value));
        throw;
      }
    } catch (int again) {
      return again;
    }
  }
  void announce_after(ObjectPtr<Thing> other) {
    std::printf("bounced %d times\n", bounce(other, 20));
  }

 private:
  std::string label_;
  double weight_;
  bool is_open_ = false;
};

struct Child {
  Child(ObjectPtr<Thing> parent, const std::string& /*name*/) { parent->call(m2f(&Thing::add, 1)); }
};

int square(int value) { return value * value; }

void check_pointers() {
  const ObjectPtr<Thing> thing = allocate<Thing>(last_node())("far", 2);
  require(thing.node() == last_node() && thing->invoke(m2f(&Thing::node)) == last_node(), "node");
  thing.call(taco::vm2f(&Thing::add, 1));
  require(thing->invoke(m2f(&Thing::add, 0.5F)) == 3.5, "converted arguments");
  const ObjectPtr<Named> base = thing;
  require(base->invoke(m2f(&Named::kind)) == "thing far", "virtual call through a second base");
  require(base->invoke(m2f(&Named::node)) == last_node(), "a second base's data");
  require(thing->invoke(m2f(&Thing::self)) == thing, "pointer from this");
  require(thing->invoke(m2f(&Thing::apply, square, 7)) == 49, "function as an argument");
  require(thing->invoke([more = 2](Thing& it) { return it.add(more); }) == 5.5, "lambda");

  Thing local("near");
  require(thing->invoke(m2f(&Thing::bounce, &local, 5)) == 5, "pointer from a plain pointer");
  char name[] = "child";
  allocate<Child>(last_node())(&local, name + 1);
  require(local.add(0) == 1, "plain pointers as a constructor's arguments");
  const ObjectPtr<Thing> witness = allocate<Thing>(last_node())();
  const int before = witness->invoke(m2f(&Thing::things_here));
  taco::deallocate(base);
  require(witness->invoke(m2f(&Thing::things_here)) == before - 1, "destruction");
}

void check_arrays() {
  const taco::ArrayPtr<long> array = taco::allocate_array<long>(last_node(), 10);
  for (auto place = array; place != array + 10; ++place) *place = 3 * (place - array);
  array[0] = array[9];
  require((array + 4)[-1] == 9 && array.read(3) == std::vector<long>{27, 3, 6}, "elements");
  require_error<std::out_of_range>("outside its array", [&] { array[10] = 1; });
  require_error<std::out_of_range>("outside its array", [&] { (array - 1).read(1); });
  require_error<std::out_of_range>("outside its array", [&] { (array + 8).write({1, 2, 3}); });
  const auto things = taco::allocate_array<Thing>(last_node(), 3);
  (things + 2)->call(m2f(&Thing::add, 4));
  require(
      (things + 2)->invoke(m2f(&Thing::add, 0)) == 4 && things->invoke(m2f(&Thing::add, 0)) == 0,
      "objects in an array");
  require(taco::allocate_array<bool>(last_node(), 3).read(3) == std::vector<bool>(3), "flags");
  taco::deallocate(array);
  require_error("has been destroyed", [&] { array.read(1); });
}

template <class Value>
Value echoed(const Value& value) {
  const ObjectPtr<Thing> thing = allocate<Thing>(last_node())();
  return thing->invoke(m2f(&Thing::echo<Value>, value));
}

void check_values() {
  std::vector<double> large(300'000);
  std::iota(large.begin(), large.end(), 0.5);
  const auto all = std::make_tuple(
      large, std::string("a\0b", 3), std::vector<bool>{true, false, true}, std::vector<int>(),
      std::map<std::string, std::deque<int>>{{"k", {1, 2}}}, std::multiset<int>{2, 2, 1},
      std::unordered_map<int, std::optional<std::string>>{{1, "x"}, {2, {}}},
      std::forward_list<char>{'a', 'b'}, std::array<std::string, 2>{"p", "q"});
  require(echoed(all) == all, "standard types");
  const Person family = echoed(Person{"old", {{"young", {}, {3, 4}}}});
  require(family.children.front().name == "young" && family.children.front().marks[1] == 4, "hook");
  require(echoed(Foreign{"free"}).text == "free", "free hook");
}

void check_futures() {
  std::vector<ObjectPtr<Thing>> things(taco::nodes());
  for (int node = 0; node < taco::nodes(); ++node) things[node] = allocate<Thing>(node)();
  std::vector<taco::Future<double>> sums(50);
  for (auto& sum : sums) things.back()->apply(m2f(&Thing::add, 1), sum);
  while (!sums.back().ready()) {
  }
  for (int index = 0; index < 50; ++index) require(sums[index].wait() == index + 1, "order");

  require(things.front()->invoke(m2f(&Thing::bounce, things.back(), 300)) == 300, "call-backs");
  // The first to wait is the first to go on, which calls on one stack could not do.
  for (const ObjectPtr<Thing>& thing : things) {
    const ObjectPtr<Thing> second = allocate<Thing>(thing.node())();
    const auto early = thing->apply(m2f(&Thing::wait_at_gate));
    const auto late = second->apply(m2f(&Thing::wait_at_gate));
    thing->call(m2f(&Thing::open_gate));
    early.wait();
    second->call(m2f(&Thing::open_gate));
    late.wait();
  }

  std::vector<taco::Future<int>> caught(6);
  for (int value = 0; value < 6; ++value) {
    caught[value] = things.back()->apply(m2f(&Thing::wait_while_catching, things.front(), value));
  }
  for (int value = 0; value < 6; ++value) require(caught[value].wait() == value, "own exception");
}

void check_errors() {
  const ObjectPtr<Thing> near = allocate<Thing>(0)();
  const ObjectPtr<Thing> far = allocate<Thing>(last_node())();
  require_error<std::invalid_argument>("as asked", [&] { far->call(m2f(&Thing::fail, 0)); });
  require_error<std::runtime_error>("derived", [&] { far->apply(m2f(&Thing::fail, 1)).wait(); });
  require_error("a value of type double", [&] { far->call(m2f(&Thing::fail, 2)); });
  require_error<std::invalid_argument>("as asked",
                                       [&] { far->call(m2f(&Thing::fail_further_on, near)); });
  require_error<std::domain_error>("negative", [] { allocate<Thing>(last_node())("", -1); });
  require_error("but the nodes are 0 to", [] { allocate<Thing>(taco::nodes()); });
  require_error("null ObjectPtr", [] { ObjectPtr<Thing>()->call(m2f(&Thing::add, 1)); });
  require_error<std::invalid_argument>("as asked", [&] {
    const auto first = far->apply(m2f(&Thing::fail, 0));
    const auto second = far->apply(m2f(&Thing::fail, 1));
    first.wait();
    second.wait();
  });
  require_error("has no call", [] { taco::Future<int>().wait(); });

  const ObjectPtr<Thing> alias = far->invoke(m2f(&Thing::self));
  const auto under_way = far->apply(m2f(&Thing::add_after_calling, near));
  taco::deallocate(far);
  require_error("has been destroyed", [&] { under_way.wait(); });
  allocate<Thing>(last_node())();  // Likely to take its place.
  require_error("has been destroyed", [&] { alias->call(m2f(&Thing::add, 1)); });
  require_error("has been destroyed", [&] { taco::deallocate(far); });
}

void leave_a_call_running() {
  allocate<Thing>(last_node())()->apply(m2f(&Thing::announce_after, allocate<Thing>(0)()));
}

/// Node 1 spins until a call has gone through nodes that have long been ready to close.
void leave_a_call_spinning() {
  const ObjectPtr<Thing> gate = allocate<Thing>(1)();
  for (int waiter = 0; waiter < 2; ++waiter) gate->apply(m2f(&Thing::wait_at_gate));
  gate->apply([near = allocate<Thing>(0)()](Thing& thing) {
    thing.announce_after(near);
    thing.open_gate();
  });
}

void finalize_by_hand() {
  leave_a_call_running();
  MPI_Finalize();
}

void ignore_a_failure() { allocate<Thing>(last_node())()->apply(m2f(&Thing::fail, 0)); }

}  // namespace

int main(int argc, char** argv) {
  return run_check(argc, argv,
                   {{"pointers", check_pointers},
                    {"arrays", check_arrays},
                    {"values", check_values},
                    {"futures", check_futures},
                    {"errors", check_errors},
                    {"running", leave_a_call_running},
                    {"spinning", leave_a_call_spinning},
                    {"finalize", finalize_by_hand},
                    {"ignored", ignore_a_failure}});
}
