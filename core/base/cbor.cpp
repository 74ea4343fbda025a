#include "core/base/cbor.h"

#include "core/base/encoding.h"

#include <bit>
#include <cmath>
#include <set>

namespace nerve {
namespace {

constexpr std::string_view cborMark = "\xD9\xD9\xF7";

enum class Major : std::uint8_t { positive = 0, negative = 1, text = 3, array = 4, map = 5, simple = 7 };
// What the low five bits of an item's first byte say.
enum Minor : std::uint8_t { isFalse = 20, isTrue = 21, isNull = 22, oneByte = 24, eightBytes = 27 };

void writeCborHead(std::string& out, Major major, std::uint64_t argument, bool isWide = false) {
    int extra = isWide ? 3 : argument < oneByte ? -1 : 0;
    while (extra >= 0 && extra < 3 && argument >> (8U << extra) != 0)
        ++extra;
    out += static_cast<char>(static_cast<unsigned>(major) << 5U | (extra < 0 ? argument : oneByte + extra));
    for (int i = extra < 0 ? 0 : 1 << extra; i > 0; --i)
        out += static_cast<char>(argument >> (8 * (i - 1)));
}

void writeCborText(std::string& out, const std::string& text) {
    writeCborHead(out, Major::text, text.size());
    out += text;
}

void writeCborItem(std::string& out, const Json& value) {
    const double number = value.asNumber();
    if (value.isText()) {
        writeCborText(out, value.asText());
    } else if (value.isNull() || value.isBool()) {
        writeCborHead(out, Major::simple, value.isNull() ? isNull : value.asBool() ? isTrue : isFalse);
    } else if (!value.isNumber()) {
        writeCborHead(out, value.isArray() ? Major::array : Major::map, value.size());
        for (std::size_t i = 0; i < value.size(); ++i) {
            if (value.isObject())
                writeCborText(out, value.keys()[i]);
            writeCborItem(out, value.items()[i]);
        }
    } else if (number != std::floor(number) || std::abs(number) >= 0x1p53 || (number == 0 && std::signbit(number))) {
        writeCborHead(out, Major::simple, std::bit_cast<std::uint64_t>(number), true);
    } else {
        writeCborHead(out, number < 0 ? Major::negative : Major::positive,
                      static_cast<std::uint64_t>(number < 0 ? -1 - number : number));
    }
}

class CborReader {
public:
    explicit CborReader(std::string_view bytes) : m_bytes(bytes), m_at(cborMark.size()) {}

    Checked<Json> run() {
        Json value = item(0);
        if (m_at < m_bytes.size())
            fail("more follows the end");
        return m_fault.empty() ? Checked<Json>{std::move(value)} : Checked<Json>::failure({}, m_fault);
    }

private:
    Json fail(const std::string& cause) {
        if (m_fault.empty())
            m_fault = "byte " + std::to_string(m_at) + ": " + cause;
        return {};
    }

    std::string_view take(std::uint64_t count) {
        if (count > m_bytes.size() - m_at)
            fail("the data ends too early");
        if (!m_fault.empty())
            return {};
        m_at += count;
        return m_bytes.substr(m_at - count, count);
    }

    std::uint64_t whole(std::uint64_t count) {
        std::uint64_t number = 0;
        for (const char byte : take(count))
            number = number << 8U | static_cast<unsigned char>(byte);
        return number;
    }

    Json container(bool isArray, std::uint64_t count, std::size_t depth) {
        if (depth >= maxJsonDepth)
            return fail("lists and objects nest deeper than the limit of " + std::to_string(maxJsonDepth));
        Json value = isArray ? Json::array() : Json::object();
        std::set<std::string> keys;
        for (; count > 0 && m_fault.empty(); --count) {
            Json first = item(depth + 1);
            if (isArray)
                value.push(std::move(first));
            else if (first.isText() && keys.insert(first.asText()).second)
                value.append(first.asText(), item(depth + 1));
            else
                fail("a key is no text, or is given twice");
        }
        return value;
    }

    Json item(std::size_t depth) {
        const std::uint64_t first = whole(1);
        const std::uint64_t minor = first & 31U;
        if (minor > eightBytes)
            return fail("a length is not definite");
        const std::uint64_t argument = minor < oneByte ? minor : whole(1U << (minor - oneByte));
        switch (const auto major = static_cast<Major>(first >> 5U)) {
        case Major::positive:
            return static_cast<double>(argument);
        case Major::negative:
            return -1 - static_cast<double>(argument);
        case Major::text:
            if (const std::string_view text = take(argument); isUtf8(text))
                return text;
            return fail("a text is not UTF-8");
        case Major::array:
        case Major::map:
            return container(major == Major::array, argument, depth);
        case Major::simple:
            if (minor == eightBytes)
                return std::bit_cast<double>(argument);
            if (minor >= isFalse && minor <= isNull)
                return minor == isNull ? Json() : Json(minor == isTrue);
        }
        return fail("this is no value that Nerve writes");
    }

    std::string_view m_bytes;
    std::size_t m_at;
    std::string m_fault;
};

} // namespace

std::string writeCbor(const Json& value) {
    std::string out(cborMark);
    writeCborItem(out, value);
    return out;
}

bool isCbor(std::string_view bytes) {
    return bytes.starts_with(cborMark);
}

Checked<Json> parseCbor(std::string_view bytes) {
    return isCbor(bytes) ? CborReader(bytes).run() : Checked<Json>::failure({}, "this is not marked as CBOR");
}

} // namespace nerve
