#include "core/base/text.h"
#include "core/batch/detectors.h"
#include "core/batch/node_coverage.h"
#include "core/batch/runner.h"
#include "core/debug/runaway_finder.h"
#include "core/exchange/runtime_export.h"
#include "core/lab/tallies.h"
#include "core/project/project_file.h"

#include <tbb/enumerable_thread_specific.h>

namespace nerve::batch {
namespace {

struct SharedLogic {
    std::shared_ptr<const sim::Logic> logic;
    NodeIndices nodes;
};

struct ReadyArm {
    std::shared_ptr<const sim::Prepared> prepared;
    std::size_t logic = 0;
    std::vector<Measure> metrics; // the user's own
    std::optional<lab::TestPlan> plan;
    std::optional<lab::Watches> watches;
    std::vector<std::size_t> places; // of those among the outline's
};

// Listens to one run, and sums it up.
class Follower {
public:
    Follower(sim::Simulation& simulation, debug::Probe& probe, const ReadyArm& arm,
             const std::vector<std::string>& teams, NodeCoverage coverage)
        : m_simulation(simulation), m_probe(probe), m_arm(arm), m_teams(simulation.stage(), teams),
          m_detectors(simulation, probe, m_decisions), m_coverage(std::move(coverage)) {
        if (!arm.plan || !arm.watches)
            return;
        m_tallies.emplace(*arm.plan, m_observer.emplace(arm.plan->overview, *arm.watches, arm.plan->code,
                                                        arm.plan->measures.size(), simulation));
    }

    RunResult run(std::size_t metrics) {
        nerve_trace_entries(m_simulation.world(), true);
        m_simulation.trace([](void* user, const NerveTraceEvent* event) { static_cast<Follower*>(user)->hear(*event); },
                           this);
        while (!m_simulation.finished())
            step();
        RunResult result{.hash = m_simulation.hash(),
                         .values = m_teams.results(m_simulation.state()),
                         .findings = m_detectors.takeFindings()};
        result.values.resize(metrics);
        for (std::size_t i = 0; const std::optional<double>& value : m_tallies ? m_tallies->results() : Values())
            result.values[m_arm.places[i++]] = value;
        m_coverage.addTo(result);
        return result;
    }

private:
    using Values = std::vector<std::optional<double>>;

    struct Agent {
        std::uint64_t decision = 0;
        int interruptedAt = -1;
    };

    void hear(const NerveTraceEvent& event) {
        if (event.kind == NERVE_TRACE_ENTERED || event.kind == NERVE_TRACE_ASKED)
            return;
        m_decisions.hear(event);
        m_coverage.hear(event);
        if (m_runaways.listens())
            m_runaways.hear(event);
        if (m_observer)
            m_observer->hear(event);
        if (event.kind == NERVE_TRACE_ABORTED) {
            m_agents.resize(m_simulation.state().bodies.size());
            m_agents[event.entity].interruptedAt = m_simulation.state().tick;
        }
    }

    void step() {
        m_decisions.begin(m_probe);
        m_runaways.begin(m_probe);
        m_simulation.step();
        m_decisions.end();
        const sim::State& state = m_simulation.state();
        m_agents.resize(state.bodies.size());
        m_teams.enrol(state);
        m_detectors.readEvents(m_runaways.end());
        for (int entity = 0; entity < std::ssize(state.bodies); ++entity) {
            if (!state.bodies[entity].isLivingAgent() || !m_probe.brainOf(entity))
                continue;
            Agent& agent = m_agents[entity];
            const std::uint64_t before = agent.decision;
            agent.decision = m_decisions.hadTurn(entity) ? m_decisions.fingerprint(entity) : before;
            const Moment moment{before != 0 && before != agent.decision, agent.interruptedAt == state.tick};
            m_teams.follow(m_probe, entity, moment);
            m_detectors.follow(entity, moment);
        }
        if (!m_observer || !m_tallies)
            return;
        m_observer->look();
        m_tallies->follow(state.tick);
    }

    sim::Simulation& m_simulation;
    debug::Probe& m_probe;
    const ReadyArm& m_arm;
    debug::DecisionTracker m_decisions;
    debug::RunawayFinder m_runaways;
    TeamMetrics m_teams;
    Detectors m_detectors;
    NodeCoverage m_coverage;
    std::optional<lab::Observer> m_observer;
    std::optional<lab::Tallies> m_tallies;
    std::vector<Agent> m_agents;
};

class SandboxRunner final : public Runner {
public:
    Diagnostics prepare(const Plan& plan, Outline& outline) {
        Hash fingerprint;
        for (const Arm& arm : plan.arms)
            if (Diagnostics problems = addArm(plan, arm, fingerprint); problems.hasErrors())
                return problems;
        listTeams();
        outline.metrics = builtInMetrics(m_teams);
        for (ReadyArm& arm : m_arms)
            if (Diagnostics problems = addMetrics(arm, outline.metrics); problems.hasErrors())
                return problems;
        for (const Measure& metric : plan.metrics)
            fingerprint.addText(metric.take + ':' + metric.of);
        outline.scenario = m_arms.front().prepared->stage.scenario;
        outline.fingerprint = fingerprint.value();
        outline.nodes = m_nodes;
        m_metricCount = outline.metrics.size();
        return m_warnings;
    }

