#include "driver/registry.h"

#include <stdio.h>
#include <string.h>

static Test* registered_tests;

const char* path_in_suite(const char* file) {
  static const char folder[] = "conformance/";
  for (const char* found = strstr(file, folder); found; found = strstr(file, folder)) {
    file = found + strlen(folder);
  }
  return file;
}

static bool comes_before(const Test* left, const Test* right) {
  int order = strcmp(left->class_name, right->class_name);
  return (order ? order : strcmp(left->name, right->name)) < 0;
}

void register_test(Test* test, const char* file) {
  const char* path = path_in_suite(file);
  snprintf(test->class_name, sizeof test->class_name, "%.*s", (int)strcspn(path, "/"), path);
  Test** place = &registered_tests;
  while (*place && comes_before(*place, test)) place = &(*place)->next;
  test->next = *place;
  *place = test;
}

const Test* first_test(void) { return registered_tests; }
