// Tells the arithmetic of a number expression from what it reads, so that it can be tried without an agent.
#pragma once

#include "core/project/project.h"

#include <functional>
#include <set>

namespace nerve::preview {

// A number or a bool that only an agent can give: `health`, `aim.distance`, `count(hostiles)`, `status == assumed`.
struct Term {
    std::string text;
    bool isBool = false;
};

// It goes by the syntax alone, so it works in a project that has errors.
class TermFinder {
public:
    using Rewrite = std::function<std::string(const Term&)>;
    using Value = std::function<std::optional<double>(const Term&)>;

    explicit TermFinder(const Project& project = {});

    // The expression with each term replaced. One that does not parse stays as it is.
    std::string rewrite(const std::string& expression, const Rewrite& replacement) const;
    // By the runtime's compiler and machine. Empty if it is absent or has a mistake.
    std::optional<double> evaluate(const std::string& expression, const Value& value) const;

private:
    std::set<std::string> m_tables;
};

// What the `each` of a choice, or the `over` of an assessment, goes through.
struct RowSource {
    std::string name;  // of the row; empty if it has none
    std::string table; // empty unless that is a plain name
    std::string filter;
};

RowSource rowSourceOf(const std::string& rows);

} // namespace nerve::preview
