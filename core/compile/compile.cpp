#include "core/base/text.h"
#include "core/compile/brain_builder.h"
#include "core/compile/director.h"
#include "core/compile/facts.h"
#include "core/compile/implied.h"
#include "core/compile/jobs.h"
#include "core/compile/names.h"
#include "core/compile/places.h"
#include "core/compile/unused_graphs.h"
#include "core/compile/work_limits.h"
#include "core/project/advice.h"
#include "core/project/disabled.h"
#include "core/runtime/facts.h"

#include <algorithm>

namespace nerve::compile {
namespace {

class ProgramBuilder {
public:
    ProgramBuilder(const Project& project, Diagnostics& diagnostics) : m_project(project), m_diagnostics(diagnostics) {}

    runtime::Program run() {
        m_program.schema = compileSchema(m_project, m_diagnostics);
        if (m_program.schema.teamBlock(m_program.schema.teamCount()) > maxAgentCells)
            m_diagnostics.error({"team"}, "the variables of all teams together pass the limit of " +
                                              std::to_string(maxAgentCells * sizeof(expr::Cell) >> 20U) + " MiB");
        Names graphs(Names::anyText, m_diagnostics);
        for (const Graph& graph : m_project.graphs)
            if (graphs.declare(graph.name, {"graph", graph.name}))
                m_graphs.emplace(graph.name, GraphSource{&graph, shapeOf(graph, m_diagnostics)});
        for (const auto& entry : m_graphs)
            advise(*entry.second.graph, entry.second.shape, m_diagnostics);
        Names considerations(Names::anyText, m_diagnostics);
        for (const Node& consideration : m_project.considerations) {
            const Place place{"consideration", consideration.id};
            const NodeDescriptor* descriptor = findDescriptor(consideration.type);
            if (considerations.declare(consideration.id, place) &&
                (!descriptor || descriptor->role != Role::consideration || consideration.type == "use"))
                m_diagnostics.error(place.at("type"),
                                    quote(consideration.type) + " is no kind of consideration that can be named");
        }
        Names kinds(Names::anyText, m_diagnostics);
        for (const Kind& kind : m_project.kinds)
            if (kinds.declare(kind.name, {"kind", kind.name}))
                addKind(kind);
        const std::size_t brainsOfKinds = m_program.brains.size();
        Names brains(Names::anyText, m_diagnostics);
        for (const Brain& brain : m_project.brains)
            if (brains.declare(brain.name, {"brain", brain.name}) && !m_usedBrains.contains(&brain))
                brainFor(&brain, std::nullopt, {});
        checkUnused();
        m_disclosures.finish(m_diagnostics);
        m_claimKeys.finish(m_program.schema, m_diagnostics);
        m_program.brains.resize(brainsOfKinds);
        for (const runtime::Brain& brain : m_program.brains) {
            m_program.mostClaimNodes = std::max(m_program.mostClaimNodes, brain.claimNodes.size());
            if (brain.props.capacity == 0)
                continue;
            m_program.hasProps = true;
            m_program.hearingReads = std::max(m_program.hearingReads, brain.senses.hearingReads);
        }
        return std::move(m_program);
    }

private:
    void addKind(const Kind& kind) {
        const Place place{"kind", kind.name};
        const Brain* brain = findNamed(m_project.brains, kind.brain);
        if (!brain && !kind.brain.empty())
            m_diagnostics.error(place.at("brain"), noSuch("brain", kind.brain, namesOf(m_project.brains)));
        std::optional<int> capacity = kind.propCapacity;
        if (capacity && (*capacity < 0 || *capacity > maxPropCapacity)) {
            m_diagnostics.error(place.at("prop_capacity"),
                                "the capacity must be from 0 to " + std::to_string(maxPropCapacity));
            capacity.reset();
        }
        std::vector<Fact> facts;
        FactReader reader(m_program.schema, m_diagnostics);
        reader.facts(kind.facts, place, facts);
        reader.parameters(kind.parameters, m_project, place, facts);

        const runtime::Schema& schema = m_program.schema;
        const std::vector<Binding> bindings = bindingsOf(kind, m_project, schema, m_diagnostics);
        for (const Binding& binding : bindings)
            facts.push_back({schema.graphSlots[binding.slot].fact, 0, {binding.graph}});
        runtime::Kind compiled{kind.name, brainFor(brain, capacity, bindings), schema.newAgent};
        if (m_diagnostics.hasErrors())
            return;
        const runtime::Brain& layout = m_program.brains[compiled.brain];
        compiled.newAgent.resize(layout.props.cell, expr::absent);
        for (const runtime::TablePlace& table : layout.tables)
            compiled.newAgent[table.cell] = {0};
        const runtime::Facts cells = runtime::Facts::ofAgent(m_program.schema, layout, compiled.newAgent.data());
        for (const Fact& fact : facts)
            cells.set(m_program.schema.factSlots[fact.slot], fact.row, fact.value.data());
        m_program.kinds.push_back(std::move(compiled));
    }

