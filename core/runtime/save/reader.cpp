#include "core/runtime/save/reader.h"

#include "core/base/text.h"

#include <charconv>

namespace nerve::runtime::save {
namespace {

using expr::Cell;
using expr::Type;

// Only a failure needs its path, so it is looked for instead of being carried along.
std::optional<std::string> pathTo(const Json& from, const Json* wanted) {
    if (&from == wanted)
        return "";
    for (std::size_t i = 0; i < from.size(); ++i)
        if (const std::optional<std::string> rest = pathTo(from.items()[i], wanted))
            return (from.isObject() ? "." + from.keys()[i] : "[" + std::to_string(i + 1) + "]") + *rest;
    return std::nullopt;
}

std::optional<std::uint64_t> parseInteger(const Json& json) {
    const std::string& text = json.asText();
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return json.isText() && error == std::errc() && end == text.data() + text.size() ? std::optional(value)
                                                                                     : std::nullopt;
}

constexpr const char* integerNeeded = "a whole number of up to 64 bits is needed here, in quotes";

bool isVector(const Json& json) {
    return json.isArray() && json.size() == 3 &&
           std::all_of(json.items().begin(), json.items().end(), [](const Json& part) { return part.isNumber(); });
}

} // namespace

bool Reader::fail(const Json& at, std::string message) {
    if (!m_culprit) {
        m_culprit = &at;
        m_message = std::move(message);
    }
    return false;
}

std::string Reader::failure() const {
    const std::string path = pathTo(m_root, m_culprit).value_or("");
    return "line " + std::to_string(m_culprit->line) + ", column " + std::to_string(m_culprit->column) +
           (path.empty() ? "" : ", " + path.substr(1)) + ": " + m_message;
}

bool Reader::is(const Json& json, Json::Kind kind) {
    return json.kind() == kind || fail(json, "this is " + std::string(describe(json.kind())) + ", but " +
                                                 std::string(describe(kind)) + " is needed");
}

const Json& Reader::optional(const Json& object, std::string_view key, Json::Kind kind) {
    static const Json nothing;
    const Json* const found = object.find(key);
    return found && is(*found, kind) ? *found : nothing;
}

const Json& Reader::required(const Json& object, std::string_view key, Json::Kind kind) {
    if (!object.find(key))
        fail(object, quote(key) + " is missing");
    return optional(object, key, kind);
}

std::span<const Json> Reader::records(const Json& object, std::string_view key, std::size_t capacity) {
    const Json& list = optional(object, key, Json::Kind::array);
    if (!std::all_of(list.items().begin(), list.items().end(),
                     [&](const Json& item) { return is(item, Json::Kind::object); }))
        return {};
    if (list.size() > capacity)
        misfit(list,
               "there are " + std::to_string(list.size()) + ", but there is room for " + std::to_string(capacity));
    return std::span(list.items()).first(std::min(list.size(), capacity));
}

std::uint64_t Reader::integer(const Json& object, std::string_view key) {
    const Json& text = required(object, key, Json::Kind::text);
    const std::optional<std::uint64_t> parsed = parseInteger(text);
    if (!parsed)
        fail(text, integerNeeded);
    return parsed.value_or(0);
}

std::optional<std::uint32_t> Reader::indexOfMember(const Json& name, std::uint32_t enumeration) {
    const expr::EnumerationType& type = schema.scope.enumerations[enumeration];
    const auto found = std::find(type.members.begin(), type.members.end(), name.asText());
    if (name.isText() && found != type.members.end())
        return static_cast<std::uint32_t>(found - type.members.begin());
    misfit(name, noSuch(type.name, name.isText() ? name.asText() : writeJsonLine(name), type.members));
    return std::nullopt;
}

bool Reader::value(const Json& json, Type type, Cell* cells) {
    if (json.isNull()) {
        std::fill_n(cells, type.width(), expr::absent);
    } else if (type.kind == Type::number && json.isNumber()) {
        *cells = expr::numberCell(json.asNumber());
    } else if (type.kind == Type::boolean && json.isBool()) {
        *cells = expr::boolCell(json.asBool());
    } else if (type.kind == Type::vector && isVector(json)) {
        expr::storeVector(cells, json.items()[0].asNumber(), json.items()[1].asNumber(), json.items()[2].asNumber());
    } else if (type.kind == Type::entity) {
        const std::optional<std::uint64_t> parsed = parseInteger(json);
        if (!parsed)
            return misfit(json, integerNeeded);
        *cells = {*parsed};
    } else if (type.kind == Type::enumeration) {
        const std::optional<std::uint32_t> index = indexOfMember(json, type.id);
        if (!index)
            return false;
        *cells = expr::numberCell(*index);
    } else if (type.kind == Type::tags && json.isArray()) {
        *cells = {0};
        for (const Json& name : json.items())
            if (const std::optional<std::uint32_t> index = indexOfMember(name, type.id))
                cells->bits |= std::uint64_t{1} << *index;
    } else {
        return misfit(json, "this is " + std::string(describe(json.kind())) + ", but " +
                                (type == vector ? "a list of three numbers" : schema.scope.describe(type)) +
                                " is needed");
    }
    return true;
}

bool Reader::member(const Json& object, std::string_view key, Type type, Cell* cells) {
    const Json* const found = object.find(key);
    return found && value(*found, type, cells);
}

void Reader::fields(const Json& object, std::span<const Field> list, Cell* cells) {
    for (const Field& field : list)
        if (const bool read = member(object, field.name, field.type, cells + field.cell);
            field.required && !(read && cells[field.cell].exists()))
            fail(object, quote(field.name) + " is missing, or is not " +
                             (field.type == save::integer ? "a whole number" : schema.scope.describe(field.type)));
}

void Reader::variables(const Json& object, expr::Space space, Cell* block) {
    for (const Slot& slot : schema.factSlots)
        if (slot.form == Slot::Form::variable && slot.space == space)
            member(object, slot.name, slot.type, block + slot.cell);
}

} // namespace nerve::runtime::save
