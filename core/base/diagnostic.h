// Expected failures, such as a bad file or expression, as values with a place and a cause.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace nerve {

// Whatever is known of where a problem lies; the rest stays empty or zero.
struct Place {
    std::string section; // "graph", "assessment", "brain", "kind", "parameter", "scenario", "attribute", ...
    std::string item;    // the name of that graph, assessment, ...
    std::string part;    // "node", "input", "column", "summary", "agent", ...
    std::string partId;  // the id of that node, or the name of that column, ...
    std::string field;   // the key in the file, such as "test"; "arguments.target" for an action's argument
    std::string file;
    int line = 0;   // in the file, from 1
    int column = 0; // in characters, from 1: of the file's line, or else of the field's expression
    int length = 0; // of the offending part of an expression, in characters

    Place in(std::string newPart, std::string id) const;
    Place at(std::string newField) const;
    bool operator==(const Place&) const = default;
};

enum class Severity { error, warning };

struct Diagnostic {
    Severity severity = Severity::error;
    std::string message;
    Place place;

    bool operator==(const Diagnostic&) const = default;
};

class Diagnostics {
public:
    // Each drops a repeat: a graph that several kinds share is compiled once for each.
    void error(Place place, std::string message);
    void warning(Place place, std::string message);
    void add(const Diagnostics& others);
    void setFile(const std::string& file);

    bool hasErrors() const { return m_errors > 0; }
    bool empty() const { return m_list.empty(); }
    const std::vector<Diagnostic>& list() const { return m_list; }
    // One line for each error.
    std::string errorText() const;

private:
    void add(Diagnostic diagnostic);

    std::vector<Diagnostic> m_list;
    int m_errors = 0;
};

// A value, unless an error prevented it, and what was found on the way.
template <class T>
struct Checked {
    std::optional<T> value;
    Diagnostics diagnostics;

    static Checked failure(Place place, std::string message) {
        Checked result;
        result.diagnostics.error(std::move(place), std::move(message));
        return result;
    }
    explicit operator bool() const { return value.has_value(); }
    T& operator*() { return *value; }
    const T& operator*() const { return *value; }
    T* operator->() { return &*value; }
    const T* operator->() const { return &*value; }
};

// "a.nerve.json: graph main, node flee, test, column 4" or "a.nerve.json:12:7".
std::string describe(const Place& place);
// The place, the severity and the message on one line.
std::string describe(const Diagnostic& diagnostic);

} // namespace nerve
