// Checks the names that a project declares.
#pragma once

#include "core/base/diagnostic.h"

#include <map>
#include <string>

namespace nerve::compile {

// One space in which no two things may share a name.
class Names {
public:
    // Identifiers are for what expressions refer to; other names may be any text.
    enum Spelling { anyText, identifier };

    Names(Spelling spelling, Diagnostics& diagnostics) : m_spelling(spelling), m_diagnostics(diagnostics) {}

    void reserve(const std::string& name) { m_owners.emplace(name, "built in"); }
    // Reports and returns false if the name is ill-formed, taken or one too many.
    bool declare(const std::string& name, const Place& place);

private:
    Spelling m_spelling;
    Diagnostics& m_diagnostics;
    std::map<std::string, std::string> m_owners;
    std::map<std::string, std::size_t> m_counts;
};

} // namespace nerve::compile
