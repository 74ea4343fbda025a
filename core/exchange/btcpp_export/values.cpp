#include "core/exchange/btcpp_export/values.h"

#include "core/base/text.h"
#include "core/compile/facts.h"

namespace nerve::btcpp_export {

using expr::Type;

bool scriptsCanUse(Type type) {
    return type.kind == Type::boolean || type.kind == Type::number || type.kind == Type::enumeration ||
           type.kind == Type::entity;
}

std::string cppTypeOf(Type type) {
    switch (type.kind) {
    case Type::boolean:
        return "bool";
    case Type::number:
        return "double";
    case Type::enumeration:
        return "std::string";
    case Type::entity:
        return "int64_t";
    case Type::vector:
        return "std::vector<double>";
    case Type::tags:
        return "std::vector<std::string>";
    default:
        return {};
    }
}

std::string realText(double number) {
    const std::string text = formatNumber(number);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

Literal literalOf(const expr::Cell* value, Type type, const expr::Scope& scope) {
    if (!value->exists())
        return std::nullopt;
    std::vector<std::string> parts;
    switch (type.kind) {
    case Type::boolean:
        return value->isTrue() ? "true" : "false";
    case Type::number:
        return realText(value->number());
    case Type::enumeration: {
        const expr::EnumerationType& enumeration = scope.enumerations[type.id];
        const std::string& member = enumeration.members[static_cast<std::size_t>(value->number())];
        // The importer's name for empty text.
        return enumeration.name == "Text" && member == "(empty)" ? "" : member;
    }
    case Type::vector:
        for (std::uint32_t i = 0; i < type.width(); ++i)
            parts.push_back(formatNumber(value[i].number()));
        return join(parts, ";");
    case Type::tags:
        for (std::size_t i = 0; i < scope.enumerations[type.id].members.size(); ++i)
            if ((value->bits >> i & 1U) != 0)
                parts.push_back(scope.enumerations[type.id].members[i]);
        return join(parts, ";");
    default:
        return std::nullopt;
    }
}

Literal literalOf(const Json& value, Type type, const runtime::Schema& schema) {
    Diagnostics alreadyReported;
    return literalOf(compile::FactReader(schema, alreadyReported).constant(value, type, {}).data(), type, schema.scope);
}

Literal absentLiteralOf(Type type) {
    if (type.kind == Type::enumeration)
        return "(none)";
    return type.kind == Type::boolean ? "false" : type.kind == Type::entity ? "-1" : Literal();
}

std::optional<std::string> scriptOf(const Literal& literal, Type type) {
    if (!literal && type.kind == Type::number)
        return "(0.0 / 0.0)";
    Literal text = literal ? literal : absentLiteralOf(type);
    if (!text || (scriptsCanUse(type) && type.kind != Type::enumeration))
        return text;
    if (text->find('\'') != std::string::npos)
        return std::nullopt;
    return "'" + *text + "'";
}

} // namespace nerve::btcpp_export
