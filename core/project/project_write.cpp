#include "core/base/text.h"
#include "core/nodes/descriptor.h"
#include "core/project/format.h"
#include "core/project/project_file.h"

namespace nerve {
namespace {

template <format::IsRecord Record>
Json toJson(const Record& record, Json json = Json::object());

template <class T>
requires std::is_convertible_v<T, Json> Json toJson(const T& value) {
    return value;
}

Json toJson(const Tile& tile) {
    return Json().push(tile.x).push(tile.y);
}

template <class T>
Json toJson(const std::optional<T>& value) {
    return value ? toJson(*value) : Json();
}

template <class T>
Json toJson(const std::vector<T>& list) {
    Json json = Json::array();
    for (const T& item : list)
        json.push(toJson(item));
    return json;
}

template <class Record>
void appendRest(Json& json, const Record& record) {
    for (std::size_t i = 0; i < record.unknown.keys().size(); ++i)
        json.append(record.unknown.keys()[i], record.unknown.items()[i]);
}

// Known settings come in their descriptor's order, so the order of edits leaves no mark on the file.
void appendRest(Json& json, const Node& node) {
    const NodeDescriptor* descriptor = findDescriptor(node.type);
    if (descriptor)
        for (const Setting& setting : descriptor->settings)
            if (const Json* value = node.settings.find(setting.name))
                json.append(std::string(setting.name), *value);
    for (std::size_t i = 0; i < node.settings.keys().size(); ++i)
        if (!descriptor || !findNamed(descriptor->settings, node.settings.keys()[i]))
            json.append(node.settings.keys()[i], node.settings.items()[i]);
}

template <format::IsRecord Record>
Json toJson(const Record& record, Json json) {
    static const Record defaults;
    format::forEachKey<Record>([&](const auto& key) {
        if (key.presence == format::required || !(record.*key.member == defaults.*key.member))
            json.append(std::string(key.name), toJson(record.*key.member));
    });
    appendRest(json, record);
    return json;
}

} // namespace

std::string_view formatName(FileKind kind) {
    return kind == FileKind::project ? "nerve-project" : "nerve-runtime";
}

std::string writeProject(const Project& project, FileKind kind) {
    return writeJson(toJson(project, Json().set("format", formatName(kind)).set("version", formatVersion)));
}

} // namespace nerve
