#include "core/base/encoding.h"

#include <algorithm>
#include <array>

namespace nerve {
namespace {

using namespace std::string_view_literals;

void appendUtf8(std::string& text, char32_t code) {
    const int trailing = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    constexpr std::array<char32_t, 4> leads{0, 0xC0, 0xE0, 0xF0};
    text += static_cast<char>(leads[trailing] | (code >> (6 * trailing)));
    for (int i = trailing - 1; i >= 0; --i)
        text += static_cast<char>(0x80U | ((code >> (6 * i)) & 0x3FU));
}

// The length of the leading part that is well-formed UTF-8.
std::size_t validUtf8(std::string_view bytes) {
    constexpr std::array<char32_t, 4> smallest{0, 0x80, 0x800, 0x10000};
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        const auto lead = static_cast<unsigned char>(bytes[i]);
        if (lead < 0x80)
            continue;
        const std::size_t trailing = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
        if (lead < 0xC0 || lead > 0xF4 || i + trailing >= bytes.size())
            return i;
        char32_t code = lead & (0x3FU >> trailing);
        for (std::size_t k = 1; k <= trailing; ++k) {
            const auto next = static_cast<unsigned char>(bytes[i + k]);
            if ((next & 0xC0U) != 0x80U)
                return i;
            code = (code << 6U) | (next & 0x3FU);
        }
        if (code < smallest[trailing] || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000))
            return i;
        i += trailing;
    }
    return bytes.size();
}

Place placeAfter(std::string_view text) {
    return {.line = 1 + static_cast<int>(std::count(text.begin(), text.end(), '\n'))};
}

Checked<std::string> fromUtf16(std::string_view bytes, bool bigEndian) {
    const auto unit = [&](std::size_t i) -> char32_t {
        const auto first = static_cast<unsigned char>(bytes[i]);
        const auto second = static_cast<unsigned char>(bytes[i + 1]);
        return bigEndian ? first * 256U + second : second * 256U + first;
    };
    std::string text;
    std::size_t i = 0;
    for (; i + 1 < bytes.size(); i += 2) {
        char32_t code = unit(i);
        if (code >= 0xD800 && code < 0xDC00 && i + 3 < bytes.size() && (unit(i + 2) & 0xFC00U) == 0xDC00U) {
            i += 2;
            code = 0x10000 + ((code - 0xD800) << 10U) + (unit(i) - 0xDC00);
        }
        if (code == 0 || (code >= 0xD800 && code < 0xE000))
            break;
        appendUtf8(text, code);
    }
    if (i < bytes.size())
        return Checked<std::string>::failure(placeAfter(text), "this is not whole UTF-16 text; save it as UTF-8");
    return {std::move(text)};
}

std::string fromWindows1252(std::string_view bytes) {
    constexpr std::u32string_view from0x80 = U"€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008DŽ\u008F\u0090‘’“”•–—˜™š›œ\u009DžŸ";
    std::string text;
    for (const char byte : bytes) {
        const auto code = static_cast<unsigned char>(byte);
        appendUtf8(text, code >= 0x80 && code < 0xA0 ? from0x80[code - 0x80] : char32_t{code});
    }
    return text;
}

} // namespace

bool isUtf8(std::string_view bytes) {
    return validUtf8(bytes) == bytes.size();
}

Checked<std::string> decodeText(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
        return fromUtf16(bytes.substr(2), bytes[0] == '\xFE');
    if (bytes.size() >= 2 && (bytes[0] == '\0') != (bytes[1] == '\0'))
        return fromUtf16(bytes, bytes[0] == '\0');
    if (bytes.starts_with("PK\x03\x04"sv) || bytes.starts_with("\xD0\xCF\x11\xE0"sv))
        return Checked<std::string>::failure({}, "this is a workbook or an archive, not text; save a table as CSV");
    if (bytes.find('\0') != std::string_view::npos)
        return Checked<std::string>::failure({}, "this is not a text file");
    while (bytes.starts_with("\xEF\xBB\xBF"))
        bytes.remove_prefix(3);
    const std::size_t valid = validUtf8(bytes);
    if (valid == bytes.size())
        return {std::string(bytes)};
    Checked<std::string> result{fromWindows1252(bytes)};
    result.diagnostics.warning(placeAfter(bytes.substr(0, valid)), "this is not UTF-8; it was read as Windows-1252");
    return result;
}

} // namespace nerve
