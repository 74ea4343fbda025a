#include "widgets/graph/node_offers.h"

#include "core/base/text.h"
#include "core/presets/presets.h"
#include "widgets/document/graph_structure.h"
#include "widgets/document/sandbox_edits.h"
#include "widgets/theme/plain_text.h"

#include <QCoreApplication>

#include <map>

namespace nerve::ui {
namespace {

struct Text {
    Q_DECLARE_TR_FUNCTIONS(NodeOffers)
};

// The graph, and all that run it.
std::set<std::string> graphsAbove(const Project& project, const Graph& graph) {
    std::multimap<std::string, std::string> users;
    for (const Graph& user : project.graphs)
        for (const Node& node : user.nodes)
            if (std::string used = referredGraph(node); !used.empty())
                users.emplace(std::move(used), user.name);
    std::set<std::string> above{graph.name};
    for (std::vector<std::string> open{graph.name}; !open.empty();) {
        const auto range = users.equal_range(open.back());
        open.pop_back();
        for (auto user = range.first; user != range.second; ++user)
            if (above.insert(user->second).second)
                open.push_back(user->second);
    }
    return above;
}

} // namespace

Offer plainOffer(const NodeDescriptor& type) {
    return {.type = &type, .title = toQt(type.title), .help = toQt(type.help)};
}

std::vector<Offer> offersFor(const Project& project, const Graph& graph, const std::vector<const Node*>& states) {
    std::vector<Offer> offers;
    // A placeholder only stands for what an importer could not translate.
    for (const NodeDescriptor& type : nodeDescriptors())
        if (type.name != "placeholder")
            offers.push_back(plainOffer(type));
    const auto add = [&](std::string_view typeName, SettingKind kind, const std::string& value, const QString& title,
                         const QString& what, const std::string& help) {
        const NodeDescriptor* type = findDescriptor(typeName);
        for (const Setting& setting : type->settings)
            if (setting.kind == kind)
                return offers.push_back(
                    {type, std::string(setting.name), value, title, what, toQt(help.empty() ? type->help : help)});
    };
    for (const Action& action : project.vocabulary.actions)
        add("action", SettingKind::action, action.name, toQt(action.name), Text::tr("action"), action.help);
    const std::set<std::string> above = graphsAbove(project, graph);
    for (const Graph& inner : project.graphs)
        if (above.count(inner.name) == 0)
            add("subtree", SettingKind::graph, inner.name, toQt(inner.name), graphKind(inner), inner.help);
    for (const GraphSlot& slot : project.graphSlots)
        add("slot", SettingKind::slot, slot.name, toQt(slot.name), Text::tr("slot"), slot.help);
    for (const JobType& job : project.vocabulary.jobs) {
        const QString name = toQt(job.name);
        add("job", SettingKind::job, job.name, name, Text::tr("job"), job.help);
        add("next_job", SettingKind::job, job.name, QStringLiteral("→ ") + name, Text::tr("next job"), job.help);
        add("post_job", SettingKind::job, job.name, Text::tr("Post %1").arg(name), Text::tr("job"), job.help);
    }
    for (const EventType& event : project.vocabulary.events) {
        const QString name = toQt(event.name);
        add("emit", SettingKind::event, event.name, Text::tr("Emit %1").arg(name), Text::tr("event"), event.help);
        add("wait_for_event", SettingKind::event, event.name, Text::tr("Wait for %1").arg(name), Text::tr("event"),
            event.help);
    }
    for (const Node* state : states)
        add("transition", SettingKind::state, state->id, QStringLiteral("→ ") + nodeTitle(*state),
            Text::tr("transition"), {});

    std::set<std::string> named;
    const auto addConsiderations = [&](const Project& home) {
        for (const Node& shared : home.considerations)
            if (named.insert(shared.id).second)
                add("use", SettingKind::consideration, shared.id, toQt(shared.id), Text::tr("consideration"),
                    shared.help);
    };
    addConsiderations(project);
    std::for_each(presets().begin(), presets().end(), addConsiderations);

    for (const Action& action : sandboxVocabulary().actions) {
        if (findNamed(project.vocabulary.actions, action.name))
            continue;
        add("action", SettingKind::action, action.name, toQt(action.name), Text::tr("sandbox action"), action.help);
        offers.back().needsDeclaring = true;
    }
    return offers;
}

} // namespace nerve::ui
