#include "core/assist/draft.h"

#include "core/base/text.h"
#include "core/compile/director.h"
#include "core/compile/jobs.h"
#include "core/project/graph_reach.h"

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
    GraphReach reach(m_project, GraphReach::Bindings::ownKinds);
    return brainsWhere([&](const Brain& brain) { return contains(reach.of(brain), graph); }, m_madeUp);
}

std::map<std::string, std::set<std::string>> Draft::graphsOfBrains() const {
    GraphReach reach(m_project, GraphReach::Bindings::ownKinds);
    std::map<std::string, std::set<std::string>> graphs;
    for (const Brain& brain : m_project.brains) {
        const std::vector<std::string> reached = reach.of(brain);
        graphs[brain.name] = {reached.begin(), reached.end()};
    }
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
