// Gives a file's own names in an expression their namespace, or takes it away, and leaves the rest of the text alone.
// It looks names up in the order of the compiler, so one that a member, a row's field or a local hides stays as it is.
#pragma once

#include "core/includes/glossary.h"

namespace nerve {

// What is in scope where an expression stands.
struct Surroundings {
    struct Row {
        std::string name;                       // if it has one, its fields hide nothing
        const Glossary::Table* table = nullptr; // null if unknown
        std::string formula;                    // the column that is being computed, which cannot see itself
    };

    const NameSet* locals = nullptr;
    std::vector<Row> rows;
    const Glossary::Table* assessment = nullptr;
    std::optional<std::string> summary; // of that assessment, which is being computed
};

class ExpressionRenamer {
public:
    ExpressionRenamer(const Glossary& glossary, const Namespace& names, Way way)
        : m_glossary(glossary), m_names(names), m_way(way) {}

    // Each gives the columns at which the changed names now start. What does not parse stays as it is. `expected` has
    // the enumerations of which the value may be.
    std::vector<int> expression(std::string& text, Surroundings around, const NameSet& expected = {});
    std::vector<int> assignments(std::string& text, const Surroundings& around);

    // The row that a text such as `w in weapons where …` stands for.
    Surroundings::Row rowOf(const std::string& rows) const;
    NameSet typesOf(const std::string& text) const;

private:
    struct Edit {
        std::size_t begin;
        std::size_t length;
        std::string name;
    };

    void scan(std::string_view text, std::size_t begin, std::size_t end, const NameSet& expected);
    std::vector<int> applyEdits(std::string& text);
    void visit(const expr::Syntax& syntax, const NameSet& expected);
    void visitMember(const expr::Syntax& syntax);
    void visitCall(const expr::Syntax& call, const NameSet& expected);
    void visitBinary(const expr::Syntax& syntax, const NameSet& expected);
    void enterRows(const expr::Syntax& rows);
    void rename(const expr::Syntax& syntax, Namespace::Sort sort);
    std::string asWritten(const expr::Syntax& syntax) const;
    bool isHidden(const std::string& name) const;
    const Glossary::Table* tableOf(const expr::Syntax& syntax) const;
    NameSet typesOf(const expr::Syntax& syntax) const;

    const Glossary& m_glossary;
    const Namespace& m_names;
    Way m_way;
    Surroundings m_around;
    std::size_t m_offset = 0; // of the expression in the text
    std::vector<Edit> m_edits;
};

} // namespace nerve
