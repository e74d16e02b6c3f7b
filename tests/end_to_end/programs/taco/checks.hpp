// What TACO's test programs share. Each runs the check that its first argument names.
#pragma once

#include <taco/taco.h>

#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>

inline void require(bool condition, const std::string& what) {
  if (!condition) throw std::logic_error("wrong: " + what);
}

/// `action` must throw exactly an `Exception`, with `words` in its text.
template <class Exception = taco::Error, class Action>
void require_error(const std::string& words, const Action& action) {
  try {
    action();
  } catch (const std::exception& error) {
    const std::string text = error.what();
    require(typeid(error) == typeid(Exception), "type of the error: " + text);
    return require(text.find(words) != std::string::npos, "text of the error: " + text);
  }
  require(false, "no error that says: " + words);
}

inline int run_check(int argc, char** argv, const std::map<std::string, void (*)()>& checks) {
  try {
    taco::init(argc, argv);
    checks.at(argv[1])();
    std::puts("passed");
    return EXIT_SUCCESS;
  } catch (const std::exception& error) {
    std::puts(error.what());
    return EXIT_FAILURE;
  }
}
