#include "cli/platform/schema.hpp"

#include <nlohmann/json.hpp>

#include "platforms/file/keys.hpp"
#include "platforms/platform_file.hpp"

namespace mpisim {
namespace {

using Schema = nlohmann::ordered_json;

Schema empty_section() {
  // A dotted key, such as `nodes.cores`, passes unchecked.
  return {{"type", "object"},
          {"additionalProperties", false},
          {"patternProperties", {{"\\.", Schema::object()}}},
          {"properties", Schema::object()}};
}

Schema section_schema(const std::vector<KeyDescription>& keys);

Schema value_schema(const KeyDescription& key) {
  std::string description = key.meaning + " Takes " + key.type + ".";
  if (!key.default_value.empty()) description += " Default: " + key.default_value + ".";
  Schema schema{{"description", description}};
  if (!key.schema.empty()) schema.update(Schema::parse(key.schema));
  if (!key.item_keys.empty())
    schema.update({{"type", "array"}, {"items", section_schema(key.item_keys)}});
  return schema;
}

Schema section_schema(const std::vector<KeyDescription>& keys) {
  Schema top = empty_section();
  for (const KeyDescription& key : keys) {
    Schema* schema = &top;
    for (const std::string& word : split_key(key.key)) {
      if (schema->is_null()) *schema = empty_section();
      schema = &(*schema)["properties"][word];
    }
    *schema = value_schema(key);
  }
  return top;
}

}  // namespace

std::string platform_schema() {
  Schema schema{{"$schema", "http://json-schema.org/draft-07/schema#"},
                {"title", "mpisim platform"}};
  schema.update(section_schema(describe_keys()));
  schema["properties"]["clusters"]["items"]["properties"]["network"].update(Schema::parse(
      R"({"allOf": [{"$ref": "#/properties/network"}], "not": {"required": ["model"]}})"));
  return schema.dump(2) + "\n";
}

std::vector<std::string> words_allowed_for(const KeyDescription& key) {
  if (key.schema.empty()) return {};
  return Schema::parse(key.schema).value("enum", std::vector<std::string>());
}

}  // namespace mpisim
