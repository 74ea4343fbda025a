// A JSON value that keeps the order of its members and the place it was read from, with a canonical writer.
#pragma once

#include "core/base/diagnostic.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace nerve {

inline constexpr std::size_t maxJsonDepth = 64;

class Json {
public:
    enum class Kind : std::uint8_t { null, boolean, number, text, array, object };

    Json() = default;
    Json(bool value) : m_kind(Kind::boolean), m_number(value ? 1 : 0) {}
    Json(double value); // null unless finite
    Json(int value) : Json(static_cast<double>(value)) {}
    Json(std::string value) : m_kind(Kind::text), m_text(std::move(value)) {}
    Json(std::string_view value) : Json(std::string(value)) {}
    Json(const char* value) : Json(std::string(value)) {}
    static Json array();
    static Json object();
    // Keeps the spelling, so that a number which a double cannot hold survives a round trip.
    static Json number(double value, std::string spelling);

    Kind kind() const { return m_kind; }
    bool isNull() const { return m_kind == Kind::null; }
    bool isBool() const { return m_kind == Kind::boolean; }
    bool isNumber() const { return m_kind == Kind::number; }
    bool isText() const { return m_kind == Kind::text; }
    bool isArray() const { return m_kind == Kind::array; }
    bool isObject() const { return m_kind == Kind::object; }

    bool asBool() const { return m_number != 0; }
    double asNumber() const { return m_number; }
    // The text of a string, or the spelling of a number.
    const std::string& asText() const { return m_text; }

    // The items of an array, or the values of an object in the order of keys().
    const std::vector<Json>& items() const { return m_items; }
    std::vector<Json>& items() { return m_items; }
    const std::vector<std::string>& keys() const { return m_keys; }
    std::size_t size() const { return m_items.size(); }

    const Json* find(std::string_view key) const;
    // Null when the member is missing.
    const Json& operator[](std::string_view key) const;
    // Replaces a member in its place or appends it. A null value becomes an object first.
    Json& set(std::string_view key, Json value);
    // Appends a member that is known to be new, in constant time.
    Json& append(std::string key, Json value);
    void erase(std::string_view key);
    // A null value becomes an array first.
    Json& push(Json value);

    // Ignores the place and the spelling.
    bool operator==(const Json& other) const;

    // Where the value was read, counted from 1; 0 for one made in memory.
    int line = 0;
    int column = 0;

private:
    Kind m_kind = Kind::null;
    double m_number = 0;
    std::string m_text;
    std::vector<Json> m_items;
    std::vector<std::string> m_keys;
};

// Reads UTF-8 text. A repeated key is an error, because keeping one of the two would lose the other.
Checked<Json> parseJson(std::string_view text);

// Indented text that ends with a newline. A value without nested lists of objects stays on one line if it fits.
std::string writeJson(const Json& value);
std::string writeJsonLine(const Json& value);

// "a list", "a number" and so on, for messages.
std::string_view describe(Json::Kind kind);

} // namespace nerve
