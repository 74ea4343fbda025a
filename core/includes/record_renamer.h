// Gives a file's own names their namespace wherever its records declare or mention them, or takes it away.
#pragma once

#include "core/includes/expression_renamer.h"
#include "core/includes/origins.h"
#include "core/nodes/descriptor.h"

namespace nerve {

class RecordRenamer {
public:
    RecordRenamer(const Glossary& glossary, std::size_t file, Way way)
        : m_glossary(glossary), m_names(glossary.namespaceOf(file)), m_way(way), m_expressions(glossary, m_names, way) {
    }

    template <class Record>
    Record renamed(Record record) {
        if constexpr (requires { this->rename(record); })
            if (!m_names.prefix().empty())
                rename(record);
        return record;
    }

    // The expressions that were changed so far.
    std::vector<Prefixed>& changed() { return m_changed; }

private:
    // Those that have no overload mention nothing that a namespace covers.
    void rename(Action& action);
    void rename(Query& query);
    void rename(Parameter& parameter) const { name(Namespace::value, parameter.name); }
    void rename(Variable& variable) const { name(Namespace::value, variable.name); }
    void rename(TeamValue& value);
    void rename(Assessment& assessment);
    void rename(Node& consideration);
    void rename(GraphSlot& slot) const;
    void rename(Graph& graph);
    void rename(Brain& brain);
    void rename(Kind& kind) const;
    void rename(GraphLayout& layout) const { name(Namespace::graph, layout.graph); }

    void settings(Node& node, const Place& place, Surroundings around, const NameSet& switchTypes);
    void setting(const Setting& described, Json& value, const Place& place, const Surroundings& around,
                 const NameSet& switchTypes);
    void name(Namespace::Sort sort, std::string& text) const;
    void name(Namespace::Sort sort, Json& text) const;
    void keys(Namespace::Sort sort, Json& object) const;
    void expression(std::string& text, const Place& place, const Surroundings& around = {},
                    const NameSet& expected = {});
    void expression(Json& text, const Place& place, const Surroundings& around, const NameSet& expected);
    void note(const Place& place, std::vector<int> columns);

    const Glossary& m_glossary;
    const Namespace& m_names;
    Way m_way;
    ExpressionRenamer m_expressions;
    std::vector<Prefixed> m_changed;
};

} // namespace nerve
