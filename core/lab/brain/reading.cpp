#include "core/lab/brain/reading.h"

#include "core/api/values.h"

#include <fmt/format.h>

#include <utility>

namespace nerve::lab::brain {

using runtime::Slot;

Reading::Reading(const Project& project, const runtime::Program& program, const runtime::Brain& tested,
                 const Plan& plan, Diagnostics& diagnostics)
    : whole(project), schema(program.schema), brain(tested), test(*plan.test), wording(plan.wording),
      m_diagnostics(diagnostics), m_values(program.schema, m_found, plan.wording.entities) {}

void Reading::error(const std::string& path, const std::string& message) {
    m_diagnostics.error(placeOf(test, path), message);
}

void Reading::error(const std::string& path, std::string_view expression, const expr::Error& found) {
    m_diagnostics.error(expr::locate(placeOf(test, path), expression, found.span), found.message);
}

int Reading::choose(const std::string& what, const std::string& name, const std::vector<std::string>& known,
                    const std::string& path) {
    const auto found = std::find(known.begin(), known.end(), name);
    if (found != known.end())
        return static_cast<int>(found - known.begin());
    error(path, noSuch(what, name, known));
    return -1;
}

const expr::Signature* Reading::action(const std::string& name, const std::string& path) {
    const expr::Signature* found = findNamed(schema.actions, name);
    if (!found)
        error(path, noSuch("action", name, namesOf(schema.actions)));
    return found;
}

bool Reading::isTick(int tick, const std::string& path) {
    const bool isWithin = tick >= 0 && tick < test.ticks;
    if (!isWithin)
        error(path, fmt::format("the test runs from tick 0 to {}; 'ticks' says how many it has", test.ticks - 1));
    return isWithin;
}

NerveValue Reading::value(const Json& json, expr::Type type, const std::string& path) {
    const compile::Constant cells = m_values.constant(json, type, {.field = path});
    passOn({});
    return api::toValue(type, cells.data());
}

std::vector<std::optional<NerveValue>> Reading::given(const std::vector<expr::Argument>& parameters, const Json& object,
                                                      const std::string& what, const std::string& path) {
    std::vector<std::optional<NerveValue>> values(parameters.size());
    if (!isObject(object, path))
        return values;
    for (std::size_t i = 0; i < object.size(); ++i) {
        const std::string here = path + "." + object.keys()[i];
        if (const int index = choose(what, object.keys()[i], namesOf(parameters), here); index >= 0)
            values[index] = value(object.items()[i], parameters[index].type, here);
    }
    return values;
}

std::vector<NerveValue> Reading::all(const std::vector<expr::Argument>& parameters, const Json& object,
                                     const std::string& what, const std::string& path) {
    std::vector<NerveValue> values;
    for (const std::optional<NerveValue>& one : given(parameters, object, what, path)) {
        const expr::Argument& parameter = parameters[values.size()];
        if (!one && !parameter.initial)
            error(path, fmt::format("the {} {} has no default, so it must be given", what, quote(parameter.name)));
        values.push_back(
            one.value_or(api::toValue(parameter.type, parameter.initial.value_or(compile::absentConstant).data())));
    }
    return values;
}

void Reading::facts(const Json& object, bool ofProp, const std::string& prefix, std::vector<NamedFact>& out) {
    std::vector<compile::Fact> read;
    m_values.facts(object, {}, read);
    passOn(prefix);
    for (const compile::Fact& fact : read) {
        const Slot& slot = schema.factSlots[fact.slot];
        if (ofProp && slot.propCell == runtime::nowhere)
            error(prefix + "facts." + slot.name, "others cannot perceive this, so a prop does not have it");
    }
    name(read, out);
}

void Reading::variables(const Json& object, const std::string& prefix, std::vector<NamedFact>& out) {
    if (!isObject(object, prefix + "variables"))
        return;
    for (std::size_t i = 0; i < object.size(); ++i) {
        const std::string& key = object.keys()[i];
        const std::string path = fmt::format("{}variables.{}", prefix, key);
        if (const Slot* slot = findNamed(schema.factSlots, key); slot && slot->form == Slot::Form::variable)
            out.push_back({key, 0, value(object.items()[i], slot->type, path)});
        else
            error(path, noSuch("variable", key, namesOf(whole.variables)));
    }
}

void Reading::parameters(const Json& object, const std::string& prefix, std::vector<NamedFact>& out) {
    std::vector<compile::Fact> read;
    m_values.parameters(object, whole, {"test", test.name}, read);
    passOn(prefix);
    name(read, out);
}

bool Reading::admit(const std::vector<std::string>& present, const std::vector<std::string>& allowed,
                    const std::string& subject, const std::string& prefix) {
    bool fit = true;
    for (const std::string& key : present) {
        if (key != "help" && key != "tick" && std::find(allowed.begin(), allowed.end(), key) == allowed.end()) {
            error(prefix + key, quote(key) + " does not go with " + subject);
            fit = false;
        }
    }
    return fit;
}

bool Reading::isObject(const Json& json, const std::string& path) {
    if (!json.isObject() && !json.isNull())
        error(path, "this needs an object of names and values, not " + std::string(describe(json.kind())));
    return json.isObject();
}

void Reading::name(const std::vector<compile::Fact>& facts, std::vector<NamedFact>& out) const {
    for (const compile::Fact& fact : facts) {
        const Slot& slot = schema.factSlots[fact.slot];
        out.push_back({slot.name, fact.row, api::toValue(slot.type, fact.value.data())});
    }
}

void Reading::passOn(const std::string& prefix) {
    const Diagnostics found = std::exchange(m_found, {});
    for (const Diagnostic& problem : found.list()) {
        Place place = placeOf(test, prefix + problem.place.field);
        place.column = problem.place.column;
        place.length = problem.place.length;
        if (problem.severity == Severity::error)
            m_diagnostics.error(place, problem.message);
        else
            m_diagnostics.warning(place, problem.message);
    }
}

} // namespace nerve::lab::brain
