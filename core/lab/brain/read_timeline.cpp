// Checks the steps of a brain test, and resolves them.
#include "core/lab/brain/reading.h"

#include <fmt/format.h>

#include <numeric>

namespace nerve::lab::brain {
namespace {

using Change = decltype(Step::change);

// Steps must come to it in the order of time, as a prop's step takes what it leaves out from the one before.
class StepReader {
public:
    explicit StepReader(Reading& reading) : m_in(reading) {}

    // What it gives after an error is never played.
    Change read(const BrainStep& step, std::size_t number) {
        struct Subject {
            std::vector<std::string> keys; // the first names it
            Change (StepReader::*read)(const BrainStep&);
        };
        static const Subject subjects[] = {
            {{"prop", "faction", "status", "facts"}, &StepReader::prop},
            {{"drop"}, &StepReader::drop},
            {{"notice", "at", "what"}, &StepReader::notice},
            {{"event", "arguments"}, &StepReader::event},
            {{"job", "arguments", "priority"}, &StepReader::job},
            {{"query", "arguments", "answer", "late"}, &StepReader::query},
            {{"action", "arguments", "runs", "result", "reason", "outputs", "winds_down"}, &StepReader::action}};
        m_prefix = fmt::format("timeline[{}].", number);
        const std::vector<std::string> present = m_in.keysOf(step, m_prefix);
        m_in.isTick(step.tick, at("tick"));
        for (const Subject& subject : subjects)
            if (std::find(present.begin(), present.end(), subject.keys[0]) != present.end()) {
                m_in.admit(present, subject.keys, quote(subject.keys[0]), m_prefix);
                return (this->*subject.read)(step);
            }
        // The rest would only follow from the misspelt key.
        if (!step.unknown.isNull())
            return {};
        if (m_in.admit(present, {"facts", "variables", "parameters"},
                       "a step that has no prop, drop, notice, event, job, query or action", m_prefix) &&
            step.facts.isNull() && step.variables.isNull() && step.parameters.isNull())
            m_in.error(fmt::format("timeline[{}]", number), "this step does nothing");
        SetFacts own;
        m_in.parameters(step.parameters, m_prefix, own.facts);
        m_in.facts(step.facts, false, m_prefix, own.facts);
        m_in.variables(step.variables, m_prefix, own.facts);
        return own;
    }

private:
    std::string at(const char* key) const { return m_prefix + key; }

    // NERVE_NO_ENTITY after an error.
    NerveEntity other(const std::string& name, const char* key) {
        if (m_in.brain.props.capacity == 0)
            m_in.error(at(key), quote(m_in.test.kind) + " has no room for props; give the kind a 'prop_capacity'");
        const std::vector<std::string>& names = m_in.test.entities;
        const auto found = std::find(names.begin(), names.end(), name);
        if (found != names.end())
            return theAgent + 1 + static_cast<NerveEntity>(found - names.begin());
        m_in.error(at(key), quote(name) + " is not among the test's 'entities'" + suggest(name, names));
        return NERVE_NO_ENTITY;
    }

    NerveVector point(const Json& json, const std::string& path) {
        const NerveValue value = m_in.value(json, {expr::Type::vector}, path);
        if (value.type != NERVE_VECTOR)
            m_in.error(path, "a position is needed here, as in [3, 0, 7]");
        return value.as.vector;
    }

    int count(std::optional<int> ticks, const char* key) {
        if (ticks.value_or(0) < 0)
            m_in.error(at(key), "a number of ticks cannot be negative");
        return ticks.value_or(0);
    }

    Change prop(const BrainStep& step) {
        const NerveEntity entity = other(step.prop, "prop");
        const bool isNew = !m_props.contains(entity);
        NerveProp& known = m_props[entity];
        known.entity = entity;
        if (!step.faction.empty())
            known.faction = static_cast<NerveFaction>(
                std::max(0, m_in.choose("faction", step.faction, {"friend", "enemy", "neutral"}, at("faction"))));
        else if (isNew && entity != NERVE_NO_ENTITY)
            m_in.error(at("faction"), "the first step of a prop needs its 'faction': friend, enemy or neutral");
        if (!step.status.empty())
            known.status = static_cast<NervePropStatus>(
                NERVE_ACKNOWLEDGED +
                m_in.choose("status", step.status, {"acknowledged", "assumed", "orphaned"}, at("status")));
        else if (known.status == NERVE_UNACKNOWLEDGED)
            known.status = NERVE_ACKNOWLEDGED;
        WriteProp written{known};
        m_in.facts(step.facts, true, m_prefix, written.facts);
        return written;
    }

    Change drop(const BrainStep& step) {
        const NerveEntity entity = other(step.drop, "drop");
        if (const auto known = m_props.find(entity); known != m_props.end())
            known->second.status = NERVE_UNACKNOWLEDGED;
        else if (entity != NERVE_NO_ENTITY && !m_noticed.contains(entity))
            m_in.error(at("drop"), "no earlier step makes a prop of " + quote(step.drop));
        return WriteProp{{entity, NERVE_NEUTRAL, NERVE_UNACKNOWLEDGED}};
    }

    Change notice(const BrainStep& step) {
        if (!step.what.empty())
            m_in.choose("event", step.what, namesOf(m_in.whole.vocabulary.events), at("what"));
        const NerveEntity entity = other(step.notice, "notice");
        m_noticed.insert(entity);
        return Notice{entity, point(step.at, at("at")), step.what};
    }

