// Finds the names in an expression and what each stands for. It looks them up in the order of the compiler, so a
// member, a row's field or a local hides what the project declares, but it needs no project that compiles.
#pragma once

#include "core/expr/syntax.h"
#include "core/includes/glossary.h"

#include <memory>

namespace nerve {

// What is in scope where an expression stands.
struct Surroundings {
    struct Row {
        std::string name;                       // if it has one, its fields hide nothing
        const Glossary::Table* table = nullptr; // null if unknown
        std::string formula;                    // the column that is being computed, which cannot see itself
        bool isJob = false;                     // it is named after its job
    };
    enum class Sees { agent, overview, constants };

    std::shared_ptr<const Glossary::Table> locals;
    std::vector<Row> rows;
    const Glossary::Table* assessment = nullptr;
    std::string formula; // of that assessment, which is being computed
    bool isSummary = false;
    Sees sees = Sees::agent;

    static Surroundings ofFormula(const Glossary::Table* assessment, const std::string& formula, bool isSummary);
};

class ExpressionWalk {
public:
    using Value = Glossary::Value;

    struct Found {
        Referent referent;
        std::size_t begin = 0; // bytes, with any quotes
        std::size_t length = 0;
        Use use = Use::reads;
        bool isMember = false; // of an enumeration, so that it can be quoted
    };

    // With Way::inward the text has the file's own names with their namespace.
    ExpressionWalk(const Glossary& glossary, std::size_t file, Way way, Surroundings around, int depth = 0);

    // What does not parse has no names. `expected` is the type that the value should have, if that is known.
    Value expression(std::string_view text, const std::string& expected = {});
    // The name of a variable that is written.
    Value target(std::string_view text);
    void assignments(std::string_view text);
    // As in `w in weapons where …`.
    Surroundings::Row rows(std::string_view text);

    // In the order of the text.
    std::vector<Found> takeFound();

private:
    using Syntax = expr::Syntax;
    using Entry = Glossary::Entry;

    Value visit(const Syntax& syntax, const std::string& expected = {});
    Value visitName(const Syntax& name, const std::string& expected);
    Value visitMember(const Syntax& member);
    Value visitCall(const Syntax& call, const std::string& expected);
    Value visitSummary(const Syntax& call);
    Value visitAlternatives(const Syntax& a, const Syntax& b, const std::string& expected);
    void enterRows(const Syntax& rows, const Value& source);
    Value visitSource(const Syntax& rows);

    std::optional<Entry> lookUp(const std::string& text) const;
    std::optional<Entry> fieldOf(const Glossary::Table& table, const std::string& text, std::string_view skipped) const;
    const Entry* memberOf(const std::string& enumeration, const std::string& text) const;
    Entry resolved(const Entry& entry) const;
    bool needsHint(const Syntax& syntax) const;
    std::string asWritten(const std::string& text) const;
    Value note(const Syntax& syntax, const Entry& entry, bool isMember = false);

    const Glossary& m_glossary;
    const Namespace& m_names;
    Way m_way;
    Surroundings m_around;
    int m_depth;              // of formulas whose types are being inferred
    std::size_t m_offset = 0; // of the expression in the text
    std::vector<Found> m_found;
};

} // namespace nerve
