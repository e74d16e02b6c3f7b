#include "driver/counts.h"

#include "driver/case.h"

const Count count_choices[] = {
    {"0", 0, 0},
    {"1", 0, 1},
    {"few", 0, 7},
    {"under_8k", 8 * 1024 - 1, 0},
    {"over_8k", 8 * 1024, 1},
    {"under_16k", 16 * 1024 - 1, 0},
    {"over_16k", 16 * 1024, 1},
    {"under_64k", 64 * 1024 - 1, 0},
    {"over_64k", 64 * 1024, 1},
};
const int count_choice_count = LENGTH(count_choices);

int count_elements(const Count* count, const Layout* layout) {
  return count->bytes / layout_size(layout) + count->elements;
}
