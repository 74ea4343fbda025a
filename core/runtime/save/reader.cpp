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

bool isListOf(const Json& json, Json::Kind kind) {
    return json.isArray() &&
           std::all_of(json.items().begin(), json.items().end(), [&](const Json& item) { return item.kind() == kind; });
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
    // Only text has lines.
    if (m_culprit->line == 0)
        return path.empty() ? m_message : path.substr(1) + ": " + m_message;
    return "line " + std::to_string(m_culprit->line) + ", column " + std::to_string(m_culprit->column) +
           (path.empty() ? "" : ", " + path.substr(1)) + ": " + m_message;
}

bool Reader::is(const Json& json, Json::Kind kind) {
    return json.kind() == kind || fail(json, "this is " + std::string(nerve::describe(json.kind())) + ", but " +
                                                 std::string(nerve::describe(kind)) + " is needed");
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

std::span<const Json> Reader::records(const Json& object, std::string_view key) {
    const Json& list = optional(object, key, Json::Kind::array);
    if (!std::all_of(list.items().begin(), list.items().end(),
                     [&](const Json& item) { return is(item, Json::Kind::object); }))
        return {};
    return list.items();
}

std::string Reader::overflow(const Json& list, std::size_t capacity) {
    misfit(list, "there are " + std::to_string(list.size()) + ", but there is room for " + std::to_string(capacity));
    return reason::noRoom(capacity);
}

std::uint64_t Reader::integer(const Json& object, std::string_view key) {
    const Json& text = required(object, key, Json::Kind::text);
    const std::optional<std::uint64_t> parsed = parseInteger(text);
    if (!parsed)
        fail(text, integerNeeded);
    return parsed.value_or(0);
}

Cell Reader::entity(const Json& object, std::string_view key) {
    const Cell saved{integer(object, key)};
    if (!saved.exists())
        fail(object[key], "this stands for no entity");
    return remapped(object[key], saved.bits);
}

Cell Reader::remapped(const Json& at, std::uint64_t saved) {
    if (!remap || failed() || !Cell{saved}.exists())
        return {saved};
    const auto [known, isNew] = m_newIds.try_emplace(saved);
    if (!isNew)
        return {known->second};
    const Cell now{known->second = remap(saved)};
    if (const auto [other, isFree] = m_oldIds.emplace(now.bits, saved); now.exists() && !isFree)
        fail(at, "the entities " + std::to_string(other->second) + " and " + std::to_string(saved) +
                     " are both remapped to " + std::to_string(now.bits));
    return now;
}

std::string Reader::describe(Type type) const {
    return type == vector          ? "a list of three numbers"
           : type == save::integer ? "a whole number"
                                   : schema.scope.describe(type);
}

Reader::Read Reader::refuse(const Json& at, std::string why) {
    misfit(at, why);
    return {false, std::move(why)};
}

Reader::Read Reader::member(const Json& name, std::uint32_t enumeration, Cell* index) {
    const expr::EnumerationType& type = schema.scope.enumerations[enumeration];
    const auto found = std::find(type.members.begin(), type.members.end(), name.asText());
    if (found == type.members.end())
        return refuse(name, noSuch(type.name, name.asText(), type.members));
    *index = expr::numberCell(static_cast<double>(found - type.members.begin()));
    return {};
}

Reader::Read Reader::value(const Json& json, Type type, Cell* cells) {
    Read result;
    if (json.isNull()) {
        std::fill_n(cells, type.width(), expr::absent);
    } else if (type.kind == Type::number && json.isNumber()) {
        *cells = expr::numberCell(json.asNumber());
    } else if (type.kind == Type::boolean && json.isBool()) {
        *cells = expr::boolCell(json.asBool());
    } else if (type.kind == Type::vector && isListOf(json, Json::Kind::number) && json.size() == 3) {
        expr::storeVector(cells, json.items()[0].asNumber(), json.items()[1].asNumber(), json.items()[2].asNumber());
    } else if (type.kind == Type::entity && json.isText()) {
        const std::optional<std::uint64_t> parsed = parseInteger(json);
        if (!parsed)
            return refuse(json, integerNeeded);
        *cells = type == save::integer ? Cell{*parsed} : remapped(json, *parsed);
        if (!cells->exists() && Cell{*parsed}.exists())
            result.loss = reason::gone(json.asText());
    } else if (type.kind == Type::enumeration && json.isText()) {
        return member(json, type.id, cells);
    } else if (type.kind == Type::tags && isListOf(json, Json::Kind::text)) {
        *cells = {0};
        for (const Json& name : json.items()) {
            Cell index{};
            if (const Read one = member(name, type.id, &index); one.stored)
                cells->bits |= std::uint64_t{1} << static_cast<unsigned>(index.number());
            else
                result.loss += (result.loss.empty() ? "" : "; ") + one.loss;
        }
    } else {
        return refuse(json, "this is " + std::string(nerve::describe(json.kind())) + ", but " + describe(type) +
                                " is needed");
    }
    return result;
}

} // namespace nerve::runtime::save
