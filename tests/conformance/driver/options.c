#include "driver/options.h"

#include <stdio.h>
#include <string.h>

#include "driver/case.h"
#include "driver/communicators.h"
#include "driver/counts.h"

static const char* const axis_options[AXES] = {"--class", "--test", "--communicator", "--type",
                                               "--count"};

void print_usage(void) {
  puts(
      "Checks an MPI library against MPI-3.1. Run it on two or more ranks.\n"
      "  --class, --test, --communicator, --type, --count NAME,...   run only these\n"
      "  --skip NAME,...   leave out these classes, tests, communicators, types or counts\n"
      "  --pairwise        every pair of communicator, type and count, not every triple\n"
      "  --verbose         name each case before it runs\n"
      "  --list            show the selected names and run nothing");
}

// The names along an axis, then NULL. A class comes once for each of its tests.
static const char* name_on_axis(Axis axis, int index) {
  if (axis == BY_COMMUNICATOR) {
    return index < communicator_kind_count ? communicator_kinds[index].name : NULL;
  }
  if (axis == BY_TYPE) return index < layout_count ? layouts[index].name : NULL;
  if (axis == BY_COUNT) return index < count_choice_count ? count_choices[index].name : NULL;
  const Test* test = first_test();
  for (; test && index > 0; --index) test = test->next;
  if (!test) return NULL;
  return axis == BY_CLASS ? test->class_name : test->name;
}

static const char* next_item(const char* list) {
  const char* comma = strchr(list, ',');
  return comma ? comma + 1 : NULL;
}

static bool item_is(const char* item, const char* name) {
  return strcspn(item, ",") == strlen(name) && strncmp(item, name, strlen(name)) == 0;
}

static bool list_has(const char* list, const char* name) {
  for (const char* item = list; item; item = next_item(item)) {
    if (item_is(item, name)) return true;
  }
  return false;
}

// `axis` may be AXES, for any of them.
static bool is_known(Axis axis, const char* item) {
  for (Axis tried = 0; tried < AXES; ++tried) {
    if (axis != AXES && axis != tried) continue;
    for (int i = 0; name_on_axis(tried, i); ++i) {
      if (item_is(item, name_on_axis(tried, i))) return true;
    }
  }
  return false;
}

static bool refuse(const char* option, const char* problem) {
  if (here.world_rank == 0) fprintf(stderr, "conformance: %s: %s\n", option, problem);
  return false;
}

static bool take_names(const char* option, const char* names, Options* options) {
  Axis axis = 0;
  while (axis < AXES && strcmp(option, axis_options[axis]) != 0) ++axis;
  if (axis == AXES && strcmp(option, "--skip") != 0) {
    return refuse(option, "no such option; see --help");
  }
  const char** list = axis == AXES ? &options->skipped : &options->chosen[axis];
  if (!names) return refuse(option, "needs names; see --list");
  if (*list) return refuse(option, "given twice; join the names with commas");
  for (const char* item = names; item; item = next_item(item)) {
    if (is_known(axis, item)) continue;
    char problem[200];
    snprintf(problem, sizeof problem, "unknown name '%.*s'; see --list", (int)strcspn(item, ","),
             item);
    return refuse(option, problem);
  }
  *list = names;
  return true;
}

bool parse_options(int argc, char** argv, Options* options) {
  *options = (Options){0};
  for (int i = 1; i < argc; ++i) {
    const char* option = argv[i];
    if (strcmp(option, "--pairwise") == 0) {
      options->pairwise = true;
    } else if (strcmp(option, "--verbose") == 0) {
      options->verbose = true;
    } else if (strcmp(option, "--list") == 0) {
      options->list = true;
    } else if (strcmp(option, "--help") == 0) {
      options->help = true;
    } else if (!take_names(option, argv[++i], options)) {
      return false;
    }
  }
  return true;
}

bool is_selected(const Options* options, Axis axis, const char* name) {
  if (list_has(options->skipped, name)) return false;
  return !options->chosen[axis] || list_has(options->chosen[axis], name);
}

bool is_test_selected(const Options* options, const Test* test) {
  if (test->ends_the_job && !options->chosen[BY_TEST] && !options->list) return false;
  if (!test->with_data && (options->chosen[BY_TYPE] || options->chosen[BY_COUNT])) return false;
  return is_selected(options, BY_CLASS, test->class_name) &&
         is_selected(options, BY_TEST, test->name);
}

void print_names(const Options* options) {
  const char* class_name = "";
  for (const Test* test = first_test(); test; test = test->next) {
    if (!is_test_selected(options, test)) continue;
    if (strcmp(class_name, test->class_name) != 0) printf("--class %s\n", test->class_name);
    class_name = test->class_name;
    printf("  --test %s\n", test->name);
  }
  for (Axis axis = BY_COMMUNICATOR; axis < AXES; ++axis) {
    for (int i = 0; name_on_axis(axis, i); ++i) {
      const char* name = name_on_axis(axis, i);
      if (is_selected(options, axis, name)) printf("%s %s\n", axis_options[axis], name);
    }
  }
}
