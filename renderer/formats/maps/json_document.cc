#include "renderer/formats/maps/json_document.h"

#include <nlohmann/json.hpp>
#include <string>

#include "renderer/base/limits.h"
#include "renderer/base/room.h"

namespace frameproof::tiled {
namespace {

using Json = nlohmann::json;
using Node = pugi::xml_node;

// Never recurses. A list or an object gives text that no attribute accepts.
std::string TextOf(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (value.is_boolean()) return value.get<bool>() ? "1" : "0";
  if (value.is_number_unsigned()) return absl::StrCat(value.get<uint64_t>());
  if (value.is_null()) return "";
  return value.is_number() ? value.dump() : value.type_name();
}

std::string TextOf(const Json& object, const char* key) {
  const auto found = object.find(key);
  return found == object.end() ? "" : TextOf(*found);
}

void Set(Node node, const char* name, const std::string& text) {
  node.append_attribute(name).set_value(text.c_str());
}

Node AddData(Node layer, const Json& json) {
  Node data = layer.append_child("data");
  const std::string encoding = TextOf(json, "encoding");
  Set(data, "encoding", encoding.empty() ? "csv" : encoding);
  Set(data, "compression", TextOf(json, "compression"));
  return data;
}

std::string CellsOf(const Json& data) {
  if (!data.is_array()) return TextOf(data);
  std::string text;
  for (const Json& gid : data) absl::StrAppend(&text, text.empty() ? "" : ",", TextOf(gid));
  return text;
}

absl::Status AddElement(Node parent, const std::string& tag, const Json& json, int depth);

absl::Status AddList(Node parent, const std::string& key, const char* tag, const Json& list,
                     int depth) {
  if (key == "tiles" && list.is_object()) {
    // Before Tiled 1.2, they were keyed by their ids.
    for (const auto& [id, tile] : list.items()) {
      RETURN_IF_ERROR(AddElement(parent, tag, tile, depth));
      Set(parent.last_child(), "id", id);
    }
    return absl::OkStatus();
  }
  if (!list.is_array()) return Invalid(key, ": expected a list, but found ", list.type_name());
  for (const Json& item : list) {
    std::string name = tag;
    if (key == "layers") {
      const std::string type = TextOf(item, "type");
      if (type == "objectgroup" || type == "imagelayer" || type == "group") {
        name = type;
      } else if (type != "tilelayer") {
        return Invalid("layers of type \"", type, "\" are not supported");
      }
    }
    RETURN_IF_ERROR(AddElement(parent, name, item, depth));
  }
  return absl::OkStatus();
}

absl::Status AddMember(Node node, const Json& owner, const std::string& key, const Json& value,
                       int depth) {
  if (key == "layers" || key == "tilesets" || key == "objects" || key == "tiles") {
    return AddList(node, key, key.substr(0, key.size() - 1).c_str(), value, depth);
  }
  if (key == "animation") {
    return AddList(node.append_child("animation"), key, "frame", value, depth);
  }
  if (key == "chunks") return AddList(AddData(node, owner), key, "chunk", value, depth);
  if (key == "tileset" || key == "object" || key == "tileoffset" || key == "text") {
    return AddElement(node, key, value, depth);
  }
  if (key == "data") {
    const bool in_chunk = absl::string_view(node.name()) == "chunk";
    (in_chunk ? node : AddData(node, owner)).text().set(CellsOf(value).c_str());
  } else if (key == "image") {
    const Node image = node.append_child("image");
    Set(image, "source", TextOf(value));
    Set(image, "trans", TextOf(owner, "transparentcolor"));
  } else if (absl::string_view(node.name()) != "imagelayer" || (key != "x" && key != "y")) {
    // Tiled places an image layer by its x and y only in TMX.
    Set(node, key.c_str(), TextOf(value));
  }
  return absl::OkStatus();
}

absl::Status AddElement(Node parent, const std::string& tag, const Json& json, int depth) {
  // There is room for the map, a layer and its contents around the deepest groups.
  if (depth > limits::kNesting + 3) {
    return Invalid("the nesting is past the limit of ", limits::kNesting);
  }
  if (!json.is_object()) return Invalid(tag, ": expected an object, but found ", json.type_name());
  const Node node = parent.append_child(tag.c_str());
  for (auto member = json.begin(); member != json.end(); ++member) {
    if (!member->is_null())
      RETURN_IF_ERROR(AddMember(node, json, member.key(), *member, depth + 1));
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status TranslateJson(absl::string_view file, const char* kind, pugi::xml_document& out) {
  const Refusable never(false);
  Json json;
  try {
    json = Json::parse(RationedJson(file.data()), RationedJson(file.data() + file.size()));
  } catch (const Json::exception& error) {
    return Invalid("bad JSON: ", error.what());
  }
  const std::string type = TextOf(json, "type");
  return AddElement(out, type.empty() ? kind : type, json, 0);
}

}  // namespace frameproof::tiled