    Checked<RunResult> run(std::size_t index, std::uint64_t seed) const override {
        const ReadyArm& arm = m_arms[index];
        sim::Simulation simulation(arm.prepared, seed);
        // What a probe has compiled is worth keeping, and it is not for several threads.
        debug::Probe& probe = m_probes.local().try_emplace(arm.logic, simulation).first->second;
        probe.moveTo(simulation);
        return {
            Follower(simulation, probe, arm, m_teams, {m_nodes, m_logics[arm.logic].nodes, probe}).run(m_metricCount)};
    }

private:
    // Arms that differ only in their overrides share what was compiled.
    Diagnostics addArm(const Plan& plan, const Arm& arm, Hash& fingerprint) {
        const auto isAlike = [&](const Arm& other) {
            return other.project == arm.project && other.setup.presets == arm.setup.presets &&
                   other.setup.off == arm.setup.off;
        };
        const std::size_t alike = std::ranges::find_if(plan.arms, isAlike) - plan.arms.begin();
        const bool isNew = alike == m_arms.size();
        Checked<std::shared_ptr<const sim::Prepared>> prepared =
            isNew ? sim::prepare(*arm.project, arm.setup)
                  : sim::prepare(*arm.project, arm.setup, m_arms[alike].prepared->logic);
        if (!prepared)
            return prepared.diagnostics;
        if (m_arms.empty() || m_arms.size() + 1 == plan.arms.size())
            m_warnings.add(prepared.diagnostics);
        Scenario scenario = **sim::findScenario(*arm.project, arm.setup.scenario);
        ReadyArm ready{*prepared, isNew ? m_logics.size() : m_arms[alike].logic, scenario.metrics};
        for (const Measure& metric : plan.metrics) {
            std::erase_if(ready.metrics, [&](const Measure& old) { return old.name == metric.name; });
            ready.metrics.push_back(metric);
        }
        m_arms.push_back(std::move(ready));
        if (!isNew)
            return {};
        m_logics.push_back({(*prepared)->logic, listNodes(*(*prepared)->logic, m_nodes)});
        // Neither the layout nor a test changes a run.
        scenario.tests.clear();
        fingerprint.addText(writeExport((*prepared)->project) + writeProject({.scenarios = {scenario}}));
        return {};
    }

    // Those that have an agent in some arm; with a director, who may spawn any, all.
    void listTeams() {
        for (const ReadyArm& arm : m_arms) {
            const sim::Stage& stage = arm.prepared->stage;
            for (int team = 0; team < std::ssize(stage.teams); ++team)
                if (std::ranges::count(m_teams, stage.teams[team]) == 0 &&
                    (stage.director >= 0 || std::ranges::any_of(stage.actors, [&](const sim::Actor& actor) {
                         return actor.team == team && !actor.isItem;
                     })))
                    m_teams.push_back(stage.teams[team]);
        }
    }

    static Diagnostics addMetrics(ReadyArm& arm, std::vector<Metric>& all) {
        if (arm.metrics.empty())
            return {};
        const sim::Prepared& prepared = *arm.prepared;
        Checked<lab::TestPlan> plan =
            lab::planMetrics(prepared.project, prepared.compiled, prepared.stage, arm.metrics);
        if (plan && findNamed(arm.metrics, all.front().name))
            plan.diagnostics.error({}, quote(all.front().name) + " is a built-in metric; choose another name");
        if (plan.diagnostics.hasErrors())
            return plan.diagnostics;
        for (std::size_t i = 0; i < arm.metrics.size(); ++i) {
            using Take = lab::CompiledMeasure;
            const Take& measure = plan->measures[i];
            const bool isTruth = measure.type.kind == expr::Type::boolean;
            const bool keepsValue =
                measure.take == Take::last || measure.take == Take::min || measure.take == Take::max;
            if (!findNamed(all, arm.metrics[i].name))
                all.push_back({arm.metrics[i].name,
                               isTruth && keepsValue                   ? Unit::rate
                               : isTruth && measure.take == Take::mean ? Unit::share
                                                                       : Unit::number,
                               arm.metrics[i].help});
            arm.places.push_back(indexOfNamed(all, arm.metrics[i].name));
        }
        arm.watches.emplace(arm.plan.emplace(std::move(*plan)).overview, *prepared.program);
        return {};
    }

    std::vector<SharedLogic> m_logics;
    std::vector<ReadyArm> m_arms;
    std::vector<std::string> m_teams;
    std::vector<Outline::Node> m_nodes;
    std::size_t m_metricCount = 0;
    Diagnostics m_warnings;
    mutable tbb::enumerable_thread_specific<std::map<std::size_t, debug::Probe>> m_probes; // by logic
};

} // namespace

Checked<std::unique_ptr<Runner>> prepareSandbox(const Plan& plan, Outline& outline) {
    auto runner = std::make_unique<SandboxRunner>();
    Checked<std::unique_ptr<Runner>> result{std::nullopt, runner->prepare(plan, outline)};
    if (!result.diagnostics.hasErrors())
        result.value = std::move(runner);
    return result;
}

} // namespace nerve::batch
