#include "core/base/diagnostic.h"

#include <algorithm>

namespace nerve {
namespace {

// Bounds the cost of looking for repeats in a file that is wrong throughout.
constexpr std::size_t maxOfOneSeverity = 500;

void join(std::string& text, const char* separator, const std::string& piece) {
    if (!text.empty() && !piece.empty())
        text += separator;
    text += piece;
}

} // namespace

Place Place::in(std::string newPart, std::string id) const {
    Place place = *this;
    place.part = std::move(newPart);
    place.partId = std::move(id);
    return place;
}

Place Place::at(std::string newField) const {
    Place place = *this;
    place.field = std::move(newField);
    return place;
}

void Diagnostics::error(Place place, std::string message) {
    add({Severity::error, std::move(message), std::move(place)});
}

void Diagnostics::warning(Place place, std::string message) {
    add({Severity::warning, std::move(message), std::move(place)});
}

void Diagnostics::add(const Diagnostics& others) {
    for (const Diagnostic& diagnostic : others.m_list)
        add(diagnostic);
}

void Diagnostics::add(Diagnostic diagnostic) {
    const bool isError = diagnostic.severity == Severity::error;
    const auto errors = static_cast<std::size_t>(m_errors);
    const std::size_t alike = isError ? errors : m_list.size() - errors;
    if (alike > maxOfOneSeverity || std::find(m_list.begin(), m_list.end(), diagnostic) != m_list.end())
        return;
    if (alike == maxOfOneSeverity)
        diagnostic = {diagnostic.severity, "there are more; only the first " + std::to_string(alike) + " are listed"};
    m_errors += isError ? 1 : 0;
    m_list.push_back(std::move(diagnostic));
}

void Diagnostics::setFile(const std::string& file) {
    for (Diagnostic& diagnostic : m_list)
        if (diagnostic.place.file.empty())
            diagnostic.place.file = file;
}

std::string Diagnostics::errorText() const {
    std::string text;
    for (const Diagnostic& diagnostic : m_list)
        if (diagnostic.severity == Severity::error)
            join(text, "\n", describe(diagnostic));
    return text;
}

std::string describe(const Place& place) {
    std::string text = place.file;
    if (place.line > 0) {
        const bool inFile = !text.empty();
        text += (inFile ? ":" : "line ") + std::to_string(place.line);
        if (place.column > 0)
            text += (inFile ? ":" : ", column ") + std::to_string(place.column);
    }
    std::string inside = place.section;
    join(inside, " ", place.item);
    join(inside, ", ", place.part);
    join(inside, " ", place.partId);
    join(inside, ", ", place.field);
    if (place.line == 0 && place.column > 0)
        join(inside, ", ", "column " + std::to_string(place.column));
    join(text, ": ", inside);
    return text;
}

std::string describe(const Diagnostic& diagnostic) {
    std::string text = describe(diagnostic.place);
    join(text, ": ", diagnostic.severity == Severity::error ? "error" : "warning");
    return text + ": " + diagnostic.message;
}

} // namespace nerve
