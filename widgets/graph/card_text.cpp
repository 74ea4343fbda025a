#include "widgets/graph/card_text.h"

#include "core/base/text.h"
#include "core/presets/presets.h"
#include "core/preview/terms.h"
#include "widgets/document/graph_structure.h"
#include "widgets/theme/plain_text.h"
#include "widgets/utility/curve_shape.h"

#include <QCoreApplication>
#include <QTransform>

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

// The consideration that a `use` node names, or else the node itself.
const Node& writtenOut(const Project& project, const Node& node) {
    const std::string name = settingOfKind(node, SettingKind::consideration);
    const auto among = [&](const Project& home) -> const Node* {
        for (const Node& named : home.considerations)
            if (named.id == name)
                return &named;
        return nullptr;
    };
    if (name.empty())
        return node;
    const Node* named = among(project);
    for (const Project& preset : presets())
        named = named ? named : among(preset);
    return named ? *named : node;
}

bool isConstant(const Project& project, const std::string& name) {
    const auto& enumerations = project.vocabulary.enumerations;
    return name == "true" || name == "false" || name == "none" || findNamed(project.parameters, name) ||
           std::any_of(enumerations.begin(), enumerations.end(), [&](const Enumeration& enumeration) {
               return std::count(enumeration.members.begin(), enumeration.members.end(), name) > 0;
           });
}

void describeConsideration(CardText& card, const Project& project, const Node& node) {
    const Node& written = writtenOut(project, node);
    const preview::TermFinder terms(project);
    const auto textOf = [&](std::string_view setting) {
        return settingText((node.settings.find(setting) ? node : written).settings[setting]);
    };
    const auto end = [&](const char* setting, double otherwise) {
        const auto declared = [&](const preview::Term& term) {
            const Parameter* parameter = findNamed(project.parameters, term.text);
            return parameter ? std::optional(parameter->value.asNumber()) : std::nullopt;
        };
        return trim(textOf(setting)).empty() ? otherwise : terms.evaluate(textOf(setting), declared);
    };
    for (const QPointF& point : curveOutline(written))
        card.curve << point;
    // The card has no scale, so on it the input must always grow to the right.
    if (const std::optional<double> low = card.curve.isEmpty() ? std::nullopt : end("low", 0))
        if (*low > end("high", 1).value_or(*low))
            card.curve = QTransform(-1, 0, 0, 1, 1, 0).map(card.curve);
    const NodeDescriptor* type = findDescriptor(written.type);
    for (const Setting& setting : type ? std::span(type->settings) : std::span<const Setting>()) {
        if (setting.kind != SettingKind::expression || setting.common)
            continue;
        // The same terms as the preview has sliders for.
        terms.rewrite(textOf(setting.name), [&](const preview::Term& term) {
            if (!isConstant(project, term.text))
                card.inputs << toQt(term.text.substr(term.text.starts_with("self.") ? 5 : 0)).simplified();
            return term.text;
        });
    }
    card.inputs.removeDuplicates();
}

} // namespace

CardText CardCache::textOf(const Project& project, const Node& node, const Surroundings& around) {
    if (const auto found = m_cards.find(node.id); found != m_cards.end() && found->second.first == node)
        return found->second.second;
    CardText text = cardText(project, node, around);
    const Role role = roleOf(node.type);
    if (role != Role::state && role != Role::transition && role != Role::nextJob && referredGraph(node).empty())
        m_cards[node.id] = {node, text};
    return text;
}

CardText cardText(const Project& project, const Node& node, const Surroundings& around) {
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
        const Node* target = around.target;
        const QString way = QStringLiteral("→ ") + (target ? nodeTitle(*target) : id.empty() ? "?" : toQt(id));
        if (node.label.empty())
            card.title = way;
        else
            phrases.prepend(way);
    } else if (type->role == Role::state) {
        if (around.isFirstState)
            phrases.prepend(Text::tr("first state"));
    } else if (type->role == Role::switchCase && phrases.isEmpty()) {
        phrases << Text::tr("any value");
    } else if (type->role == Role::nextJob && !node.settings.find("when") &&
               (!node.settings.find("after") || settingText(node.settings["after"]) == "end")) {
        const Node* parent = around.parent;
        phrases.prepend(parent && parent->type == "jobs" ? Text::tr("when idle") : Text::tr("afterwards"));
    } else if (type->role == Role::rule && phrases.isEmpty()) {
        phrases << Text::tr("at every tick");
    } else if (type->role == Role::consideration) {
        describeConsideration(card, project, node);
    }
    if (const QString deed = deedTitle(node); !deed.isEmpty() && !node.label.empty())
        phrases.prepend(type->role == Role::job ? Text::tr("job %1").arg(deed) : deed);
    card.detail = phrases.isEmpty() ? toQt(type->title).toLower() : phrases.join(" · ").simplified();
    return card;
}

} // namespace nerve::ui
