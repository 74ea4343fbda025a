#include "core/exchange/sheet.h"

#include "core/base/text.h"

#include <algorithm>

namespace nerve {
namespace {

std::string trimCell(std::string_view cell) {
    for (std::size_t size = 0; size != cell.size();) {
        size = cell.size();
        cell = trim(cell);
        // The no-break space and the zero-width space, which come along with pasted text.
        for (const std::string_view space : {"\u00A0", "\u200B"}) {
            cell.remove_prefix(cell.starts_with(space) ? space.size() : 0);
            cell.remove_suffix(cell.ends_with(space) ? space.size() : 0);
        }
    }
    return std::string(cell);
}

class Splitter {
public:
    Splitter(std::string_view text, char separator) : m_text(text), m_separator(separator) {}

    Checked<std::vector<SheetRow>> run(std::size_t mostRows) {
        std::vector<SheetRow> rows;
        while (m_at < m_text.size() && rows.size() < mostRows) {
            SheetRow row{m_line};
            do {
                if (!readCell(row.cells.emplace_back()))
                    return Checked<std::vector<SheetRow>>::failure({.line = row.line},
                                                                   "a quote in this row is not closed");
            } while (accept(m_separator));
            accept('\r');
            accept('\n');
            ++m_line;
            if (std::any_of(row.cells.begin(), row.cells.end(), [](const std::string& cell) { return !cell.empty(); }))
                rows.push_back(std::move(row));
        }
        return {std::move(rows)};
    }

private:
    bool accept(char c) {
        const bool there = m_at < m_text.size() && m_text[m_at] == c;
        m_at += there ? 1 : 0;
        return there;
    }

    bool readCell(std::string& cell) {
        while (accept(' ')) {
        }
        for (bool quoted = accept('"'); quoted;) {
            const std::size_t close = m_text.find('"', m_at);
            if (close == std::string_view::npos)
                return false;
            const std::string_view piece = m_text.substr(m_at, close - m_at);
            m_line += static_cast<int>(std::count(piece.begin(), piece.end(), '\n'));
            m_at = close + 1;
            // A doubled quote stands for one.
            quoted = accept('"');
            cell.append(piece).append(quoted ? "\"" : "");
        }
        const std::size_t end =
            std::min(m_text.find_first_of(std::string{m_separator, '\r', '\n'}, m_at), m_text.size());
        cell = trimCell(cell.append(m_text.substr(m_at, end - m_at)));
        m_at = end;
        return true;
    }

    std::string_view m_text;
    char m_separator;
    std::size_t m_at = 0;
    int m_line = 1;
};

} // namespace

Checked<std::vector<SheetRow>> splitSheet(std::string_view text, char separator, std::size_t mostRows) {
    return Splitter(text, separator).run(mostRows);
}

std::string csvText(std::string_view text) {
    const bool formula = !text.empty() && std::string_view("=+-@\t\r").find(text[0]) != std::string_view::npos;
    std::string cell = formula ? "'" : "";
    for (const char c : text)
        cell.append(c == '"' ? 2 : 1, c);
    return cell.find_first_of(",;\"\r\n\t") == std::string::npos ? cell : '"' + cell + '"';
}

} // namespace nerve
