#include "core/compile/director.h"

#include "core/base/text.h"
#include "core/compile/facts.h"
#include "core/compile/names.h"

namespace nerve::compile {
namespace {

Place placeOf(const Brain& brain, const Insight& insight) {
    return Place{"brain", brain.name}.in("insight", insight.name);
}

const Node* firstChildOf(const Project& project, const Node& parent) {
    for (const Graph& graph : project.graphs) {
        if (parent.children.empty() || graph.nodes.empty() || std::less<>()(&parent, &graph.nodes.front()) ||
            std::less<>()(&graph.nodes.back(), &parent))
            continue;
        for (const Node& node : graph.nodes)
            if (node.id == parent.children.front())
                return &node;
    }
    return nullptr;
}

bool anyBrainCanDo(const Project& project, const std::string& job) {
    for (const Graph& graph : project.graphs)
        for (const Node& node : graph.nodes)
            if (node.type == "job" && settingText(node.settings["job"]) == job)
                return true;
    return false;
}

void warnOfSlips(BrainBuilder& builder, const Node& node, const Place& place) {
    const auto text = [&](const char* setting) { return settingText(node.settings[setting]); };
    const char* const amount = node.type == "rule" ? "cooldown" : node.type == "spawn" ? "count" : nullptr;
    if (amount && parseNumber(text(amount)).value_or(0) < 0)
        builder.diagnostics.warning(place.at(amount), "a negative " + std::string(amount) + " counts as 0");
    if (node.type == "rule" && text("fires") != "once" && (text("when") + text("event") + text("cooldown")).empty())
        if (const Node* first = firstChildOf(builder.project, node);
            first && (first->type == "spawn" || first->type == "place_item"))
            builder.diagnostics.warning(place, "this rule adds something at every tick; give it a 'when', an 'event' "
                                               "or a 'cooldown', or let it fire once");
    if (node.type == "post_job" && !text("to").empty() && findNamed(builder.schema.jobs, text("job")) &&
        !anyBrainCanDo(builder.project, text("job")))
        builder.diagnostics.warning(place.at("job"),
                                    "no brain has a way to do " + quote(text("job")) + ", so it will be refused");
}

} // namespace

void layOutDirector(BrainBuilder& builder, const Brain& brain) {
    const Place place{"brain", brain.name};
    if (!brain.isDirector && !brain.isTeam) {
        if (!brain.insights.empty())
            builder.diagnostics.error(place.at("insights"),
                                      R"(only a brain with "director": true or "team": true has insights)");
        return;
    }
    if (brain.isDirector && brain.isTeam)
        builder.diagnostics.error(place.at("team"), "a brain is a director's or a team's, not both");
    const std::string who = brain.isDirector ? "director" : "team brain";
    builder.brain.isDirector = brain.isDirector;
    builder.brain.isTeam = !brain.isDirector;
    if (brain.senses != Senses())
        builder.diagnostics.error(place.at("senses"),
                                  "a " + who + " has no body and " +
                                      (brain.isDirector ? "sees everything" : "knows what its members know") +
                                      ", so it has no senses");
    if (builder.brain.isTeam) {
        builder.brain.memberCell = builder.rowCells[expr::propsTable]++;
        addPropView(builder, "members", {builder.brain.memberCell, 1});
    }
    for (const Brain& other : builder.project.brains)
        if (&other < &brain)
            builder.brain.firstInsight += static_cast<std::uint32_t>(other.insights.size());

    expr::Symbols& fields = builder.brain.scope.tables[expr::propsTable].fields;
    for (auto& field : fields)
        if (!field.second.barred.empty())
            field.second.barred = "is private; for the " + who + " to know it, add it to the brain's insights";
    Names names(Names::identifier, builder.diagnostics);
    for (const Insight& insight : brain.insights) {
        const Place here = placeOf(brain, insight);
        const expr::Type type = FactReader(builder.schema, builder.diagnostics).type(insight.type, here);
        if (names.declare(insight.name, here) && fields.contains(insight.name) && fields[insight.name].barred.empty())
            builder.diagnostics.error(here.at("name"), "the " + who + " already sees " + quote(insight.name));
        std::uint32_t& cell = builder.rowCells[expr::propsTable];
        fields[insight.name] = {type, cell};
        builder.brain.insights.push_back(
            {{}, std::exchange(cell, cell + type.width()), type.width(), insight.name, type});
    }
}

void checkPowers(BrainBuilder& builder, const Node& node, const Place& place) {
    if (builder.madeUp)
        return;
    warnOfSlips(builder, node, place);
    const NodeDescriptor* descriptor = findDescriptor(node.type);
    const std::string audience = settingText(node.settings["to"]);
    if (builder.brain.isTeam && node.type == "action")
        builder.report(place, "a team brain has no body to act with; post a job to one of its members");
    if (builder.brain.isDirector && node.type == "claim")
        builder.report(place, "a claim would keep agents out, and " + std::string(directorsPowers));
    if (!builder.brain.isDirector) {
        if (descriptor && descriptor->category == Category::director && descriptor->role == Role::behaviour &&
            descriptor->ports.empty())
            builder.report(place, "only a director can " + lowerCase(descriptor->title) +
                                      R"(; use this in a brain with "director": true)");
    } else if (node.type == "action") {
        builder.report(place, "this is an action, and " + std::string(directorsPowers) +
                                  ". To send an agent somewhere, post it a job");
    } else if (node.type == "emit" && !audience.empty() && audience != "self") {
        builder.report(place.at("to"), "this sends an event to agents, and " + std::string(directorsPowers));
    }
}

void Disclosures::compileFor(BrainBuilder& builder) {
    std::size_t index = 0;
    for (const Brain& director : builder.project.brains) {
        for (const Insight& insight : director.insights) {
            m_progress.resize(std::max(m_progress.size(), index + 1));
            Progress& progress = m_progress[index++];
            Diagnostics reportedWithTheDirector;
            const expr::Type type = FactReader(builder.schema, reportedWithTheDirector).type(insight.type, {});
            const std::string& text = trim(insight.value).empty() ? insight.name : insight.value;
            const expr::Compiled compiled = expr::compile(text, type, builder.brain.scope, {}, builder.brain.code);
            builder.brain.disclosures.push_back(compiled.expression);
            progress.answered = progress.answered || !compiled.error;
            if (compiled.error && builder.brain.assessments.size() >= progress.assessments) {
                progress.assessments = builder.brain.assessments.size();
                progress.failure = {Severity::error, compiled.error->message,
                                    expr::locate(placeOf(director, insight).at("value"), text, compiled.error->span)};
            }
        }
    }
}

void Disclosures::finish(Diagnostics& diagnostics) const {
    for (const Progress& progress : m_progress)
        if (!progress.answered)
            diagnostics.error(progress.failure.place, progress.failure.message);
}

} // namespace nerve::compile