    using SlotGraphs = std::vector<std::vector<std::uint32_t>>;

    // An agent has state for every graph that it may come to run, so it gets no other kind's.
    SlotGraphs slotGraphsFor(const std::vector<Binding>& bindings) const {
        SlotGraphs all(m_program.schema.graphSlots.size());
        for (std::uint32_t slot = 0; slot < all.size(); ++slot) {
            const GraphSlot& declared = *findNamed(m_project.graphSlots, m_program.schema.graphSlots[slot].name);
            const std::vector<std::string>& graphs = graphsOfSlot(m_program.schema, slot);
            for (std::uint32_t i = 0; i < graphs.size(); ++i) {
                const auto binds = [&](const Binding& each) {
                    return each.slot == slot && each.graph == expr::numberCell(i);
                };
                const auto source = m_graphs.find(graphs[i]);
                if (source != m_graphs.end() && source->second.shape.root >= 0 &&
                    (graphs[i] == declared.initial ||
                     std::count(declared.graphs.begin(), declared.graphs.end(), graphs[i]) > 0 ||
                     std::any_of(bindings.begin(), bindings.end(), binds)))
                    all[slot].push_back(i);
            }
        }
        return all;
    }

    // Kinds with the same brain, capacity and graphs for its slots share one compilation.
    std::uint32_t brainFor(const Brain* brain, std::optional<int> declaredCapacity,
                           const std::vector<Binding>& bindings) {
        static const Brain mindless;
        const Brain& source = brain ? *brain : mindless;
        const bool needsProps = !source.senses.cones.empty() || !source.assessments.empty() ||
                                !trim(source.senses.hearing + source.senses.acknowledge + source.senses.forget).empty();
        const auto capacity =
            static_cast<std::uint32_t>(declaredCapacity.value_or(source.isDirector ? defaultDirectorCapacity
                                                                 : source.isTeam   ? defaultTeamCapacity
                                                                 : needsProps      ? defaultPropCapacity
                                                                                   : 0));
        const SlotGraphs slotGraphs = slotGraphsFor(bindings);
        const auto entry = m_brainIndices.emplace(std::tuple(brain, capacity, slotGraphs), m_program.brains.size());
        if (entry.second)
            m_program.brains.push_back(compileBrain(source, capacity, slotGraphs));
        m_usedBrains.insert(brain);
        return static_cast<std::uint32_t>(entry.first->second);
    }

    std::vector<const Assessment*> assessmentsOf(const Brain& brain) {
        std::vector<const Assessment*> list;
        const Place place = Place{"brain", brain.name}.at("assessments");
        for (const std::string& name : brain.assessments) {
            const Assessment* assessment = findNamed(m_project.assessments, name);
            if (!assessment)
                m_diagnostics.error(place, noSuch("assessment", name, namesOf(m_project.assessments)));
            else if (std::find(list.begin(), list.end(), assessment) != list.end())
                m_diagnostics.error(place, quote(name) + " is listed twice");
            else
                list.push_back(assessment);
            if (assessment && (brain.isDirector || brain.isTeam))
                m_directorsAssessments.insert(name);
            else if (assessment &&
                     std::find(m_usedAssessments.begin(), m_usedAssessments.end(), name) == m_usedAssessments.end())
                m_usedAssessments.push_back(name);
        }
        return list;
    }

    std::string passedLimit() const {
        if (m_nodeCount > maxProgramNodes)
            return std::to_string(maxProgramNodes) + " nodes";
        if (m_nameCount > maxProgramNames)
            return std::to_string(maxProgramNames) + " names, as each of them has all that are declared";
        return m_compiledBytes > maxCompiledBytes
                   ? std::to_string(maxCompiledBytes >> 20U) + " MiB of expressions and names"
                   : std::string();
    }

