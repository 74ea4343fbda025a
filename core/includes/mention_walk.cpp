// The walk over a project's declarations, and the steps that all of its parts are made of.
#include "core/includes/mention_walk.h"

#include "core/base/text.h"
#include "core/includes/lists.h"

#include <algorithm>

namespace nerve {
namespace {

Surroundings withLocals(const std::vector<Field>& fields, const Place& owner) {
    auto locals = std::make_shared<Glossary::Table>();
    locals->addAll(fields, {owner.section, owner.item, "parameter"});
    return {std::move(locals)};
}

std::string quoted(const std::string& name, char preferred) {
    const char mark = name.find(preferred) == std::string::npos ? preferred : preferred == '"' ? '\'' : '"';
    return mark + name + mark;
}

} // namespace

void MentionWalk::walk(Project& file, std::size_t index) {
    m_file = index;
    for (const bool areConsiderations : {false, true})
        forEachList([&](std::string_view section, Joining, auto reach) {
            if ((section == "consideration") == areConsiderations)
                for (auto& record : reach(file))
                    walk(record);
        });
}

void MentionWalk::walk(Enumeration& enumeration) {
    const Place place = declare("enumeration", enumeration.name);
    for (std::string& member : enumeration.members)
        declare(place, "member", member);
}

void MentionWalk::walk(Attribute& attribute) {
    const Place place = declare("attribute", attribute.name);
    constant(attribute.initial, Glossary::valueOf(attribute.type), place.at("default"));
    type(attribute.type, place);
    declareAll(attribute.fields, place, "field");
}

void MentionWalk::walk(Action& action) {
    const Place place = declare("action", action.name);
    const Surroundings around = withLocals(action.parameters, place);
    declareAll(action.parameters, place, "parameter");
    declareAll(action.outputs, place, "output");
    for (std::string& reason : action.reasons)
        name("reason", reason, place.at("reasons"), Use::declares);
    for (std::string& channel : action.channels)
        name("channel", channel, place.at("channels"), Use::declares);
    if (!action.standIn)
        return;
    StandIn& standIn = *action.standIn;
    expression(standIn.duration, place.at("stand_in.duration"), around);
    expression(standIn.succeeds, place.at("stand_in.succeeds"), around);
    expression(standIn.windDown, place.at("stand_in.wind_down"));
    expression(standIn.reason, place.at("stand_in.reason"), around, "Reason");
    ExpressionWalk effects = reader(around);
    effects.assignments(standIn.effects);
    report(effects, standIn.effects, place.at("stand_in.effects"));
}

void MentionWalk::walk(Query& query) {
    const Place place = declare("query", query.name);
    const Surroundings around = withLocals(query.parameters, place);
    const Value answer = Glossary::valueOf(query.type);
    if (query.standIn.isText())
        asText(query.standIn, [&](std::string& text) { expression(text, place.at("stand_in"), around, answer.type); });
    else
        constant(query.standIn, answer, place.at("stand_in"));
    type(query.type, place);
    declareAll(query.parameters, place, "parameter");
    declareAll(query.fields, place, "field");
}

void MentionWalk::walk(EventType& event) {
    declareAll(event.parameters, declare("event", event.name), "parameter");
}

void MentionWalk::walk(JobType& job) {
    declareAll(job.parameters, declare("job", job.name), "parameter");
}

void MentionWalk::walk(Field& mark) {
    const Place place = declare("mark", mark.name);
    constant(mark.initial, Glossary::valueOf(mark.type), place.at("default"));
    type(mark.type, place);
}

void MentionWalk::walk(Team& team) {
    const Place place = declare("team", team.name);
    for (std::string& enemy : team.enemies)
        name("team", enemy, place.at("enemies"));
    for (std::string& ally : team.allies)
        name("team", ally, place.at("allies"));
}

void MentionWalk::walk(Parameter& parameter) {
    const Place place = declare("parameter", parameter.name);
    // One that overrides a preset's has the type of that.
    const Glossary::Entry* known = m_glossary.agent().field(place.item);
    constant(parameter.value, known ? known->value : Glossary::valueOf(parameter.type), place.at("value"));
    type(parameter.type, place);
}

void MentionWalk::walk(Variable& variable) {
    const Place place = declare("variable", variable.name);
    constant(variable.initial, Glossary::valueOf(variable.type), place.at("default"));
    type(variable.type, place);
}

void MentionWalk::walk(TeamValue& value) {
    expression(value.of, declare("team value", value.name).at("of"));
}

void MentionWalk::walk(Assessment& assessment) {
    const Place place = declare("assessment", assessment.name);
    const Glossary::Table* table = m_glossary.table({"assessment", place.item});
    expression(assessment.over, place.at("over"));
    expression(assessment.places, place.at("places"), {.assessment = table});
    const auto formulas = [&](std::string_view part, std::vector<Formula>& list) {
        for (Formula& formula : list) {
            const Surroundings around = Surroundings::ofFormula(table, formula.name, part == "summary");
            expression(formula.value, declare(place, part.data(), formula.name).at("value"), around);
        }
    };
    formulas("input", assessment.inputs);
    formulas("filter", assessment.filters);
    formulas("column", assessment.columns);
    formulas("summary", assessment.summaries);
}

void MentionWalk::walk(GraphSlot& slot) {
    const Place place = declare("slot", slot.name);
    name("graph", slot.initial, place.at("default"));
    for (std::string& graph : slot.graphs)
        name("graph", graph, place.at("graphs"));
}

void MentionWalk::walk(Brain& brain) {
    const Place place = declare("brain", brain.name);
    for (std::string& assessment : brain.assessments)
        name("assessment", assessment, place.at("assessments"));
    for (std::string& graph : brain.graphs)
        name("graph", graph, place.at("graphs"));
    expression(brain.queryBudget, place.at("query_budget"));
    for (Insight& insight : brain.insights) {
        // Without a value it reads its own name, so the value is spelt out when only one of the two changes.
        const Insight before = insight;
        const bool isImplied = trim(insight.value).empty();
        std::string value = isImplied ? insight.name : insight.value;
        const Place here = declare(place, "insight", insight.name);
        expression(value, here.at("value"), {}, Glossary::valueOf(insight.type).type);
        type(insight.type, here);
        if (value != insight.name || before.value == before.name)
            insight.value = value;
        else if (!isImplied)
            insight.value.clear();
    }
    Senses& senses = brain.senses;
    for (int number = 1; Cone & cone : senses.cones) {
        const Place here = place.in("cone", std::to_string(number++));
        expression(cone.range, here.at("range"));
        expression(cone.halfAngle, here.at("half_angle"));
        expression(cone.dwell, here.at("dwell"));
    }
    expression(senses.hearing, place.at("hearing"));
    expression(senses.forgetOrphaned, place.at("forget_orphaned"));
    expression(senses.forgetAssumed, place.at("forget_assumed"));
    const Surroundings besideProp{nullptr, {{{}, &m_glossary.props()}}};
    expression(senses.acknowledge, place.at("acknowledge"), besideProp);
    expression(senses.forget, place.at("forget"), besideProp);
}

void MentionWalk::walk(Kind& kind) {
    const Place place = declare("kind", kind.name);
    name("kind", kind.extends, place.at("extends"));
    name("brain", kind.brain, place.at("brain"));
    values(kind.facts, "attribute", place.at("facts"));
    values(kind.parameters, "parameter", place.at("parameters"));
    members(kind.boundGraphs, place.at("slots"), [&](std::string& slot, Json& graph, const Place& here) {
        name("slot", slot, here);
        asText(graph, [&](std::string& text) { name("graph", text, here); });
    });
}

Referent MentionWalk::referentOf(const char* section, const std::string& text) const {
    const std::optional<Namespace::Sort> sort = Namespace::sortOf(section);
    return {section, sort ? names().outside(*sort, text) : text};
}

Referent MentionWalk::valueNamed(const std::string& text, const char* sectionIfUnknown) const {
    const Glossary::Entry* found = m_glossary.agent().field(names().outside(Namespace::value, text));
    return found ? found->referent : Referent{sectionIfUnknown, text};
}

void MentionWalk::mention(const Referent& referent, std::string& text, const Place& place, Use use) {
    if (text.empty() && use != Use::declares)
        return;
    if (std::optional<std::string> spelling = m_visitor({referent, place, use, text, text}))
        text = std::move(*spelling);
}

void MentionWalk::mentionWithin(const Referent& referent, std::string& text, std::size_t begin, std::size_t end,
                                const Place& place) {
    const std::string_view part = std::string_view(text).substr(begin, end - begin);
    if (const std::optional<std::string> spelling = m_visitor({referent, place, Use::reads, text, part}))
        text.replace(begin, part.size(), *spelling);
}

Referent MentionWalk::name(const char* section, std::string& text, const Place& place, Use use) {
    Referent referent = referentOf(section, text);
    mention(referent, text, place, use);
    return referent;
}

Place MentionWalk::declare(const char* section, std::string& text) {
    Referent referent = referentOf(section, text);
    // These stay in a file that has a namespace, and must not be taken for the main file's.
    if (referent.section == "scenario" || referent.section == "test")
        referent.item.insert(0, names().prefix());
    mention(referent, text, referent.place(), Use::declares);
    return referent.place();
}

Place MentionWalk::declare(const Place& owner, const char* part, std::string& text) {
    Place place = owner.in(part, text);
    mention({place.section, place.item, part, text}, text, place, Use::declares);
    return place;
}

void MentionWalk::type(std::string& text, const Place& place) {
    const std::string element = Glossary::valueOf(text).type;
    constexpr std::string_view plain[] = {"", "bool", "number", "vector", "entity", "table", "places"};
    if (std::find(std::begin(plain), std::end(plain), element) == std::end(plain))
        mentionWithin({"enumeration", element}, text, text.size() - element.size(), text.size(), place.at("type"));
}

// If two keys become one, the later value wins.
void MentionWalk::members(Json& object, const Place& place,
                          const std::function<void(std::string&, Json&, const Place&)>& each) {
    std::vector<std::string> keys = object.keys();
    for (std::size_t i = 0; i < keys.size(); ++i)
        each(keys[i], object.items()[i], place.at(place.field + "." + keys[i]));
    if (keys == object.keys())
        return;
    Json result = Json::object();
    NameSet taken;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        if (taken.insert(keys[i]).second)
            result.append(keys[i], std::move(object.items()[i]));
        else
            result.set(keys[i], std::move(object.items()[i]));
    }
    object = std::move(result);
}

