#include "experiments/report/page/bars.hpp"

#include <algorithm>

namespace mpisim::report {

void Bars::add(std::string name, std::span<const double> parts) {
  names_.push_back(std::move(name));
  bars_.add("[{}]", fmt::join(parts, ","));
}

void Bars::add(std::string name, std::string_view key, double value) {
  std::vector<double> parts(keys_.size());
  parts.at(std::ranges::find(keys_, key) - keys_.begin()) = value;
  add(std::move(name), parts);
}

charts::View Bars::view(std::string id, std::string title, std::string subtitle) const {
  constexpr const char* kinds[] = {"columns", "rows", "shares"};
  return {.id = std::move(id),
          .kind = kinds[static_cast<int>(kind_)],
          .title = std::move(title),
          .subtitle = std::move(subtitle),
          .numbers = fmt::format(R"({{"keys":["{}"],"bars":{},"peaks":{}}})",
                                 fmt::join(keys_, R"(",")"), bars_.json(), peaks_.json()),
          .texts = names_};
}

}  // namespace mpisim::report