    runtime::Brain compileBrain(const Brain& brain, std::uint32_t propCapacity, const SlotGraphs& slotGraphs,
                                bool madeUp = false) {
        const Place place{"brain", brain.name};
        if (const std::string limit = passedLimit(); !limit.empty()) {
            if (!std::exchange(m_isOverLimit, true))
                m_diagnostics.error(madeUp ? Place() : place, "the brains together pass the limit of " + limit);
            return {};
        }
        const std::vector<const Assessment*> assessments = assessmentsOf(brain);
        // How long a row is depends on the types of the columns, and their code on how long a row is; hence a trial.
        Diagnostics ignored;
        BrainBuilder trial{m_project, m_program.schema, ignored};
        trial.brain.slotGraphs = slotGraphs;
        layOut(trial, propCapacity, {});
        layOutSenses(trial, brain.senses);
        layOutJobs(trial, brain);
        layOutDirector(trial, brain);
        compileStandIns(trial);
        compileAssessments(trial, assessments);

        BrainBuilder builder{m_project, m_program.schema, m_diagnostics};
        if (!layOut(builder, propCapacity, trial.rowCells))
            m_diagnostics.error(place, "an agent's tables and props pass the limit of " +
                                           std::to_string(maxAgentCells * sizeof(expr::Cell) >> 20U) +
                                           " MiB; lower their capacities");
        builder.madeUp = madeUp;
        builder.compiledBytes = m_compiledBytes;
        builder.brain.slotGraphs = slotGraphs;
        layOutSenses(builder, brain.senses);
        layOutJobs(builder, brain);
        layOutDirector(builder, brain);
        if (madeUp || !brain.graphs.empty() || !brain.assessments.empty())
            layOutCaches(builder);
        compileStandIns(builder);
        compileAssessments(builder, assessments);
        for (const Assessment* assessment : assessments)
            weigh(builder, *assessment);
        compileSenses(builder, brain.senses, place);
        if (!trim(brain.queryBudget).empty())
            builder.brain.queryBudget =
                builder.expression(brain.queryBudget, {expr::Type::number}, {}, place.at("query_budget")).expression;
        if (builder.brain.cellCount > maxAgentCells && !m_diagnostics.hasErrors())
            m_diagnostics.error(place,
                                "an agent's places and caches pass the limit of its state; lower their capacities");
        if (!builder.brain.isBodiless() && !madeUp)
            m_disclosures.compileFor(builder);
        std::vector<const GraphSource*> roots;
        for (const std::string& name : brain.graphs) {
            if (const auto found = m_graphs.find(name); found != m_graphs.end())
                roots.push_back(&found->second);
            else
                m_diagnostics.error(place.at("graphs"), noSuch("graph", name, namesOf(m_project.graphs)));
        }
        compileGraphs(builder, m_graphs, roots, m_usedGraphs);
        linkJobs(builder);
        warnOfIdleSearches(builder, place);
        m_claimKeys.note(builder.brain, place);
        m_nodeCount += builder.brain.nodes.size();
        m_nameCount += builder.brain.scope.names.size();
        for (const expr::EnumerationType& enumeration : builder.brain.scope.enumerations)
            m_nameCount += enumeration.members.size();
        m_compiledBytes = builder.compiledBytes;
        return std::move(builder.brain);
    }

    // What no brain uses is checked in a made-up one that has every assessment.
    void checkUnused() {
        Brain rest{.assessments = m_usedAssessments};
        for (const Assessment& assessment : m_project.assessments)
            if (!m_directorsAssessments.contains(assessment.name) &&
                std::find(rest.assessments.begin(), rest.assessments.end(), assessment.name) == rest.assessments.end())
                rest.assessments.push_back(assessment.name);
        for (const auto& entry : m_graphs) {
            if (m_usedGraphs.contains(entry.first))
                continue;
            rest.graphs.push_back(entry.first);
            if (!m_project.brains.empty())
                m_diagnostics.warning({"graph", entry.first}, unusedGraphWarning);
        }
        if (rest.assessments.size() > m_usedAssessments.size() || !rest.graphs.empty() || m_program.brains.empty())
            compileBrain(rest, 1, slotGraphsFor({}), true);
    }

    const Project& m_project;
    Diagnostics& m_diagnostics;
    runtime::Program m_program;
    GraphSources m_graphs;
    Disclosures m_disclosures;
    ClaimKeys m_claimKeys;
    std::map<std::tuple<const Brain*, std::uint32_t, SlotGraphs>, std::size_t> m_brainIndices;
    std::set<const Brain*> m_usedBrains;
    std::set<std::string> m_usedGraphs;
    std::vector<std::string> m_usedAssessments;
    std::set<std::string> m_directorsAssessments; // they may use insights, which a made-up brain lacks
    // Of the brains so far:
    std::size_t m_nodeCount = 0;
    std::size_t m_nameCount = 0;
    std::size_t m_compiledBytes = 0;
    bool m_isOverLimit = false;
};

} // namespace

Checked<runtime::Program> compileProject(const Project& project) {
    Checked<runtime::Program> result;
    const std::optional<Project> pruned = withoutDisabledNodes(project);
    result.value = ProgramBuilder(pruned ? *pruned : project, result.diagnostics).run();
    if (result.diagnostics.hasErrors())
        result.value.reset();
    return result;
}

} // namespace nerve::compile
