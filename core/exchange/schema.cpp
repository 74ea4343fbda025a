#include "core/exchange/reference.h"
#include "core/nodes/descriptor.h"
#include "core/project/format.h"
#include "core/project/project_file.h"

namespace nerve {
namespace {

Json ofType(Json type) {
    return Json().set("type", std::move(type));
}

// The reader takes 20 for the expression "20".
Json text() {
    return ofType(Json().push("string").push("number").push("boolean"));
}

template <format::IsRecord Record>
Json schemaOf(const Record*, FileKind kind);

// The writer always spells text as text, and nobody else writes an export.
Json schemaOf(const std::string*, FileKind kind) {
    return kind == FileKind::project ? text() : ofType("string");
}

Json schemaOf(const bool*, FileKind) {
    return ofType("boolean");
}

Json schemaOf(const int*, FileKind) {
    return ofType("integer");
}

Json schemaOf(const double*, FileKind) {
    return ofType("number");
}

Json schemaOf(const Json*, FileKind) {
    return Json::object();
}

Json schemaOf(const Tile*, FileKind) {
    return ofType("array").set("items", ofType("integer")).set("minItems", 2).set("maxItems", 2);
}

template <class T>
Json schemaOf(const std::optional<T>*, FileKind kind) {
    return schemaOf(static_cast<const T*>(nullptr), kind);
}

template <class T>
Json schemaOf(const std::vector<T>*, FileKind kind) {
    return ofType("array").set("items", schemaOf(static_cast<const T*>(nullptr), kind));
}

Json schemaOf(const Setting& setting) {
    Json schema = text();
    if (setting.kind == SettingKind::arguments || setting.kind == SettingKind::outputs ||
        setting.kind == SettingKind::ports)
        schema = ofType("object").set("additionalProperties", text());
    if (setting.kind == SettingKind::points)
        schema = ofType(Json().push("array").push("string"));
    if (setting.kind == SettingKind::option) {
        Json options;
        for (const std::string_view option : setting.options)
            options.push(option);
        schema = Json().set("enum", options);
    }
    return schema.set("description", setting.help);
}

Json nodeTypeRules() {
    Json rules;
    for (const NodeDescriptor& descriptor : nodeDescriptors()) {
        Json settings = Json::object();
        for (const Setting& setting : descriptor.settings)
            settings.set(setting.name, schemaOf(setting));
        rules.push(Json()
                       .set("if", Json().set("properties", Json().set("type", Json().set("const", descriptor.name))))
                       .set("then", Json().set("description", descriptor.help).set("properties", settings)));
    }
    return rules;
}

// What an export has dropped or filled in.
template <class Record>
bool isOnlyInProjects(std::string_view key) {
    if constexpr (std::is_same_v<Record, Project>)
        return key == "includes" || key == "scenarios" || key == "tests" || key == "layout";
    return (std::is_same_v<Record, Assessment> && key == "preset") ||
           (std::is_same_v<Record, Kind> && key == "extends");
}

// The writer leaves out a key that has its default, so a game's reader must be told of those that are not empty.
template <class Value>
Json schemaOfExported(const Value& initial) {
    Json schema = schemaOf(&initial, FileKind::runtimeExport);
    if constexpr (std::is_same_v<Value, std::string>)
        if (!initial.empty())
            schema.set("default", initial);
    return schema;
}

template <format::IsRecord Record>
Json schemaOf(const Record*, FileKind kind) {
    static const Record sample;
    Json properties;
    Json required = Json::array();
    if constexpr (std::is_same_v<Record, Project>) {
        properties.set("format", Json().set("const", formatName(kind)));
        properties.set("version", Json().set("const", formatVersion));
        required.push("format").push("version");
    }
    format::forEachKey<Record>([&](const auto& key) {
        if (kind == FileKind::project)
            properties.set(key.name, schemaOf(&(sample.*key.member), kind));
        else
            properties.set(key.name, isOnlyInProjects<Record>(key.name) ? false : schemaOfExported(sample.*key.member));
        if (key.presence == format::required)
            required.push(key.name);
    });
    Json schema = ofType("object").set("required", required).set("properties", properties);
    if constexpr (std::is_same_v<Record, Node>)
        schema.set("allOf", nodeTypeRules());
    return schema;
}

std::string schemaFile(FileKind kind, const char* title) {
    Json schema = Json().set("$schema", "https://json-schema.org/draft/2020-12/schema").set("title", title);
    const Json project = schemaOf(static_cast<const Project*>(nullptr), kind);
    for (std::size_t i = 0; i < project.size(); ++i)
        schema.set(project.keys()[i], project.items()[i]);
    return writeJson(schema);
}

} // namespace

std::string projectSchema() {
    return schemaFile(FileKind::project, "Nerve project");
}

std::string runtimeSchema() {
    return schemaFile(FileKind::runtimeExport, "Nerve runtime export");
}

} // namespace nerve
