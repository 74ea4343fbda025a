#include "widgets/graph/card_text.h"

#include "core/base/text.h"
#include "widgets/document/graph_structure.h"
#include "widgets/theme/plain_text.h"

#include <QCoreApplication>

#include <algorithm>

namespace nerve::ui {
namespace {

struct Text {
    Q_DECLARE_TR_FUNCTIONS(CardText)
};

// A value goes without its name where the type of the node says what it is.
QString settingPhrase(const Node& node, const NodeDescriptor& type, const Setting& setting) {
    const Json& value = node.settings[setting.name];
    QString text = toQt(settingText(value));
    QString name = toQt(setting.name).replace('_', ' ');
    const auto own =
        std::count_if(type.settings.begin(), type.settings.end(), [](const Setting& other) { return !other.common; });
    const bool isObvious =
        &setting == mainSetting(type) && (setting.required || own == 1 || setting.kind == SettingKind::rows);
    if (text.isEmpty())
        return {};
    switch (setting.kind) {
    case SettingKind::arguments:
    case SettingKind::outputs:
    case SettingKind::ports: {
        QStringList members;
        for (const Json& member : value.items())
            members << toQt(settingText(member));
        return (setting.kind == SettingKind::outputs ? QStringLiteral("→ ") : QString()) + members.join(", ");
    }
    case SettingKind::action:
    case SettingKind::consideration:
        return node.label.empty() ? QString() : text;
    case SettingKind::job:
    case SettingKind::agentKind:
    case SettingKind::itemKind:
    case SettingKind::flag:
    case SettingKind::state:
        return {};
    case SettingKind::variable:
        return QStringLiteral("→ ") + text;
    case SettingKind::toggle:
        return text == "true" ? name : QString();
    case SettingKind::event:
        return isObvious ? text : Text::tr("on %1").arg(text);
    case SettingKind::option:
        if (&setting == mainSetting(type) && own > 1)
            return text;
        return text == toQt(setting.initial) ? QString() : name + ' ' + text;
    default:
        return isObvious ? text : name + ' ' + text;
    }
}

// What is claimed, and by how many. Who gets it is left to the inspector.
QStringList claimPhrases(const Node& node) {
    const auto text = [&](const char* setting) { return toQt(settingText(node.settings[setting])); };
    QStringList phrases{text("name"), text("key")};
    if (!text("capacity").isEmpty())
        phrases << Text::tr("up to %1").arg(text("capacity"));
    phrases.removeAll(QString());
    return phrases;
}

QStringList settingPhrases(const Node& node, const NodeDescriptor& type) {
    if (node.type == "claim")
        return claimPhrases(node);
    QStringList phrases;
    for (const Setting& setting : type.settings) {
        // A behaviour's common settings are its guard, which has a line of its own.
        if (setting.common && type.role == Role::behaviour)
            continue;
        // "negate" turns the meaning of the rest round, so it must not be what is cut off. Nor must short words that
        // follow a long expression.
        const bool leads = setting.name == "negate" || (node.type == "spawn" && setting.name == "count") ||
                           (type.role == Role::nextJob && (setting.name == "after" || setting.name == "when")) ||
                           (type.role == Role::rule && setting.name != "when");
        if (const QString phrase = settingPhrase(node, type, setting); !phrase.isEmpty())
            phrases.insert(leads ? 0 : phrases.size(), phrase);
    }
    return phrases;
}

} // namespace

CardText cardText(const Project& project, const Graph& graph, const Node& node) {
    CardText card{nodeTitle(node)};
    const NodeDescriptor* type = findDescriptor(node.type);
    if (!type) {
        card.detail = Text::tr("unknown: %1").arg(toQt(node.type));
        return card;
    }
    const Action* action = findNamed(project.vocabulary.actions, settingOfKind(node, SettingKind::action));
    card.hasStatus = type->role == Role::rule || node.type == "lock" || node.type == "claim" ||
                     node.type == "find_places" || node.type == "slot" ||
                     (node.type == "action" && action && action->slowAbort);
    if (const QString guard = toQt(settingText(node.settings["guard"])).simplified();
        type->role == Role::behaviour && !guard.isEmpty())
        card.guard = Text::tr("if %1").arg(guard);
    const std::string innerName = referredGraph(node);
    if (const Graph* inner = innerName.empty() ? nullptr : findNamed(project.graphs, innerName)) {
        card.detail = node.label.empty() ? graphKind(*inner) : toQt(inner->name) + " · " + graphKind(*inner);
        return card;
    }
    QStringList phrases = settingPhrases(node, *type);
    if (type->role == Role::transition) {
        if (phrases.isEmpty())
            phrases << Text::tr("at once");
        const std::string id = settingOfKind(node, SettingKind::state);
        const Node* target = graph.find(id);
        const QString way = QStringLiteral("→ ") + (target ? nodeTitle(*target) : id.empty() ? "?" : toQt(id));
        if (node.label.empty())
            card.title = way;
        else
            phrases.prepend(way);
    } else if (type->role == Role::state) {
        if (const std::vector<const Node*> states = statesAround(graph, node); !states.empty() && states[0] == &node)
            phrases.prepend(Text::tr("first state"));
    } else if (type->role == Role::switchCase && phrases.isEmpty()) {
        phrases << Text::tr("any value");
    } else if (type->role == Role::nextJob && !node.settings.find("when") &&
               (!node.settings.find("after") || settingText(node.settings["after"]) == "end")) {
        const Node* parent = parentOf(graph, node.id);
        phrases.prepend(parent && parent->type == "jobs" ? Text::tr("when idle") : Text::tr("afterwards"));
    } else if (type->role == Role::rule && phrases.isEmpty()) {
        phrases << Text::tr("at every tick");
    }
    if (const QString deed = deedTitle(node); !deed.isEmpty() && !node.label.empty())
        phrases.prepend(type->role == Role::job ? Text::tr("job %1").arg(deed) : deed);
    card.detail = phrases.isEmpty() ? toQt(type->title).toLower() : phrases.join(" · ").simplified();
    return card;
}

} // namespace nerve::ui
