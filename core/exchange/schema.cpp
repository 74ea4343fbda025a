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
Json schemaOf(const Record*);

Json schemaOf(const std::string*) {
    return text();
}

Json schemaOf(const bool*) {
    return ofType("boolean");
}

Json schemaOf(const int*) {
    return ofType("integer");
}

Json schemaOf(const double*) {
    return ofType("number");
}

Json schemaOf(const Json*) {
    return Json::object();
}

Json schemaOf(const Tile*) {
    return ofType("array").set("items", ofType("integer")).set("minItems", 2).set("maxItems", 2);
}

template <class T>
Json schemaOf(const std::optional<T>*) {
    return schemaOf(static_cast<const T*>(nullptr));
}

template <class T>
Json schemaOf(const std::vector<T>*) {
    return ofType("array").set("items", schemaOf(static_cast<const T*>(nullptr)));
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

template <format::IsRecord Record>
Json schemaOf(const Record*) {
    static const Record sample;
    Json properties;
    Json required = Json::array();
    if constexpr (std::is_same_v<Record, Project>) {
        properties.set("format", Json().set("const", formatName(FileKind::project)));
        properties.set("version", Json().set("const", formatVersion));
        required.push("format").push("version");
    }
    format::forEachKey<Record>([&](const auto& key) {
        properties.set(key.name, schemaOf(&(sample.*key.member)));
        if (key.presence == format::required)
            required.push(key.name);
    });
    Json schema = ofType("object").set("required", required).set("properties", properties);
    if constexpr (std::is_same_v<Record, Node>)
        schema.set("allOf", nodeTypeRules());
    return schema;
}

} // namespace

std::string projectSchema() {
    Json schema = Json().set("$schema", "https://json-schema.org/draft/2020-12/schema").set("title", "Nerve project");
    const Json project = schemaOf(static_cast<const Project*>(nullptr));
    for (std::size_t i = 0; i < project.size(); ++i)
        schema.set(project.keys()[i], project.items()[i]);
    return writeJson(schema);
}

} // namespace nerve
