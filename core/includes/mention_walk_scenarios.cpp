// The walk over scenarios and tests.
#include "core/base/text.h"
#include "core/includes/mention_walk.h"

namespace nerve {
namespace {

// As in "expect[2]", counted from 1.
template <class Item>
std::string keyOf(const char* key, const std::vector<Item>& list, const Item& item) {
    return key + ("[" + std::to_string(&item - list.data() + 1) + "]");
}

} // namespace

void MentionWalk::walk(Scenario& scenario) {
    const Place place = declare("scenario", scenario.name);
    m_entities = std::make_shared<Glossary::Table>();
    const Value entity{"entity", &m_glossary.truth(), true};
    const auto introduce = [&](const auto& list, const char* part) {
        for (const auto& each : list)
            m_entities->add({"scenario", place.item, part, each.name}, entity);
    };
    introduce(scenario.agents, "agent");
    introduce(scenario.items, "item");
    introduce(scenario.squads, "squad");
    m_entities->add({Referent::builtIn, "director"}, entity);

    const auto cast = [&](auto& actor, const Place& here) {
        name("kind", actor.kind, here.at("kind"));
        name("team", actor.team, here.at("team"));
        values(actor.parameters, "parameter", here.at("parameters"));
        if constexpr (requires { actor.facts; }) {
            values(actor.facts, "attribute", here.at("facts"));
            for (Spread& spread : actor.ranges)
                mention(valueNamed(spread.name, "attribute"), spread.name,
                        here.at(keyOf("ranges", actor.ranges, spread) + ".name"), Use::writes);
        }
    };
    values(scenario.parameters, "parameter", place.at("parameters"));
    expression(scenario.end.when, place.at("end.when"));
    for (Placement& agent : scenario.agents)
        cast(agent, declare(place, "agent", agent.name));
    for (Placement& item : scenario.items)
        cast(item, declare(place, "item", item.name));
    for (Squad& squad : scenario.squads)
        cast(squad, declare(place, "squad", squad.name));
    if (scenario.director)
        cast(*scenario.director, place.in("director", scenario.director->kind));
    for (Trap& trap : scenario.traps)
        declare(place, "trap", trap.name);
    for (Hazard& hazard : scenario.hazards)
        declare(place, "hazard", hazard.name);
    for (int number = 1; TimedEvent & entry : scenario.timeline)
        walk(entry, place.in("timeline entry", std::to_string(number++)));
    for (int number = 1; Input & input : scenario.inputs) {
        const Place here = place.in("input", std::to_string(number++));
        this->entity(input.agent, here.at("agent"));
        this->entity(input.target, here.at("target"));
    }
    for (Measure& metric : scenario.metrics)
        expression(metric.of, place.at("metrics." + metric.name + ".of"),
                   {.locals = m_entities, .sees = Surroundings::Sees::overview});
    for (ScenarioTest& test : scenario.tests)
        walk(test, declare(place, "test", test.name));
    m_entities.reset();
}

void MentionWalk::walk(TimedEvent& entry, const Place& place) {
    entity(entry.agent, place.at("agent"));
    name("team", entry.team, place.at("team"));
    values(entry.facts, "attribute", place.at("facts"));
    values(entry.parameters, "parameter", place.at("parameters"));
    constants(entry.arguments, {"event", entry.event, "parameter"}, place.at("arguments"));
    name("event", entry.event, place.at("event"));
}

// The measures and the variants that share a name in one scenario count as one.
void MentionWalk::walk(ScenarioTest& test, const Place& place) {
    const auto own = [&](const char* part, const std::string& name) {
        return Referent{"scenario", place.item, part, name};
    };
    auto locals = std::make_shared<Glossary::Table>(*m_entities);
    const Surroundings around{.locals = locals, .sees = Surroundings::Sees::overview};
    overrides(test.parameters, place.at("parameters"));
    for (Measure& measure : test.measures) {
        const Referent referent = own("measure", measure.name);
        mention(referent, measure.name, place.at("measures." + referent.partId + ".name"), Use::declares);
        expression(measure.of, place.at("measures." + referent.partId + ".of"), around);
        locals->add(referent);
    }
    for (Expectation& each : test.expect) {
        const std::string key = keyOf("expect", test.expect, each);
        for (const auto& [form, text] : {std::pair("after", &each.after),
                                         {"always", &each.always},
                                         {"never", &each.never},
                                         {"eventually", &each.eventually},
                                         {"at_end", &each.atEnd}})
            expression(*text, place.at(key + "." + form), around);
    }
    for (Variant& variant : test.variants) {
        const Place here = place.at("variants." + variant.name + ".");
        mention(own("variant", variant.name), variant.name, here.at(here.field + "name"), Use::declares);
        walk(variant, here);
    }
    for (Comparison& comparison : test.compare) {
        const Place here = place.at(keyOf("compare", test.compare, comparison));
        mention(own("measure", comparison.measure), comparison.measure, here);
        for (std::string* variant : {&comparison.higher, &comparison.lower})
            mention(own("variant", *variant), *variant, here);
    }
}

void MentionWalk::walk(Variant& variant, const Place& place) {
    overrides(variant.parameters, place.at(place.field + "parameters"));
    members(variant.presets, place.at(place.field + "presets"),
            [&](std::string& assessment, Json&, const Place& here) { name("assessment", assessment, here); });
    const Place here = place.at(place.field + "off");
    for (std::string& node : variant.off) {
        const std::size_t slash = node.rfind('/');
        if (const Referent bare = m_glossary.node(node); slash == std::string::npos || !bare.item.empty()) {
            mention(bare, node, here);
            continue;
        }
        const Referent graph = referentOf("graph", node.substr(0, slash));
        mentionWithin({"graph", graph.item, "node", node.substr(slash + 1)}, node, slash + 1, node.size(), here);
        mentionWithin(graph, node, 0, slash, here);
    }
}

void MentionWalk::walk(BrainTest& test) {
    const Place place = declare("test", test.name);
    m_entities = std::make_shared<Glossary::Table>();
    for (std::string& entity : test.entities) {
        m_entities->add({"test", place.item, "entity", entity}, {"entity"});
        declare(place, "entity", entity);
    }
    name("kind", test.kind, place.at("kind"));
    values(test.parameters, "parameter", place.at("parameters"));
    for (BrainStep& step : test.timeline)
        walk(step, place.at(keyOf("timeline", test.timeline, step) + "."));
    for (BrainExpectation& each : test.expect) {
        const std::string key = keyOf("expect", test.expect, each) + ".";
        constants(each.arguments, {"action", each.starts + each.running + each.aborted + each.neverStarts, "parameter"},
                  place.at(key + "arguments"));
        for (const auto& [form, action] : {std::pair("starts", &each.starts),
                                           {"running", &each.running},
                                           {"aborted", &each.aborted},
                                           {"never_starts", &each.neverStarts}})
            name("action", *action, place.at(key + form));
        for (std::string& action : each.except)
            name("action", action, place.at(key + "except"));
        expression(each.holds, place.at(key + "holds"), {m_entities});
        expression(each.eventually, place.at(key + "eventually"), {m_entities});
    }
    m_entities.reset();
}

void MentionWalk::walk(BrainStep& step, const Place& place) {
    const auto at = [&](const char* key) { return place.at(place.field + key); };
    entity(step.prop, at("prop"));
    entity(step.drop, at("drop"));
    entity(step.notice, at("notice"));
    values(step.facts, "attribute", at("facts"));
    values(step.variables, "variable", at("variables"));
    values(step.parameters, "parameter", at("parameters"));
    name("event", step.what, at("what"));
    name("reason", step.reason, at("reason"));
    constants(step.outputs, {"action", step.action, "output"}, at("outputs"));
    if (const Glossary::Entry* query = m_glossary.queries().field(step.query))
        constant(step.answer, query->value, at("answer"));
    for (const auto& [section, subject] :
         {std::pair("event", &step.event), {"job", &step.job}, {"query", &step.query}, {"action", &step.action}}) {
        if (subject->empty())
            continue;
        constants(step.arguments, {section, *subject, "parameter"}, at("arguments"));
        name(section, *subject, at(section));
    }
}

void MentionWalk::overrides(Json& object, const Place& place) {
    members(object, place, [&](std::string& key, Json& value, const Place& here) {
        const std::size_t dot = key.rfind('.');
        const std::size_t begin = dot == std::string::npos ? 0 : dot + 1;
        const std::string what = key.substr(begin);
        if (begin > 0 && (what == "kind" || what == "team")) {
            asText(value, [&](std::string& text) { name(what.c_str(), text, here); });
        } else if (begin == 0 || (what != "count" && what != "scatter")) {
            const Glossary::Entry* known = m_glossary.agent().field(names().outside(Namespace::value, what));
            std::string spelling = what;
            mention(valueNamed(what, begin == 0 ? "parameter" : "attribute"), spelling, here, Use::writes);
            key.replace(begin, what.size(), spelling);
            constant(value, known ? known->value : Value(), here);
        }
        if (const Glossary::Entry* who = begin > 0 && m_entities ? m_entities->field(key.substr(0, dot)) : nullptr)
            mentionWithin(who->referent, key, 0, dot, here);
    });
}

// What is spawned goes by its kind and a number, as in "helper #1".
void MentionWalk::entity(std::string& text, const Place& place) {
    if (!m_entities || text == "none" || text == "self")
        return;
    const Glossary::Entry* known = m_entities->field(text);
    if (const std::size_t number = text.rfind(" #"); !known && number != std::string::npos)
        mentionWithin(referentOf("kind", text.substr(0, number)), text, 0, number, place);
    else
        mention(known ? known->referent : Referent{Referent::unknown, text}, text, place);
}

} // namespace nerve
