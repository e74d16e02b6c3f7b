#include <fmt/core.h>

#include "platforms/file/settings.hpp"
#include "platforms/platform_file.hpp"

namespace mpisim {
namespace {

std::string default_of(const Setting& setting) {
  if (!setting.field.write || setting.key == "name") return "";
  const std::string value = setting.field.write();
  const bool fits_a_cell = value.find('\n') == std::string::npos;
  return fits_a_cell ? value : "";
}

}  // namespace

std::string key_reference() {
  Platform defaults = parse_platform("{}", "defaults");
  std::string table = "| Key | Takes | Default | Meaning |\n|---|---|---|---|\n";
  for (const Setting& setting : settings_of(defaults)) {
    const std::string scope =
        setting.only_for ? fmt::format(" For `{}` only.", kind_name(*setting.only_for)) : "";
    table += fmt::format("| `{}` | {} | {} | {}{} |\n", setting.key, setting.field.type,
                         default_of(setting), setting.help, scope);
  }
  return table;
}

}  // namespace mpisim
