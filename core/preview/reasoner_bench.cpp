#include "core/preview/reasoner_bench.h"

#include "core/sim/minds.h"

#include <utility>

namespace nerve::preview {
namespace {

constexpr const char* benchName = "preview";

std::vector<std::string> attributeNames(const ReasonerModel& model) {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < model.inputs().size(); ++i)
        names.push_back("input_" + std::to_string(i));
    return names;
}

// The reasoner alone, with attributes for its inputs and an endless wait for each behaviour. With `forced`, that choice
// wins whatever the inputs.
Project benchProject(const ReasonerModel& model, std::optional<int> forced) {
    const std::vector<std::string> names = attributeNames(model);
    Project project;
    for (std::size_t i = 0; i < names.size(); ++i)
        project.vocabulary.attributes.push_back({names[i], model.inputs()[i].isBool ? "bool" : "number"});
    const auto withInputs = [&](const Node& node, Json settings, int choice) {
        for (const std::string& name : scoredSettings(node))
            settings.set(name, model.rewrite(settingText(node.settings[name]), choice, names));
        return Node{.id = node.id, .type = node.type, .settings = std::move(settings)};
    };

    const Node& source = model.reasoner();
    Node reasoner = withInputs(source, {}, -1);
    reasoner.type = "reasoner";
    reasoner.settings.set("select", model.selection() == "weighted" ? "highest" : model.selection());
    if (source.type == "reasoner" && source.settings.find("compensate"))
        reasoner.settings.set("compensate", source.settings["compensate"]);
    if (forced)
        reasoner.settings.set("budget", "1");
    Graph graph{model.graph(), reasoner.id};
    for (int i = 0; i < std::ssize(model.choices()); ++i) {
        const Node& written = model.choices()[i].node;
        Node choice = forced ? Node{written.id, written.type} : withInputs(written, {}, i);
        const auto add = [&](Node child) {
            choice.children.push_back(child.id);
            graph.nodes.push_back(std::move(child));
        };
        if (forced)
            choice.settings.set("weight", i == *forced ? "1" : "0");
        else
            for (const Node& consideration : model.choices()[i].considerations)
                add(withInputs(consideration, consideration.settings, i));
        add({.id = written.id + " (running)", .type = "wait", .settings = Json().set("duration", "1000")});
        reasoner.children.push_back(choice.id);
        graph.nodes.push_back(std::move(choice));
    }
    graph.nodes.push_back(std::move(reasoner));
    project.graphs = {std::move(graph)};
    project.brains = {{.name = benchName, .graphs = {model.graph()}}};
    project.kinds = {{benchName, benchName}};
    return project;
}

// A save carries a running choice over to a program that differs in its considerations.
void startChoice(const ReasonerModel& model, int choice, const LoneAgent& agent) {
    const Checked<LoneAgent> starter = LoneAgent::create(benchProject(model, choice));
    if (!starter)
        return;
    starter->tick(0);
    std::size_t size = 0;
    nerve_world_save(starter->world(), nullptr, 0, &size);
    std::string save(size, ' ');
    nerve_world_save(starter->world(), save.data(), size, &size);
    nerve_world_restore(agent.world(), save.data(), size, nullptr);
}

struct Listener {
    void hear(const NerveTraceEvent& event) {
        using sim::numberIn;
        if (event.kind == NERVE_TRACE_APPRAISED)
            appraisals.push_back(
                {event.node, numberIn(event.base), numberIn(event.multiplier), numberIn(event.priority)});
        else if (event.kind == NERVE_TRACE_SCORED)
            scores.push_back({event.graph, event.reasoner, event.node, "", event.utility, event.priority.as.number,
                              event.vetoed, false, std::exchange(appraisals, {})});
        else if (event.kind == NERVE_TRACE_CHOSEN)
            for (debug::Score& score : scores)
                score.chosen = score.chosen || score.choice == event.node;
    }

    std::vector<debug::Appraisal> appraisals;
    std::vector<debug::Score> scores;
};

} // namespace

Checked<ReasonerBench> ReasonerBench::create(const ReasonerModel& model, int running) {
    Checked<LoneAgent> agent = LoneAgent::create(benchProject(model, std::nullopt));
    if (!agent)
        return {std::nullopt, agent.diagnostics};
    if (running >= 0)
        startChoice(model, running, *agent);
    ReasonerBench bench(std::move(*agent));
    for (std::size_t i = 0; const std::string& name : attributeNames(model))
        bench.m_inputs.emplace_back(bench.m_agent.fact(name), model.inputs()[i++].isBool);
    std::size_t size = 0;
    nerve_world_snapshot(bench.m_agent.world(), nullptr, 0, &size);
    bench.m_start.resize(size);
    nerve_world_snapshot(bench.m_agent.world(), bench.m_start.data(), size, &size);
    return {std::move(bench)};
}

std::vector<debug::Score> ReasonerBench::score(const InputValues& values) const {
    NerveWorld* const world = m_agent.world();
    nerve_world_roll_back(world, m_start.data(), m_start.size());
    const NerveAgent agent = m_agent.handle();
    for (std::size_t i = 0; const auto& [fact, isBool] : m_inputs) {
        const std::optional<double>& value = values[i++];
        nerve_set(world, agent, fact,
                  !value   ? nerve_absent()
                  : isBool ? nerve_bool(*value != 0)
                           : nerve_number(*value));
    }
    Listener listener;
    nerve_bind_trace(
        world, [](void* user, const NerveTraceEvent* event) { static_cast<Listener*>(user)->hear(*event); }, &listener);
    nerve_trace_agent(world, agent, true);
    m_agent.tick(1);
    nerve_bind_trace(world, nullptr, nullptr);
    return std::move(listener.scores);
}

int runnerUp(const std::vector<debug::Score>& scores) {
    int best = -1;
    const auto rank = [&](int i) { return std::pair(scores[i].priority, scores[i].utility); };
    for (int i = 0; i < std::ssize(scores); ++i)
        if (!scores[i].chosen && scores[i].utility > 0 && (best < 0 || rank(i) > rank(best)))
            best = i;
    return best;
}

std::vector<Verdict> sweep(const ReasonerBench& bench, InputValues values, const Axis& x, int columns, const Axis& y,
                           int rows) {
    const auto set = [&](const Axis& axis, int cell, int cells) {
        if (axis.input >= 0)
            values[axis.input] = axis.valueAt((cell + 0.5) / cells);
    };
    std::vector<Verdict> verdicts;
    for (int row = 0; row < rows; ++row) {
        set(y, row, rows);
        for (int column = 0; column < columns; ++column) {
            set(x, column, columns);
            Verdict& verdict = verdicts.emplace_back();
            for (const debug::Score& score : bench.score(values)) {
                if (score.chosen)
                    verdict.winners.push_back(static_cast<int>(verdict.utilities.size()));
                verdict.utilities.push_back(score.utility);
            }
        }
    }
    return verdicts;
}

} // namespace nerve::preview
