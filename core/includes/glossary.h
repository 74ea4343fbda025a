// What all of a project's files declare that can hide a name in an expression: the fields of rows, and the members of
// enumerations. It is made from drafts, so it cannot rely on the compiler.
#pragma once

#include "core/expr/syntax.h"
#include "core/includes/namespace.h"
#include "core/includes/source_files.h"

#include <map>

namespace nerve {

class Glossary {
public:
    struct Table {
        NameSet fields; // of the rows that it is over
        NameSet columns;
        NameSet summaries;
    };

    explicit Glossary(const std::vector<SourceFile>& files);

    const Namespace& namespaceOf(std::size_t file) const { return m_namespaces[file]; }

    // A table, an assessment or a query of places, by its name outside any namespace. Null for any other name.
    const Table* table(const std::string& name) const;
    const Table& props() const { return m_tables.at("props"); }
    // Whether an event or an enumeration of that name has the member.
    bool isPartOf(const std::string& owner, const std::string& member) const;

    // The enumerations that something of that name is declared to hold, wherever it is declared.
    NameSet typesOf(const std::string& name) const;
    NameSet typesOfArgument(const std::string& query, std::size_t index) const;
    bool isMember(const NameSet& types, const std::string& name) const;

private:
    void addVocabulary(const Project& file);
    void addLogic(const Project& file, const Namespace& names);
    void addBases();
    void addType(const std::string& name, const std::string& type);
    NameSet addFields(const std::vector<Field>& fields);

    std::vector<Namespace> m_namespaces;
    std::map<std::string, Table> m_tables;
    std::map<std::string, std::string> m_bases; // what each assessment is over
    std::map<std::string, NameSet> m_enumerations;
    std::map<std::string, NameSet> m_events;
    std::map<std::string, NameSet> m_types;
    std::map<std::string, std::vector<Field>> m_queries;
};

// The name of the table in `h in hostiles where …`, `target.weapons` or `ring(position, 4)`.
const std::string& tableName(const expr::Syntax& rows);

} // namespace nerve
