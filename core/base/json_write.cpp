// The canonical form of JSON text: one record a line, so that one edit changes few lines.
#include "core/base/json.h"

#include <algorithm>

namespace nerve {
namespace {

constexpr std::size_t lineWidth = 120;
constexpr std::size_t longestInlineWord = 32;

void writeText(std::string& out, std::string_view text) {
    out += '"';
    for (const char c : text) {
        const auto code = static_cast<unsigned char>(c);
        if (c == '"' || c == '\\')
            out.append({'\\', c});
        else if (c == '\n')
            out += "\\n";
        else if (c == '\t')
            out += "\\t";
        else if (code < ' ')
            out.append("\\u00").append({"01"[code / 16], "0123456789abcdef"[code % 16]});
        else
            out += c;
    }
    out += '"';
}

// Lists of records, and lists of long texts such as a map's rows, read best one item a line.
bool wantsLines(const Json& value) {
    return std::any_of(value.items().begin(), value.items().end(), [&](const Json& item) {
        const bool looksLikeMapRow = item.isText() && item.asText().find_first_not_of("#.") == std::string::npos;
        return (value.isArray() && (item.isObject() || item.asText().size() > longestInlineWord || looksLikeMapRow)) ||
               wantsLines(item);
    });
}

void writeInline(std::string& out, const Json& value) {
    if (value.isText())
        return writeText(out, value.asText());
    if (!value.isArray() && !value.isObject()) {
        out += value.isNumber() ? value.asText() : value.isNull() ? "null" : value.asBool() ? "true" : "false";
        return;
    }
    out += value.isArray() ? '[' : '{';
    for (std::size_t i = 0; i < value.size(); ++i) {
        out += i > 0 ? ", " : "";
        if (value.isObject()) {
            writeText(out, value.keys()[i]);
            out += ": ";
        }
        writeInline(out, value.items()[i]);
    }
    out += value.isArray() ? ']' : '}';
}

void writeIndented(std::string& out, const Json& value, std::size_t indent, std::size_t lineStart) {
    if (value.size() == 0)
        return writeInline(out, value);
    if (indent > 0 && !wantsLines(value)) {
        const std::size_t start = out.size();
        writeInline(out, value);
        if (out.size() - lineStart < lineWidth)
            return;
        out.resize(start);
    }
    out += value.isArray() ? '[' : '{';
    for (std::size_t i = 0; i < value.size(); ++i) {
        out += i > 0 ? ",\n" : "\n";
        const std::size_t start = out.size();
        out.append(indent + 2, ' ');
        if (value.isObject()) {
            writeText(out, value.keys()[i]);
            out += ": ";
        }
        writeIndented(out, value.items()[i], indent + 2, start);
    }
    out.append("\n").append(indent, ' ') += value.isArray() ? ']' : '}';
}

} // namespace

std::string writeJson(const Json& value) {
    std::string out;
    writeIndented(out, value, 0, 0);
    return out + '\n';
}

std::string writeJsonLine(const Json& value) {
    std::string out;
    writeInline(out, value);
    return out;
}

} // namespace nerve