// A number stays one unless it is changed.
void MentionWalk::asText(Json& value, const std::function<void(std::string&)>& change) {
    const std::string before = settingText(value);
    std::string after = before;
    change(after);
    if (after != before)
        value = std::move(after);
}

void MentionWalk::constant(Json& json, const Value& expected, const Place& place) {
    if (json.isArray()) {
        for (int number = 1; Json & item : json.items())
            constant(item, expected,
                     item.isObject() ? place.at(place.field + "[" + std::to_string(number++) + "]") : place);
    } else if (json.isObject() && expected.table) {
        members(json, place, [&](std::string& key, Json& value, const Place& here) {
            const Glossary::Entry* field = expected.table->field(key);
            mention(field ? field->referent : Referent{Referent::unknown, key}, key, here, Use::writes);
            constant(value, field ? field->value : Value(), here);
        });
    } else if (json.isText()) {
        asText(json, [&](std::string& text) {
            const Glossary::Table* enumeration = m_glossary.enumeration(expected.type);
            if (const Glossary::Entry* member = enumeration ? enumeration->field(text) : nullptr)
                mention(member->referent, text, place);
            else if (expected.type == "entity")
                entity(text, place);
            else
                expression(text, place, {.sees = Surroundings::Sees::constants}, expected.type);
        });
    }
}

