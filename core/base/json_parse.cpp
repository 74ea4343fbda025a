// Builds Json values from nlohmann's event parser. No other file includes that library.
#include "core/base/foreign_json.h"
#include "core/base/text.h"

#include <nlohmann/json.hpp>

#include <map>

namespace nerve {
namespace {

// The parser's events carry no position, so its input tells how far it has read.
struct ReportingIterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char* at;
    const char** furthest;

    reference operator*() const { return *at; }
    ReportingIterator& operator++() {
        *furthest = ++at;
        return *this;
    }
    bool operator==(const ReportingIterator& other) const { return at == other.at; }
};

class Builder {
public:
    Builder(std::string_view text, bool foreign)
        : m_text(text), m_foreign(foreign), m_read(text.data()), m_counted(text.data()) {}

    Checked<Json> run() {
        const ReportingIterator first{m_text.data(), &m_read};
        const ReportingIterator last{m_text.data() + m_text.size(), &m_read};
        if (!nlohmann::json::sax_parse(first, last, this))
            m_result.value.reset();
        return std::move(m_result);
    }

    bool null() { return add(located({})); }
    bool boolean(bool value) { return add(located(value)); }
    bool number_integer(std::int64_t value) { return integer(value); }
    bool number_unsigned(std::uint64_t value) { return integer(value); }
    bool number_float(double value, std::string spelling) {
        // The parser swaps the point for the locale's own.
        std::replace(spelling.begin(), spelling.end(), ',', '.');
        return add(located(Json::number(value, std::move(spelling))));
    }
    bool string(std::string& value) { return add(located(std::move(value))); }
    bool binary(nlohmann::json::binary_t& /*value*/) { return false; }
    bool start_object(std::size_t /*size*/) { return open(Json::object()); }
    bool start_array(std::size_t /*size*/) { return open(Json::array()); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool key(std::string& name) {
        const Json place = located({});
        Open& object = m_open.back();
        const auto [entry, isNew] = object.indices.emplace(name, object.value.size());
        if (!isNew && !m_foreign)
            return fail(place.line, place.column, "the key " + quote(name) + " is given twice");
        if (!isNew && !name.starts_with("//"))
            m_result.diagnostics.warning({.line = place.line, .column = place.column},
                                         "the key " + quote(name) + " is given twice; the last one counts");
        object.index = entry->second;
        object.key = std::move(name);
        return true;
    }

    bool parse_error(std::size_t position, const std::string& token, const nlohmann::json::exception& error) {
        const std::size_t offset = std::min(position > 0 ? position - 1 : 0, m_text.size());
        countTo(m_text.data() + offset);
        return fail(m_line, m_column, explain(offset, token, error.what()));
    }

private:
    struct Open {
        Json value;
        std::string key;
        std::size_t index = 0; // of that key
        std::map<std::string, std::size_t> indices;
    };

    std::string explain(std::size_t offset, const std::string& token, std::string_view what) const {
        const std::string_view rest = m_text.substr(offset);
        if (trim(m_text).empty())
            return "the file is empty";
        if (rest.empty())
            return "the file ends too early: a bracket or a quote is not closed";
        if (rest.starts_with("//") || rest.starts_with("/*"))
            return std::string("JSON has no comments; put the remark in a ") + (m_foreign ? "\"//\"" : "\"help\"") +
                   " field";
        if (rest.starts_with("<<<<<<<"))
            return "a merge conflict is not resolved here";
        if ((rest[0] == '}' || rest[0] == ']') && trim(m_text.substr(0, offset)).ends_with(','))
            return "JSON allows no comma before a closing bracket";
        if (what.find("literal; expected '}'") != std::string_view::npos ||
            what.find("; expected ']'") != std::string_view::npos)
            return "a comma or a closing bracket is missing before this";
        const std::size_t cause = what.find(" - ");
        if (cause == std::string_view::npos)
            return "this is not valid JSON: " + quote(token) + " is out of range";
        what.remove_prefix(cause + 3);
        return "this is not valid JSON: " + std::string(what.substr(0, what.find("; last read")));
    }

    void countTo(const char* end) {
        for (; m_counted < end; ++m_counted) {
            if (*m_counted == '\n') {
                ++m_line;
                m_column = 1;
            } else {
                m_column += countCharacters({m_counted, 1});
            }
        }
    }

    // Places a value at its first character: the first since the last event that is no space or punctuation.
    Json located(Json value) {
        const char* start = m_counted;
        while (start < m_read && std::string_view(" \t\r\n,:]}").find(*start) != std::string_view::npos)
            ++start;
        countTo(start);
        value.line = m_line;
        value.column = m_column;
        countTo(m_read);
        return value;
    }

    template <class Integer>
    bool integer(Integer value) {
        return add(located(Json::number(static_cast<double>(value), std::to_string(value))));
    }

    bool add(Json value) {
        if (m_foreign && ++m_values > maxForeignValues)
            return fail(m_line, m_column,
                        "there are more values than the limit of " + std::to_string(maxForeignValues));
        if (m_open.empty())
            m_result.value = std::move(value);
        else if (Open& parent = m_open.back(); parent.value.isArray())
            parent.value.push(std::move(value));
        else if (parent.index < parent.value.size())
            parent.value.items()[parent.index] = std::move(value);
        else
            parent.value.append(std::move(parent.key), std::move(value));
        return true;
    }

    bool open(Json value) {
        m_open.push_back({located(std::move(value))});
        return m_open.size() <= maxJsonDepth ||
               fail(m_line, m_column,
                    "lists and objects nest deeper than the limit of " + std::to_string(maxJsonDepth));
    }

    bool close() {
        Json value = std::move(m_open.back().value);
        m_open.pop_back();
        return add(std::move(value));
    }

    bool fail(int line, int column, std::string message) {
        m_result.diagnostics.error({.line = line, .column = column}, std::move(message));
        return false;
    }

    std::string_view m_text;
    bool m_foreign;
    std::size_t m_values = 0;
    const char* m_read;
    const char* m_counted;
    int m_line = 1;
    int m_column = 1;
    std::vector<Open> m_open;
    Checked<Json> m_result;
};

} // namespace

Checked<Json> parseJson(std::string_view text) {
    return Builder(text, false).run();
}

Checked<Json> parseForeignJson(std::string_view text) {
    return Builder(text, true).run();
}

} // namespace nerve
