// Opens expressions into the values that they rest on: formulas, rows, props, facts and parameters.
#pragma once

#include "core/debug/probe.h"
#include "core/debug/why/explanation.h"
#include "core/expr/syntax.h"

namespace nerve::debug {

// The values of the formulas that use `previous`, by assessment, formula and row; a summary has no row.
using PreviousValues = std::map<std::tuple<std::string, std::string, std::string>, NerveValue>;
PreviousValues readRemembered(Probe& probe, int agent);

// It reads the agent as it is at each call, so it is for use while the agent thinks.
class Terms {
public:
    struct Opened {
        int reason = -1; // none for a constant
        NerveValue value{};
        std::string gist; // "health 20 < 30 is true"
    };

    // A row that is in scope.
    struct Binding {
        std::string name; // may be empty
        std::string table;
    };

    Terms(Probe& probe, int agent, PreviousValues previous, Explanation& out);

    // Before the graphs can change anything that the assessments have read.
    void openAssessments();
    Opened openAtNode(int site, std::vector<Binding> rows, const std::string& expression);
    Opened openSummary(const Assessment& assessment, const Formula& summary);
    // From `[name in] table [where filter]`.
    static Binding bindingOf(const std::string& rows);

private:
    using Syntax = expr::Syntax;

    // Where an expression stands, and its text.
    struct Context {
        Probe::Spot spot;
        std::vector<Binding> rows;
        int row = -1; // of the spot's
        const Assessment* assessment = nullptr;
        const Formula* formula = nullptr;
        std::string subject;
        std::string_view text;

        std::string source(const Syntax& syntax) const {
            return std::string(text.substr(syntax.span.begin, syntax.span.end - syntax.span.begin));
        }
    };

    // terms.cpp
    std::optional<std::vector<NerveValue>> evaluateAll(const Context& context, const std::string& text);
    std::optional<NerveValue> evaluate(const Context& context, const std::string& text);
    Opened add(Reason reason, NerveValue value, std::string gist);
    Opened open(const Context& context, const Syntax& syntax);
    void collect(const Context& context, const Syntax& syntax, std::vector<int>& parts);
    std::string gistOf(const Context& context, const Syntax& syntax);
    std::string gistOfComparison(const Context& context, const Syntax& syntax, const NerveValue& value);
    bool isBareMember(const Context& context, const Syntax& comparison, std::size_t side);
    bool isSummary(const Context& context, const Syntax& syntax);
    Opened openRows(const Context& context, const Syntax& call, const NerveValue& value);
    void collectGlobals(const Context& context, const Syntax& syntax, std::vector<int>& parts);
    // term_names.cpp
    Opened openName(const Context& context, const Syntax& syntax, const NerveValue& value);
    Opened openMember(const Context& context, const Syntax& syntax, const NerveValue& value);
    Opened openField(const Context& context, const std::string& owner, const std::string& table, const Syntax& syntax,
                     const NerveValue& value);
    Opened openOwn(const std::string& name, const std::string& shown, const NerveValue& value);
    Opened openFormula(const Assessment& assessment, const Formula& formula, int row);
    std::optional<Opened> findColumn(std::string table, const std::string& name, const std::string& subject,
                                     const Formula* except);
    const Assessment* kept(std::string_view name) const;
    const std::vector<Probe::Subject>& subjectsOf(const Assessment& assessment);
    std::string describeRow(const Context& context, const std::string& row);
    std::string describeSighting(const Context& context, const std::string& prop);
    int leverFor(const std::string& agent, const std::string& name, const NerveValue& value);

    Probe& m_probe;
    int m_agent;

    PreviousValues m_previous;
    Explanation& m_out;
    std::map<std::pair<const Formula*, int>, Opened> m_formulas;
    std::map<std::pair<std::string, std::string>, int> m_levers;
    // These hold until the agent goes on.
    std::map<std::pair<Probe::Spot, std::string>, std::optional<std::vector<NerveValue>>> m_values;
    std::map<std::tuple<Probe::Spot, int, std::string>, Opened> m_opened;
    std::map<const Assessment*, std::vector<Probe::Subject>> m_subjects;
};

} // namespace nerve::debug
