#include "core/compile/director.h"

#include "core/base/text.h"
#include "core/compile/facts.h"
#include "core/compile/names.h"

namespace nerve::compile {
namespace {

Place placeOf(const Brain& brain, const Insight& insight) {
    return Place{"brain", brain.name}.in("insight", insight.name);
}

} // namespace

void layOutDirector(BrainBuilder& builder, const Brain& brain) {
    const Place place{"brain", brain.name};
    if (!brain.isDirector) {
        if (!brain.insights.empty())
            builder.diagnostics.error(place.at("insights"), R"(only a brain with "director": true has insights)");
        return;
    }
    builder.brain.isDirector = true;
    if (brain.senses != Senses())
        builder.diagnostics.error(place.at("senses"),
                                  "a director has no body and sees everything, so it has no senses");
    for (const Brain& other : builder.project.brains)
        if (&other < &brain)
            builder.brain.firstInsight += static_cast<std::uint32_t>(other.insights.size());

    expr::Symbols& fields = builder.brain.scope.tables[expr::propsTable].fields;
    for (auto& field : fields)
        if (!field.second.barred.empty())
            field.second.barred = "is private; for the director to know it, add it to the brain's insights";
    Names names(Names::identifier, builder.diagnostics);
    for (const Insight& insight : brain.insights) {
        const Place here = placeOf(brain, insight);
        const expr::Type type = FactReader(builder.schema, builder.diagnostics).type(insight.type, here);
        if (names.declare(insight.name, here) && fields.contains(insight.name) && fields[insight.name].barred.empty())
            builder.diagnostics.error(here.at("name"), "the director already sees " + quote(insight.name));
        std::uint32_t& cell = builder.rowCells[expr::propsTable];
        fields[insight.name] = {type, cell};
        builder.brain.insights.push_back(
            {{}, std::exchange(cell, cell + type.width()), type.width(), insight.name, type});
    }
}

void checkPowers(BrainBuilder& builder, const Node& node, const Place& place) {
    if (builder.madeUp)
        return;
    const NodeDescriptor* descriptor = findDescriptor(node.type);
    const std::string audience = settingText(node.settings["to"]);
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