void MentionWalk::constants(Json& object, Referent owner, const Place& place) {
    const Glossary::Table* parts = m_glossary.table(owner);
    members(object, place, [&](std::string& key, Json& value, const Place& here) {
        const Glossary::Entry* part = parts ? parts->field(key) : nullptr;
        owner.partId = key;
        mention(owner, key, here);
        constant(value, part ? part->value : Value(), here);
    });
}

void MentionWalk::values(Json& object, const char* sectionIfUnknown, const Place& place) {
    members(object, place, [&](std::string& key, Json& value, const Place& here) {
        const Glossary::Entry* known = m_glossary.agent().field(names().outside(Namespace::value, key));
        mention(valueNamed(key, sectionIfUnknown), key, here, Use::writes);
        constant(value, known ? known->value : Value(), here);
    });
}

void MentionWalk::report(ExpressionWalk& reader, std::string& text, const Place& place) {
    const std::string_view whole = text;
    std::string result;
    std::size_t copied = 0;
    std::size_t counted = 0;
    int column = 1;
    for (const ExpressionWalk::Found& found : reader.takeFound()) {
        column += countCharacters(whole.substr(counted, found.begin - counted));
        counted = found.begin;
        const char first = text[found.begin];
        const bool isQuoted = first == '\'' || first == '"';
        const std::string_view spelling =
            isQuoted ? whole.substr(found.begin + 1, found.length - 2) : whole.substr(found.begin, found.length);
        const std::optional<std::string> name =
            m_visitor({found.referent, place, found.use, whole, spelling, column + (isQuoted ? 1 : 0)});
        if (!name)
            continue;
        const bool needsQuotes = isQuoted || (found.isMember && !expr::isIdentifier(*name));
        result.append(text, copied, found.begin - copied);
        result.append(needsQuotes ? quoted(*name, isQuoted ? first : '\'') : *name);
        copied = found.begin + found.length;
    }
    if (copied > 0)
        text = result.append(text, copied);
}

Glossary::Value MentionWalk::expression(std::string& text, const Place& place, const Surroundings& around,
                                        const std::string& expected) {
    if (text.empty())
        return {};
    ExpressionWalk names = reader(around);
    Value value = names.expression(text, expected);
    report(names, text, place);
    return value;
}

} // namespace nerve
