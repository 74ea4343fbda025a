#include "core/debug/breakpoint_check.h"

#include "core/base/text.h"
#include "core/debug/usual_names.h"

namespace nerve::debug {
namespace {

using Names = std::vector<std::string>;

bool hasEmergencies(const Project& project) {
    return std::ranges::any_of(project.kinds, [&](const Kind& kind) {
        const Brain* brain = findNamed(project.brains, kind.brain);
        return brain && std::ranges::any_of(brain->assessments, [&](const std::string& name) {
                   return emergencyOf(*findNamed(project.assessments, name));
               });
    });
}

std::string faultOfExpression(const Probe& probe, const std::string& text, const char* mustBeBool) {
    const Checked<api::Owned<NerveWatch>> watch = probe.compile(text);
    if (!watch)
        return watch.diagnostics.list().front().message;
    return mustBeBool && nerve_watch_type(watch->get()) != NERVE_BOOL
               ? std::string(mustBeBool) + " must be true or false; compare it, or test it with exists(...)"
               : std::string();
}

bool canHappenTo(const Site& site, const BrainMap& map, Trigger trigger) {
    const auto isOrHas = [&](Role role) {
        return site.role == role ||
               std::ranges::any_of(site.children, [&](int child) { return map[child].role == role; });
    };
    if (trigger == Trigger::choice || trigger == Trigger::state)
        return isOrHas(trigger == Trigger::choice ? Role::choice : Role::state);
    return site.role != Role::consideration || trigger != Trigger::aborted;
}

std::string faultOfNode(Probe& probe, const std::string& name, Trigger trigger) {
    bool isUsed = false;
    for (int kind = 0; kind < std::ssize(probe.project().kinds); ++kind) {
        const BrainMap& map = probe.mapOfKind(kind);
        for (const int site : map.find(name)) {
            if (canHappenTo(map[site], map, trigger))
                return {};
            isUsed = true;
        }
    }
    if (isUsed)
        return trigger == Trigger::choice  ? quote(name) + " is no reasoner or choice"
               : trigger == Trigger::state ? quote(name) + " is no state machine or state"
                                           : "a consideration is never aborted";
    const Names known = nodeNamesLike(probe.project(), name);
    if (std::ranges::count(known, name) > 0)
        return quote(name) + " is switched off, or no brain runs it";
    return noSuch("node", name, known);
}

// What is spawned has a number in its name, and is not known before the run.
std::string faultOfName(const char* what, const std::string& name, const Names& known) {
    return std::ranges::count(known, name) > 0 || name.find(" #") != std::string::npos ? std::string()
                                                                                       : noSuch(what, name, known);
}

Names joined(Names names, const Names& more) {
    names.insert(names.end(), more.begin(), more.end());
    return names;
}

std::string faultOfSubject(const Breakpoint& breakpoint, Probe& probe) {
    const Trigger trigger = triggerOf(breakpoint, probe);
    const TriggerInfo& info = infoOf(trigger);
    const std::string subject(trim(breakpoint.subject));
    const runtime::Schema& schema = probe.run().schema();
    const Names actors = probe.run().cast();
    if (trigger == Trigger::emergencyBegins || trigger == Trigger::emergencyEnds)
        return hasEmergencies(probe.project()) ? std::string()
                                               : std::string("this project has no ") + emergencyBreakpoint;
    if (trigger == Trigger::dithers)
        return breakpoint.switches < breakpoint.window ? "" : "an agent changes its decision at most once a tick";
    if (subject.empty())
        return info.needsSubject ? "say what it is about. " + std::string(info.subjectHelp) : std::string();
    if (info.subject == TriggerInfo::expression)
        return faultOfExpression(probe, breakpoint.subject, trigger == Trigger::becomesTrue ? "a breakpoint" : nullptr);
    if (info.subject == TriggerInfo::node)
        return faultOfNode(probe, subject, trigger);
    if (trigger == Trigger::claim)
        return faultOfName("claim", subject, namesOf(schema.claims));
    if (trigger == Trigger::event)
        return faultOfName("event", subject,
                           joined(namesOf(probe.project().vocabulary.events),
                                  {std::begin(sim::eventNames), std::end(sim::eventNames)}));
    return trigger == Trigger::target
               ? faultOfName("agent or item", subject, actors)
               : faultOfName("agent, item or status", subject,
                             joined(actors, schema.scope.enumerations[runtime::statusEnumeration].members));
}

} // namespace

std::vector<std::string> nodeNamesLike(const Project& project, std::string_view name) {
    Names names;
    for (const Graph& graph : project.graphs)
        for (const Node& node : graph.nodes)
            names.push_back(name.find('/') == std::string_view::npos ? node.id : graph.name + '/' + node.id);
    return names;
}

std::vector<std::string> agentsOf(const Breakpoint& breakpoint) {
    Names names;
    for (std::string_view rest = breakpoint.agents; !rest.empty();) {
        const std::size_t comma = std::min(rest.find(','), rest.size());
        if (const std::string_view name = trim(rest.substr(0, comma)); !name.empty())
            names.emplace_back(name);
        rest.remove_prefix(std::min(comma + 1, rest.size()));
    }
    return names;
}

Trigger triggerOf(const Breakpoint& breakpoint, const Probe& probe) {
    const bool isEmergency = breakpoint.trigger == Trigger::becomesTrue &&
                             trim(breakpoint.subject) == emergencyBreakpoint && hasEmergencies(probe.project());
    return isEmergency ? Trigger::emergencyBegins : breakpoint.trigger;
}

std::string refusalOf(const Breakpoint& breakpoint, Probe& probe) {
    if (std::string fault = faultOfSubject(breakpoint, probe); !fault.empty())
        return fault;
    const sim::Stage& stage = probe.run().stage();
    for (const std::string& name : agentsOf(breakpoint))
        if (std::string fault =
                faultOfName("agent, kind or team", name,
                            joined(joined(probe.run().cast(), namesOf(probe.project().kinds)), stage.teams));
            !fault.empty())
            return fault;
    if (trim(breakpoint.condition).empty())
        return {};
    const std::string fault = faultOfExpression(probe, breakpoint.condition, "it");
    return fault.empty() ? fault : "its condition: " + fault;
}

} // namespace nerve::debug
