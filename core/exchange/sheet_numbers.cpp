#include "core/exchange/sheet_numbers.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace nerve {
namespace {

void replaceAll(std::string& text, std::string_view from, std::string_view to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
}

// The number, if the cell is one when written with this decimal mark.
std::optional<double> readWith(std::string_view cell, char decimalMark) {
    constexpr std::size_t longestNumber = 400;
    if (cell.size() > longestNumber)
        return std::nullopt;
    // A leading apostrophe is how a spreadsheet marks a number that it keeps as text.
    std::string text(cell.substr(cell.starts_with('\'') ? 1 : 0));
    replaceAll(text, "\u2212", "-");
    for (const std::string_view groupMark : {decimalMark == '.' ? "," : ".", "\u00A0", "\u202F", "\u2019", "'"})
        replaceAll(text, groupMark, " ");
    const std::size_t first = text.find_first_not_of("+-");
    const std::size_t end = std::min(text.find_first_not_of("0123456789 ", first), text.size());
    if (const std::size_t gap = text.find(' '); gap != std::string::npos) {
        if (gap >= end || gap == first || gap - first > 3 || text[first] == '0' || (end - gap) % 4 != 0)
            return std::nullopt;
        for (std::size_t i = gap; i < text.size(); ++i)
            if ((text[i] == ' ') != (i < end && (i - gap) % 4 == 0))
                return std::nullopt;
        std::erase(text, ' ');
    }
    std::replace(text.begin(), text.end(), ',', '.');
    return parseNumber(text);
}

} // namespace

void NumberStyle::observe(std::string_view cell) {
    const bool withPoint = readWith(cell, '.').has_value();
    const bool withComma = readWith(cell, ',').has_value();
    m_seenPoint = m_seenPoint || (withPoint && !withComma);
    m_seenComma = m_seenComma || (withComma && !withPoint);
}

NumberStyle::Reading NumberStyle::read(std::string_view cell) const {
    const std::optional<double> withPoint = readWith(cell, '.');
    const std::optional<double> withComma = readWith(cell, ',');
    if (!withPoint && !withComma)
        return {std::nullopt, cell.empty() ? "is empty" : quote(cell) + " is not a number"};
    if (!withPoint || !withComma || *withPoint == *withComma)
        return {withPoint ? withPoint : withComma};
    if (m_seenPoint != m_seenComma)
        return {m_seenPoint ? withPoint : withComma};
    // Semicolons are the mark of a spreadsheet that groups thousands with points.
    if (!m_seenComma && m_separator != ';' && cell.find('.') != std::string_view::npos)
        return {withPoint};
    return {
        std::nullopt,
        fmt::format("{} could be {} or {}; write it without a thousands separator, or with another number of decimals",
                    quote(cell), formatNumber(*withPoint), formatNumber(*withComma))};
}

} // namespace nerve
