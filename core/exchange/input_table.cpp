#include "core/exchange/input_table.h"

#include "core/base/encoding.h"
#include "core/base/text.h"
#include "core/compile/compile.h"
#include "core/exchange/sheet_numbers.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace nerve {
namespace {

using Rows = Checked<std::vector<InputRow>>;

constexpr std::size_t mostLinesAboveHeader = 50;
constexpr std::size_t mostRows = compile::maxPropCapacity;
constexpr const char* nameHeadings[] = {"threats", "name", "threat", "names", "hostile", "hostiles"};

// "His Range (tiles)" and "his_range" come to the same.
std::string keyOf(std::string_view heading) {
    std::string key = lowerCase(heading.substr(0, heading.find_first_of("([")));
    std::erase_if(key, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
    return key;
}

std::vector<std::string> keysOf(const std::vector<std::string>& headings) {
    std::vector<std::string> keys(headings.size());
    std::transform(headings.begin(), headings.end(), keys.begin(), keyOf);
    return keys;
}

struct Header {
    char separator = ',';
    std::size_t row = 0;
    std::ptrdiff_t matches = 0;
};

Header findHeader(std::string_view text, const std::vector<Formula>& inputs) {
    std::vector<std::string> wanted = keysOf(namesOf(inputs));
    wanted.insert(wanted.end(), std::begin(nameHeadings), std::end(nameHeadings));
    Header best;
    for (const char separator : {'\t', ';', ',', '|'}) {
        // Ever more rows, so that a broken quote further down does not hide the header.
        for (std::size_t row = 0; row <= mostLinesAboveHeader; ++row) {
            const Checked<std::vector<SheetRow>> top = splitSheet(text, separator, row + 1);
            if (!top || top->size() <= row)
                break;
            const std::vector<std::string> keys = keysOf(top->back().cells);
            const auto matches = std::count_if(wanted.begin(), wanted.end(), [&](const std::string& key) {
                return std::find(keys.begin(), keys.end(), key) != keys.end();
            });
            if (matches > best.matches)
                best = {separator, row, matches};
        }
    }
    return best;
}

class TableReader {
public:
    TableReader(const SheetRow& header, char separator, const std::vector<Formula>& inputs, Diagnostics& diagnostics)
        : m_header(header), m_keys(keysOf(header.cells)), m_inputs(inputs), m_numbers(separator),
          m_diagnostics(diagnostics) {
        for (const char* heading : nameHeadings)
            if (!m_nameColumn)
                m_nameColumn = find(heading);
        if (!m_nameColumn)
            diagnostics.error({.line = header.line},
                              "the header row has no column 'Threats' or 'name' for the hostiles' names");
        for (const Formula& input : inputs) {
            m_columns.push_back(find(keyOf(input.name)));
            if (!m_columns.back() && !input.fallback)
                diagnostics.error({.line = header.line}, fmt::format("the header row has no column {}{}",
                                                                     quote(input.name), nearestHeading(input.name)));
        }
    }

    std::vector<InputRow> read(std::span<const SheetRow> rows) {
        for (const SheetRow& row : rows)
            for (const std::string& cell : row.cells)
                m_numbers.observe(cell);
        std::vector<InputRow> result;
        for (const SheetRow& row : rows) {
            const std::string name = cellOf(row, *m_nameColumn);
            if (keysOf(row.cells) == m_keys)
                continue;
            if (&row == &rows.back() && (keyOf(name) == "total" || keyOf(name) == "totals" || keyOf(name) == "sum"))
                m_diagnostics.warning({.line = row.line},
                                      "the row " + quote(name) + " is taken for totals, and left out");
            else if (&row == &rows.back() && isNote(row))
                m_diagnostics.warning({.line = row.line},
                                      "the last row has no values, so it is taken for a note, and left out");
            else
                result.push_back(readRow(row, name));
        }
        return result;
    }

private:
    static std::string cellOf(const SheetRow& row, std::size_t column) {
        return column < row.cells.size() ? row.cells[column] : std::string();
    }

    // One cell of several words. A single word is more likely a hostile whose values were forgotten.
    static bool isNote(const SheetRow& row) {
        return std::count(row.cells[0].begin(), row.cells[0].end(), ' ') >= 2 &&
               std::all_of(row.cells.begin() + 1, row.cells.end(),
                           [](const std::string& cell) { return cell.empty(); });
    }

    std::optional<std::size_t> find(const std::string& key) {
        const auto first = std::find(m_keys.begin(), m_keys.end(), key);
        if (first == m_keys.end())
            return std::nullopt;
        const std::size_t column = first - m_keys.begin();
        if (const auto second = std::find(first + 1, m_keys.end(), key); second != m_keys.end())
            m_diagnostics.error({.line = m_header.line},
                                fmt::format("columns {} and {} are both {}; remove or rename one", column + 1,
                                            second - m_keys.begin() + 1, quote(m_header.cells[column])));
        return column;
    }

    std::string nearestHeading(const std::string& name) const {
        const std::vector<std::string> taken = keysOf(namesOf(m_inputs));
        for (std::size_t i = 0; i < m_keys.size(); ++i)
            if (std::find(taken.begin(), taken.end(), m_keys[i]) == taken.end() &&
                !suggest(keyOf(name), {m_keys[i]}).empty())
                return "; is " + quote(m_header.cells[i]) + " meant to be it?";
        return "; add it, or give every row one value with --set " + name + "=VALUE";
    }

    InputRow readRow(const SheetRow& row, const std::string& name) {
        const std::string rowName = fmt::format("row {}{}", row.line, name.empty() ? "" : " (" + quote(name) + ")");
        const auto fail = [&](std::size_t column, const std::string& fault) {
            m_diagnostics.error({.line = row.line},
                                fmt::format("{}, column {}: {}", rowName, quote(m_header.cells[column]), fault));
        };
        const auto filled = [](const SheetRow& some) {
            return std::find_if(some.cells.rbegin(), some.cells.rend(),
                                [](const std::string& cell) { return !cell.empty(); })
                       .base() -
                   some.cells.begin();
        };
        if (filled(row) > static_cast<std::ptrdiff_t>(m_keys.size())) {
            m_diagnostics.error(
                {.line = row.line},
                fmt::format("{} has {} cells, but the header has {}; a cell that holds the separator, such as a "
                            "decimal comma, needs quotes",
                            rowName, filled(row), m_keys.size()));
            return {};
        }
        if (name.empty())
            fail(*m_nameColumn, "the name is missing");
        InputRow result{name};
        for (std::size_t i = 0; i < m_inputs.size(); ++i) {
            if (!m_columns[i]) {
                result.values.push_back(*m_inputs[i].fallback);
                continue;
            }
            const NumberStyle::Reading number = m_numbers.read(cellOf(row, *m_columns[i]));
            const std::optional<double>& least = m_inputs[i].min;
            if (!number.value)
                fail(*m_columns[i], "the cell " + number.fault);
            else if (least && *number.value < *least)
                fail(*m_columns[i], formatNumber(*number.value) +
                                        (*least == 0 ? " is negative" : " is below " + formatNumber(*least)));
            result.values.push_back(number.value.value_or(0));
        }
        return result;
    }

    const SheetRow& m_header;
    std::vector<std::string> m_keys;
    const std::vector<Formula>& m_inputs;
    NumberStyle m_numbers;
    Diagnostics& m_diagnostics;
    std::optional<std::size_t> m_nameColumn;
    std::vector<std::optional<std::size_t>> m_columns; // by input
};

} // namespace

Rows readInputTable(std::string_view bytes, const std::vector<Formula>& inputs) {
    const Checked<std::string> text = decodeText(bytes);
    Rows result{std::nullopt, text.diagnostics};
    if (!text)
        return result;
    const Header header = findHeader(*text, inputs);
    if (header.matches == 0)
        return Rows::failure({}, trim(*text).empty()
                                     ? "the file is empty"
                                     : "no header row was found; it needs the columns name, " +
                                           join(namesOf(inputs), ", ") + ", separated by tabs, commas or semicolons");
    const Checked<std::vector<SheetRow>> sheet = splitSheet(*text, header.separator, header.row + mostRows + 2);
    if (!sheet)
        return {std::nullopt, sheet.diagnostics};
    const std::span<const SheetRow> rows = std::span(*sheet).subspan(header.row + 1);
    if (rows.size() > mostRows)
        return Rows::failure({.line = rows.back().line},
                             fmt::format("the table passes the limit of {} rows", mostRows));
    TableReader reader((*sheet)[header.row], header.separator, inputs, result.diagnostics);
    if (!result.diagnostics.hasErrors())
        result.value = reader.read(rows);
    if (result.diagnostics.hasErrors())
        result.value.reset();
    return result;
}

} // namespace nerve