    Change event(const BrainStep& step) {
        for (const runtime::EventPlace& known : m_in.schema.events)
            if (known.signature.name == step.event)
                return SendEvent{step.event,
                                 m_in.all(known.signature.parameters, step.arguments, "argument", at("arguments"))};
        m_in.error(at("event"), noSuch("event", step.event, namesOf(m_in.whole.vocabulary.events)));
        return {};
    }

    Change job(const BrainStep& step) {
        const int index = m_in.choose("job", step.job, namesOf(m_in.schema.jobs), at("job"));
        if (index < 0)
            return {};
        if (const runtime::JobQueue& queue = m_in.brain.jobs;
            queue.table.capacity == 0 || queue.nodes[index] == runtime::nowhere)
            m_in.error(at("job"), quote(m_in.test.kind) + " has no way to do the job " + quote(step.job));
        return PostJob{
            step.job, step.priority ? nerve_number(*step.priority) : nerve_absent(),
            m_in.all(m_in.schema.jobs[index].signature.parameters, step.arguments, "argument", at("arguments"))};
    }

    CallPattern calls(const expr::Signature& signature, const BrainStep& step) {
        return {&signature, m_in.given(signature.parameters, step.arguments, "argument", at("arguments"))};
    }

    Change query(const BrainStep& step) {
        const int index = m_in.choose("query", step.query, namesOf(m_in.schema.scope.queries), at("query"));
        if (index < 0)
            return {};
        const expr::Signature& signature = m_in.schema.scope.queries[index];
        const Query* declared = findNamed(m_in.whole.vocabulary.queries, step.query);
        AnswerQuery answer{.calls = calls(signature, step), .late = count(step.late, "late")};
        if (step.late && !(declared && declared->slow))
            m_in.error(at("late"), "only a query that is declared 'slow' can be answered late");
        if (step.answer.isNull())
            m_in.error(at("answer"), R"(this step needs an 'answer'; "none" is an absent one)");
        else if (declared && declared->type == "places")
            answer.places = places(step.answer, *declared);
        else
            answer.answer = m_in.value(step.answer, signature.result, at("answer"));
        return answer;
    }

    std::vector<GivenPlace> places(const Json& list, const Query& query) {
        if (!list.isArray()) {
            m_in.error(at("answer"), R"(this needs a list of places, as in [{"at": [3, 0, 7]}])");
            return {};
        }
        std::vector<expr::Argument> fields;
        std::vector<NerveValue> defaults;
        for (const Field& field : query.fields) {
            fields.push_back({field.name, m_in.type(field.type)});
            defaults.push_back(m_in.value(field.initial, fields.back().type, at("answer")));
        }
        std::vector<GivenPlace> result;
        for (const Json& item : list.items()) {
            const std::string path = fmt::format("{}answer[{}]", m_prefix, result.size() + 1);
            GivenPlace& place =
                result.emplace_back(GivenPlace{point(item.isObject() ? item["at"] : item, path + ".at"), defaults});
            Json others = item.isObject() ? item : Json::object();
            others.erase("at");
            for (std::size_t i = 0;
                 const std::optional<NerveValue>& value : m_in.given(fields, others, "field", path)) {
                place.fields[i] = value.value_or(defaults[i]);
                ++i;
            }
        }
        return result;
    }

    Change action(const BrainStep& step) {
        const expr::Signature* signature = m_in.action(step.action, at("action"));
        if (!signature)
            return {};
        const Action& declared = *findNamed(m_in.whole.vocabulary.actions, step.action);
        ScriptAction script{.calls = calls(*signature, step),
                            .runs = count(step.runs, "runs"),
                            .result = step.reason.empty() ? NERVE_SUCCESS : NERVE_FAILURE,
                            .windsDown = count(step.windsDown, "winds_down")};
        if (!step.result.empty())
            script.result = static_cast<NerveResult>(
                std::max(0, m_in.choose("result", step.result, {"success", "failure", "running"}, at("result"))));
        if (step.result == "running" && (step.runs || !step.outputs.isNull()))
            m_in.error(at("result"), "an action that keeps running has no end, and so no 'runs' or 'outputs'");
        if (!step.reason.empty() && script.result != NERVE_FAILURE)
            m_in.error(at("reason"), "only a failure has a reason");
        else if (!step.reason.empty() && m_in.choose("reason", step.reason, declared.reasons, at("reason")) >= 0)
            script.reason = m_in.value(step.reason, m_in.type("Reason"), at("reason"));
        if (step.windsDown && !declared.slowAbort)
            m_in.error(at("winds_down"), "only an action that is declared with 'slow_abort' can wind down");
        for (const std::optional<NerveValue>& output :
             m_in.given(signature->outputs, step.outputs, "output", at("outputs")))
            script.outputs.push_back(output.value_or(nerve_absent()));
        return script;
    }

    Reading& m_in;
    std::string m_prefix;
    std::map<NerveEntity, NerveProp> m_props;
    std::set<NerveEntity> m_noticed;
};

} // namespace

std::vector<Step> readTimeline(Reading& reading) {
    const std::vector<BrainStep>& written = reading.test.timeline;
    std::vector<std::size_t> order(written.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(),
                     [&](std::size_t a, std::size_t b) { return written[a].tick < written[b].tick; });
    SetFacts tuning;
    reading.parameters(reading.test.parameters, {}, tuning.facts);
    std::vector<Step> steps{{0, std::move(tuning)}};
    StepReader reader(reading);
    for (const std::size_t index : order)
        steps.push_back({written[index].tick, reader.read(written[index], index + 1)});
    return steps;
}

} // namespace nerve::lab::brain
