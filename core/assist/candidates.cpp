// Gathers names in the order in which the compiler looks them up, and keeps those that it can give a type.
#include "core/assist/candidates.h"

#include "core/base/text.h"
#include "core/exchange/built_in_help.h"

namespace nerve::assist {
namespace {

using expr::Syntax;
using expr::Type;
using Source = Candidate::Source;

class Gatherer {
public:
    Gatherer(const Site& site, const Surroundings& view, const Caret& caret,
             const std::function<bool(std::string_view)>& matches)
        : m_site(site), m_view(view), m_scope(view.scope), m_caret(caret), m_matches(matches) {
        if (caret.wants == Caret::Wants::member)
            m_trial = {.form = Syntax::Form::member, .operands = {caret.owner}};
    }

    std::vector<Candidate> run() {
        switch (m_caret.wants) {
        case Caret::Wants::nothing:
            break;
        case Caret::Wants::value:
            addValues();
            break;
        case Caret::Wants::member:
            addMembers();
            break;
        case Caret::Wants::operation:
            addOperations();
            break;
        case Caret::Wants::target:
            for (const std::string& name : m_view.writable)
                attempt(name, m_view.locals && m_view.locals->contains(name) ? Source::local : Source::own);
            break;
        }
        return std::move(m_found);
    }

private:
    void add(std::string_view name, Source source, Type type = {}, const std::string& owner = {}) {
        if (m_matches(name) && m_taken.emplace(name, source == Source::call).second)
            m_found.push_back({std::string(name), source, type, owner});
    }

    // As a bare name, or behind the caret's dot.
    void attempt(const std::string& name, Source source, const std::string& owner = {}) {
        const bool isSpellable = expr::isIdentifier(name) || name == "self" || name == "rows" || source == Source::word;
        if (!isSpellable || !m_matches(name))
            return;
        m_trial.text = name;
        const Type type = typeOf(m_trial, m_scope, m_caret);
        const bool isHollow = type.kind == Type::table && m_scope.tables[type.id].stride == 0 &&
                              m_scope.tables[type.id].summaries.empty();
        if (type.kind != Type::invalid && !isHollow)
            add(name, source, type, owner);
    }

    void attemptAll(const expr::Symbols& symbols, Source source, const std::string& owner = {}) {
        for (const auto& entry : symbols)
            attempt(entry.first, source, owner);
    }

    void addFields(std::uint32_t table, std::string_view except = {}) {
        const expr::TableType& view = m_scope.tables[table];
        const expr::TableType& base = m_scope.tables[view.base];
        for (const auto& entry : view.fields)
            if (entry.first != except)
                attempt(entry.first, Source::field, view.name);
        attemptAll(base.fields, Source::field, base.name);
        for (const auto& entry : base.assessments)
            attempt(entry.first, Source::field, base.name);
    }

    void addValues() {
        const bool isOneCall = m_site.grammar == Grammar::question || m_site.grammar == Grammar::places;
        if (isOneCall && m_caret.isFirst)
            return addCalls();
        if (const Type expected = m_caret.expected; isEnumerated(expected))
            for (const std::string& member : m_scope.enumerations[expected.id].members)
                add(member, Source::member, expected, m_scope.enumerations[expected.id].name);
        if (m_caret.isQuoted)
            return;
        if (m_site.grammar == Grammar::constant && m_view.wanted.kind != Type::number &&
            m_view.wanted.kind != Type::vector && m_view.wanted.kind != Type::tags)
            return addPlainConstants();
        const expr::Context& context = m_caret.context;
        for (const char* word : {"true", "false", "previous", "it", "rows"})
            attempt(word, Source::word);
        add("none", Source::word);
        add("not", Source::word);
        std::vector<expr::RowBinding> rows = context.rows;
        rows.insert(rows.end(), m_caret.openRows.begin(), m_caret.openRows.end());
        for (auto row = rows.rbegin(); row != rows.rend(); ++row) {
            if (row->name.empty())
                addFields(row->table, row->at == expr::currentRow ? std::string_view(context.formula) : "");
            else
                attempt(row->name, Source::row, m_scope.tables[row->table].name);
        }
        if (const expr::TableType* own = context.assessment ? &m_scope.tables[*context.assessment] : nullptr;
            own && context.rows.empty())
            for (const auto& entry : own->summaries)
                if (entry.first != context.formula)
                    attempt(entry.first, Source::summary, own->name);
        if (context.locals)
            attemptAll(*context.locals, Source::local);
        attemptAll(m_scope.names, Source::own);
        for (const expr::EnumerationType& enumeration : m_scope.enumerations)
            if (expr::isIdentifier(enumeration.name) && !enumeration.members.empty())
                add(enumeration.name, Source::enumeration);
        addCalls();
    }

