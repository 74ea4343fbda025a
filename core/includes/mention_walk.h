// Visits every name that a file's records declare or mention, and replaces those that the visitor gives anew.
// Namespaces, renaming and finding usages all go by this one walk.
#pragma once

#include "core/includes/expression_walk.h"
#include "core/nodes/descriptor.h"

namespace nerve {

class MentionWalk {
public:
    MentionWalk(const Glossary& glossary, MentionVisitor visitor, std::size_t file = 0, Way way = Way::outward)
        : m_glossary(glossary), m_visitor(std::move(visitor)), m_file(file), m_way(way) {}

    // A named consideration is read as if it stood at the first of its uses that this walk has met.
    void walk(Project& file, std::size_t index);

    void walk(Enumeration& enumeration);
    void walk(Attribute& attribute);
    void walk(Action& action);
    void walk(Query& query);
    void walk(EventType& event);
    void walk(JobType& job);
    void walk(Field& mark);
    void walk(Team& team);
    void walk(Parameter& parameter);
    void walk(Variable& variable);
    void walk(TeamValue& value);
    void walk(Assessment& assessment);
    void walk(Node& consideration);
    void walk(GraphSlot& slot);
    void walk(Graph& graph);
    void walk(Brain& brain);
    void walk(Kind& kind);
    void walk(Scenario& scenario);
    void walk(BrainTest& test);
    void walk(GraphLayout& layout);

private:
    using Value = Glossary::Value;

    // What a node brings into scope for its later settings and the nodes below it.
    struct Site {
        Surroundings around;
        std::string switchType;
    };

    // In mention_walk_nodes.cpp.
    void settings(Node& node, const Place& place, Site& site);
    void setting(const Setting& described, Json& value, const Place& place, Site& site, Referent& callee);
    void bindings(SettingKind kind, Json& object, const Place& place, const Surroundings& around, Referent owner);

    // In mention_walk_scenarios.cpp.
    void walk(TimedEvent& entry, const Place& place);
    void walk(ScenarioTest& test, const Place& place);
    void walk(Variant& variant, const Place& place);
    void walk(BrainStep& step, const Place& place);
    // The parameters of a test or a variant, where AGENT.NAME is a key too.
    void overrides(Json& object, const Place& place);
    void entity(std::string& text, const Place& place);

    const Namespace& names() const { return m_glossary.namespaceOf(m_file); }
    Referent referentOf(const char* section, const std::string& text) const;
    Referent valueNamed(const std::string& text, const char* sectionIfUnknown) const;

    void mention(const Referent& referent, std::string& text, const Place& place, Use use = Use::reads);
    // Of the part of the text from `begin`, up to `end`.
    void mentionWithin(const Referent& referent, std::string& text, std::size_t begin, std::size_t end,
                       const Place& place);
    Referent name(const char* section, std::string& text, const Place& place, Use use = Use::reads);
    // Each gives the place of what it declares.
    Place declare(const char* section, std::string& text);
    Place declare(const Place& owner, const char* part, std::string& text);
    template <class List>
    void declareAll(List& list, const Place& owner, const char* part);
    void type(std::string& text, const Place& place);

    // `each` gets a member's key, which it may change, its value and its place.
    static void members(Json& object, const Place& place,
                        const std::function<void(std::string&, Json&, const Place&)>& each);
    static void asText(Json& value, const std::function<void(std::string&)>& change);
    void constant(Json& json, const Value& expected, const Place& place);
    void constants(Json& object, Referent owner, const Place& place);
    // Facts, parameters or variables.
    void values(Json& object, const char* sectionIfUnknown, const Place& place);

    ExpressionWalk reader(const Surroundings& around) const { return {m_glossary, m_file, m_way, around}; }
    void report(ExpressionWalk& reader, std::string& text, const Place& place);
    Value expression(std::string& text, const Place& place, const Surroundings& around = {},
                     const std::string& expected = {});

    const Glossary& m_glossary;
    MentionVisitor m_visitor;
    std::size_t m_file;
    Way m_way;
    std::map<std::string, Surroundings> m_firstUses; // of named considerations
    std::shared_ptr<Glossary::Table> m_entities;     // of the scenario or test that is being walked
};

// Fields, parameters, ports or variables.
template <class List>
void MentionWalk::declareAll(List& list, const Place& owner, const char* part) {
    for (auto& each : list) {
        const Place place = declare(owner, part, each.name);
        constant(each.initial, Glossary::valueOf(each.type), place.at("default"));
        type(each.type, place);
    }
}

} // namespace nerve
