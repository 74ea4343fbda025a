#include "core/base/json.h"

#include "core/base/text.h"

#include <algorithm>
#include <cmath>

namespace nerve {

Json::Json(double value) {
    if (std::isfinite(value))
        *this = number(value, formatNumber(value));
}

Json Json::array() {
    Json json;
    json.m_kind = Kind::array;
    return json;
}

Json Json::object() {
    Json json;
    json.m_kind = Kind::object;
    return json;
}

Json Json::number(double value, std::string spelling) {
    Json json;
    json.m_kind = Kind::number;
    json.m_number = value;
    json.m_text = std::move(spelling);
    return json;
}

const Json* Json::find(std::string_view key) const {
    const auto found = std::find(m_keys.begin(), m_keys.end(), key);
    return found == m_keys.end() ? nullptr : &m_items[found - m_keys.begin()];
}

const Json& Json::operator[](std::string_view key) const {
    static const Json missing;
    const Json* member = find(key);
    return member ? *member : missing;
}

Json& Json::set(std::string_view key, Json value) {
    const auto found = std::find(m_keys.begin(), m_keys.end(), key);
    if (found == m_keys.end())
        return append(std::string(key), std::move(value));
    m_items[found - m_keys.begin()] = std::move(value);
    return *this;
}

Json& Json::append(std::string key, Json value) {
    if (!isObject())
        *this = object();
    m_keys.push_back(std::move(key));
    m_items.push_back(std::move(value));
    return *this;
}

void Json::erase(std::string_view key) {
    const auto found = std::find(m_keys.begin(), m_keys.end(), key);
    if (found == m_keys.end())
        return;
    m_items.erase(m_items.begin() + (found - m_keys.begin()));
    m_keys.erase(found);
}

Json& Json::push(Json value) {
    if (!isArray())
        *this = array();
    m_items.push_back(std::move(value));
    return *this;
}

bool Json::operator==(const Json& other) const {
    return m_kind == other.m_kind && m_number == other.m_number && (isNumber() || m_text == other.m_text) &&
           m_keys == other.m_keys && m_items == other.m_items;
}

std::string_view describe(Json::Kind kind) {
    switch (kind) {
    case Json::Kind::null:
        return "null";
    case Json::Kind::boolean:
        return "true or false";
    case Json::Kind::number:
        return "a number";
    case Json::Kind::text:
        return "text";
    case Json::Kind::array:
        return "a list";
    case Json::Kind::object:
        return "an object";
    }
    return {};
}

} // namespace nerve