    void addPlainConstants() {
        attemptAll(m_scope.names, Source::own);
        if (m_view.wanted.kind == Type::boolean)
            for (const char* word : {"true", "false"})
                attempt(word, Source::word);
        add("none", Source::word);
    }

    void addCalls() {
        const bool needsPlaces = m_caret.isFirst && m_site.grammar == Grammar::places;
        for (const expr::Signature& query : m_scope.queries)
            if (query.givesPlaces == needsPlaces && (!query.isSlow || (m_caret.isFirst && m_site.mayWait)))
                add(query.name, Source::call, query.result);
        if (m_caret.isFirst && m_site.grammar == Grammar::question)
            return;
        for (const BuiltInFunction& function : builtInFunctions())
            if ((function.result == "places") == needsPlaces && !findNamed(m_scope.queries, function.name) &&
                (m_site.grammar != Grammar::constant || !function.parameters.empty()) &&
                (function.name != "claimed" || m_scope.claimEnumeration) &&
                (function.name != "random" || m_caret.context.mayDraw) &&
                (function.name != "tags" || m_caret.expected.kind == Type::tags))
                add(function.name, Source::call);
    }

    void addNodes(const std::set<std::string>& graphs) {
        for (const Graph& graph : m_site.project.graphs) {
            if (!graphs.contains(graph.name))
                continue;
            const std::size_t first = m_found.size();
            for (const Node& node : graph.nodes)
                attempt(node.id, Source::field, "running");
            for (std::size_t i = first; i < m_found.size(); ++i)
                m_found[i].graph = graph.name;
        }
    }

    void addMembers() {
        const Syntax& owner = m_caret.owner;
        if (owner.is(Syntax::Form::member, "running") && owner.operands[0].form == Syntax::Form::name)
            if (const auto agent = m_site.graphsOfAgents.find(owner.operands[0].text);
                agent != m_site.graphsOfAgents.end())
                return addNodes(agent->second);
        if (owner.is(Syntax::Form::name, "self"))
            return attemptAll(m_scope.names, Source::own);
        if (owner.form == Syntax::Form::name) {
            if (const expr::EnumerationType* enumeration = findNamed(m_scope.enumerations, owner.text))
                for (const std::string& member : enumeration->members)
                    attempt(member, Source::member, enumeration->name);
            const std::string prefix = owner.text + '.';
            for (auto each = m_scope.names.lower_bound(prefix);
                 each != m_scope.names.end() && each->first.starts_with(prefix); ++each)
                attempt(each->first.substr(prefix.size()), Source::argument, owner.text);
        }
        const Type type = typeOf(owner, m_scope, m_caret);
        if (type.kind == Type::vector)
            for (const char* part : {"x", "y", "z"})
                attempt(part, Source::field, "vector");
        if (type.kind == Type::entity || type.kind == Type::row)
            addFields(type.kind == Type::row ? type.id : expr::propsTable);
        if (type.kind == Type::table || type.kind == Type::row)
            attemptAll(m_scope.tables[type.id].summaries, Source::summary, m_scope.tables[type.id].name);
    }

    void addOperations() {
        if (m_caret.mayFilter)
            add("where", Source::word);
        if (m_caret.mayNameRow)
            add("in", Source::word);
        if (m_caret.left.kind == Type::tags)
            add("has", Source::word);
        if (m_caret.left.kind != Type::table)
            for (const char* word : {"and", "or"})
                add(word, Source::word);
    }

    const Site& m_site;
    const Surroundings& m_view;
    const expr::Scope& m_scope;
    const Caret& m_caret;
    const std::function<bool(std::string_view)>& m_matches;
    Syntax m_trial{.form = Syntax::Form::name};
    std::set<std::pair<std::string, bool>> m_taken;
    std::vector<Candidate> m_found;
};

} // namespace

std::vector<Candidate> candidatesAt(const Site& site, const Surroundings& view, const Caret& caret,
                                    const std::function<bool(std::string_view)>& matches) {
    return Gatherer(site, view, caret, matches).run();
}

} // namespace nerve::assist
