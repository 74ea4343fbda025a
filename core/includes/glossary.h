// What all of a project's files and their presets declare, for looking names up. It is made from drafts, so it cannot
// rely on the compiler.
#pragma once

#include "core/includes/mention.h"
#include "core/includes/namespace.h"
#include "core/includes/source_files.h"

#include <map>

namespace nerve {

class Glossary {
public:
    struct Table;

    // As much of a type as it takes to look up what follows.
    struct Value {
        std::string type; // as declared, but a set goes by its enumeration; empty if unknown
        const Table* table = nullptr;
        bool isRow = false;
    };

    struct Entry {
        Referent referent;
        Value value;
        std::string formula;                   // from which the value follows, if it is not declared
        mutable std::optional<Value> inferred; // from the formula, once that was needed
        bool isWritten = false;                // a port that gives a value back
    };

    using Entries = std::map<std::string, Entry, std::less<>>;

    // Any names that belong together: a row's fields, an action's parameters, an enumeration's members.
    struct Table {
        Entries fields;                 // of an assessment, its inputs, filters and columns
        std::vector<std::string> types; // of the fields, in their order
        const Table* base = nullptr;    // whose fields it has too
        // These are an assessment's.
        Entries summaries;
        std::string rowName;
        std::size_t file = 0;
        bool isOfPlaces = false;

        void add(Referent referent, Value value);
        void add(Referent referent) { add(std::move(referent), Value()); }
        // `skipped` is passed over among its own fields, though not among its base's.
        const Entry* field(std::string_view name, std::string_view skipped = {}) const;
        const Table& root() const;

        // `owner` has the part that the list's entries are.
        template <class List>
        void addAll(const List& list, Referent owner) {
            for (const auto& each : list) {
                owner.name() = each.name;
                add(owner, valueOf(each.type));
            }
        }
    };

    explicit Glossary(const std::vector<SourceFile>& files);
    // Its tables point at each other.
    Glossary(const Glossary&) = delete;
    Glossary& operator=(const Glossary&) = delete;

    static Value valueOf(const std::string& declaredType);

    const Namespace& namespaceOf(std::size_t file) const { return m_namespaces[file]; }

    // What any expression of an agent can name.
    const Table& agent() const { return *table({Referent::builtIn, "agent"}); }
    const Table& props() const { return *table({Referent::builtIn, "props"}); }
    const Table& queries() const { return *table({Referent::builtIn, "queries"}); }
    // What a scenario's test can read of an entity, and its own tables.
    const Table& truth() const { return *table({Referent::builtIn, "truth"}); }
    const Table& overview() const { return *table({Referent::builtIn, "overview"}); }
    // An assessment, or the parts of one sort, as in {"action", "attack", "parameter"}. Null if there is none.
    const Table* table(const Referent& owner) const;
    const Table* enumeration(const std::string& name) const { return table({"enumeration", name, "member"}); }
    // Null unless exactly one enumeration has such a member.
    const Entry* onlyMember(std::string_view name) const;
    // The node of that id. It has no graph if none or several have one.
    Referent node(const std::string& id) const;

private:
    Table& builtIn(const char* name) { return m_tables[{Referent::builtIn, name}]; }
    template <class List>
    Table& addParts(const List& list, const Referent& owner);
    void addMember(const std::string& enumeration, Referent member);
    void addBuiltIns();
    void addVocabulary(const Project& file);
    void addLogic(const Project& file, const Namespace& names);
    void addTuning(const std::vector<SourceFile>& files);
    void addAssessment(const Assessment& assessment, std::size_t file);
    void addOverview();

    std::vector<Namespace> m_namespaces;
    std::map<Referent, Table> m_tables;
    std::map<std::string, const Entry*, std::less<>> m_onlyMembers;
};

// A project that includes nothing, or whose includes are joined.
std::vector<SourceFile> asOnlyFile(Project project);

} // namespace nerve
