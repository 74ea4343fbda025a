#include "core/assist/draft.h"

#include "core/base/text.h"
#include "core/compile/director.h"
#include "core/compile/jobs.h"

namespace nerve::assist {
namespace {

// Each costs a scope at every key. A name that only a later one lacks is still reported once it is typed.
constexpr std::size_t mostBrains = 16;

bool contains(const std::vector<std::string>& names, const std::string& name) {
    return std::find(names.begin(), names.end(), name) != names.end();
}

bool haveSameNames(const Brain& a, const Brain& b) {
    return a.assessments == b.assessments && a.isDirector == b.isDirector && a.isTeam == b.isTeam &&
           a.insights == b.insights;
}

// What one graph runs.
struct Nested {
    std::set<std::string> graphs;
    std::set<std::string> graphSlots;
};

std::map<std::string, Nested> nestingOf(const Project& project) {
    std::map<std::string, Nested> nesting;
    for (const Graph& each : project.graphs) {
        Nested& nested = nesting[each.name];
        for (const Node& node : each.nodes) {
            if (node.type == "subtree")
                nested.graphs.insert(settingText(node.settings["graph"]));
            else if (node.type == "slot")
                nested.graphSlots.insert(settingText(node.settings["slot"]));
        }
    }
    return nesting;
}

std::set<std::string> graphsReached(const Project& project, const std::map<std::string, Nested>& nesting,
                                    const Brain& brain) {
    std::set<std::string> reached;
    for (std::vector<std::string> waiting = brain.graphs; !waiting.empty();) {
        const auto next = nesting.find(waiting.back());
        waiting.pop_back();
        if (next == nesting.end() || !reached.insert(next->first).second)
            continue;
        waiting.insert(waiting.end(), next->second.graphs.begin(), next->second.graphs.end());
        for (const std::string& name : next->second.graphSlots) {
            if (const GraphSlot* slot = findNamed(project.graphSlots, name)) {
                waiting.push_back(slot->initial);
                waiting.insert(waiting.end(), slot->graphs.begin(), slot->graphs.end());
            }
            for (const Kind& kind : project.kinds)
                if (kind.brain == brain.name)
                    waiting.push_back(kind.boundGraphs[name].asText());
        }
    }
    return reached;
}

} // namespace

Draft::Draft(const Project& whole) : m_project(whole), m_schema(compile::compileSchema(whole, m_ignored)) {
    std::set<std::string> placed;
    for (const bool bodiless : {false, true})
        for (const Brain& brain : whole.brains)
            for (const std::string& name : brain.assessments)
                if ((brain.isDirector || brain.isTeam) == bodiless && placed.insert(name).second && !bodiless)
                    m_madeUp.assessments.push_back(name);
    for (const Assessment& assessment : whole.assessments)
        if (placed.insert(assessment.name).second)
            m_madeUp.assessments.push_back(assessment.name);
}

compile::BrainBuilder Draft::bareBrain(const Brain& brain) {
    compile::BrainBuilder builder{m_project, m_schema, m_ignored};
    builder.brain.slotGraphs.resize(m_schema.graphSlots.size());
    compile::layOut(builder, 1, {});
    compile::layOutSenses(builder, brain.senses);
    compile::layOutJobs(builder, brain);
    compile::layOutDirector(builder, brain);
    return builder;
}

compile::BrainBuilder Draft::wholeBrain(const Brain& brain) {
    return brainUpTo(brain, {}, true);
}

compile::BrainBuilder Draft::brainUpTo(const Brain& brain, const std::string& assessment, bool inclusive) {
    compile::BrainBuilder builder = bareBrain(brain);
    compile::compileStandIns(builder);
    std::vector<const Assessment*> kept;
    for (const std::string& name : brain.assessments) {
        const bool isLast = !name.empty() && name == assessment;
        if (const Assessment* found = findNamed(m_project.assessments, name); found && (inclusive || !isLast))
            kept.push_back(found);
        if (isLast)
            break;
    }
    compile::compileAssessments(builder, kept);
    return builder;
}

template <class Test>
std::vector<const Brain*> Draft::brainsWhere(Test test, const Brain& otherwise) const {
    std::vector<const Brain*> found;
    for (const Brain& brain : m_project.brains) {
        const auto isLikeIt = [&](const Brain* other) { return haveSameNames(brain, *other); };
        if (found.size() < mostBrains && std::none_of(found.begin(), found.end(), isLikeIt) && test(brain))
            found.push_back(&brain);
    }
    if (found.empty())
        found.push_back(&otherwise);
    return found;
}

std::vector<const Brain*> Draft::brainsThatRun(const std::string& graph) const {
    const std::map<std::string, Nested> nesting = nestingOf(m_project);
    return brainsWhere([&](const Brain& brain) { return graphsReached(m_project, nesting, brain).contains(graph); },
                       m_madeUp);
}

std::map<std::string, std::set<std::string>> Draft::graphsOfBrains() const {
    const std::map<std::string, Nested> nesting = nestingOf(m_project);
    std::map<std::string, std::set<std::string>> graphs;
    for (const Brain& brain : m_project.brains)
        graphs[brain.name] = graphsReached(m_project, nesting, brain);
    return graphs;
}

std::vector<const Brain*> Draft::brainsThatKeep(const std::string& assessment) const {
    return brainsWhere([&](const Brain& brain) { return contains(brain.assessments, assessment); }, m_madeUp);
}

std::vector<const Brain*> Draft::brainsOfKinds() const {
    std::set<std::string> used;
    for (const Kind& kind : m_project.kinds)
        used.insert(kind.brain);
    return brainsWhere([&](const Brain& brain) { return used.contains(brain.name); }, m_mindless);
}

std::vector<const Brain*> Draft::brainsWithBodies() const {
    return brainsWhere([](const Brain& brain) { return !brain.isDirector && !brain.isTeam; }, m_mindless);
}

} // namespace nerve::assist
