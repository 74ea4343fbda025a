// The inspector's fields for a node's settings, from its descriptor alone.
#include "widgets/inspector/pages.h"

#include "core/base/text.h"
#include "core/presets/presets.h"
#include "core/sim/arms.h"
#include "widgets/document/declaration_edits.h"
#include "widgets/document/graph_edits.h"
#include "widgets/document/graph_structure.h"
#include "widgets/document/record_edits.h"
#include "widgets/document/sandbox_edits.h"
#include "widgets/document/selection.h"
#include "widgets/theme/plain_text.h"

namespace nerve::ui {
namespace {

QStringList considerationNames(const Project& project) {
    QStringList names;
    for (const Node& own : project.considerations)
        names << toQt(own.id);
    for (const Project& preset : presets())
        for (const Node& offered : preset.considerations)
            names << toQt(offered.id);
    names.removeDuplicates();
    return names;
}

// The variables of that type, or with an empty one of any, that the graph's nodes may write.
QStringList writableNames(const Project& project, const Graph& graph, const std::string& type) {
    QStringList names;
    for (const Field& variable : graph.variables)
        if (type.empty() || variable.type == type)
            names << toQt(variable.name);
    for (const GraphPort& port : graph.ports)
        if ((type.empty() || port.type == type) && port.direction != "in")
            names << toQt(port.name);
    for (const Variable& variable : project.variables)
        if (type.empty() || variable.type == type)
            names << toQt(variable.name);
    return names;
}

QString exampleOf(const Page& page, const std::string& type) {
    const QString example = type == "entity"   ? "first(hostiles)"
                            : type == "vector" ? "vec(3, 4)"
                                               : page.membersOf(type).value(0);
    return example.isEmpty() ? example : Page::tr("as in %1").arg(example);
}

void addArming(Page& page, const Graph& graph, const std::string& weapon) {
    constexpr std::size_t mostListed = 3;
    const Project& project = page.project();
    if (!toQtList(weaponNames(project)).contains(toQt(weapon)))
        return;
    std::set<std::string> brains;
    for (const Brain& brain : project.brains)
        if (toQtList(graphsOf(project, brain)).contains(toQt(graph.name)))
            brains.insert(brain.name);
    std::vector<const Kind*> unarmed = sim::unarmedKinds(page.resolved().kinds, project.scenarios, brains, weapon);
    unarmed.resize(std::min(unarmed.size(), mostListed));
    for (const Kind* kind : unarmed) {
        Json rows = kind->facts["weapons"].isArray() ? kind->facts["weapons"] : Json::array();
        rows.push(weaponRow(project, weapon));
        page.button("weapon." + kind->name + ".add", Page::tr("Give %1 the %2").arg(toQt(kind->name), toQt(weapon)),
                    [name = kind->name, rows](const Project& now) {
                        return editRecord(now, kindSection, name, "facts.weapons",
                                          [&](Kind& armed) { armed.facts.set("weapons", rows); });
                    })
            .help = Page::tr("Its range and damage are then on the kind's page.");
    }
}

class SettingFields {
public:
    using Store = std::function<Command(const Project&, const std::string& field, const std::string& text)>;

    SettingFields(Page& page, const Graph& graph, const Node& node, Place place, Store store)
        : m_page(page), m_project(page.project()), m_graph(graph), m_node(node), m_ref{graph.name, node.id},
          m_place(std::move(place)), m_store(std::move(store)) {}

    void add(const Setting& setting) const {
        switch (setting.kind) {
        case SettingKind::expression:
        case SettingKind::rows:
        case SettingKind::assignments:
        case SettingKind::points:
        case SettingKind::question:
            return addCode(setting);
        case SettingKind::option:
            return addOption(setting);
        case SettingKind::toggle:
            return addToggle(setting);
        case SettingKind::action:
            return addAction(setting);
        case SettingKind::event:
            return addEvent(setting);
        case SettingKind::graph:
            return addGraph(setting);
        case SettingKind::state:
            return addState(setting);
        case SettingKind::consideration:
            choice(setting, considerationNames(m_project));
            return;
        case SettingKind::job:
            return addJob(setting);
        case SettingKind::agentKind:
        case SettingKind::itemKind:
            return addKind(setting);
        case SettingKind::flag:
            return addFlag(setting);
        case SettingKind::mark:
            return addDeclared(setting, namesOf(m_project.vocabulary.marks), Page::tr("Declare marks"), "mark");
        case SettingKind::slot:
            return addSlot(setting);
        case SettingKind::places:
            return addPlaces(setting);
        case SettingKind::claim:
            return addClaim(setting);
        case SettingKind::variable:
            return addVariable(setting);
        case SettingKind::arguments:
        case SettingKind::outputs:
        case SettingKind::ports:
            return addMembers(setting);
        }
    }

private:
    std::string valueOf(const Setting& setting) const { return settingText(m_node.settings[setting.name]); }

    Row& field(Row::Kind kind, const std::string& key, const QString& title, const std::string& value) const {
        Row& row =
            m_page.field(kind, key, title, value, [store = m_store, key](const Project& now, const std::string& text) {
                return store(now, key, text);
            });
        row.place = m_place.at(key);
        return row;
    }

    Row& field(Row::Kind kind, const Setting& setting) const {
        Row& row = field(kind, std::string(setting.name), toQt(setting.title), valueOf(setting));
        row.help = toQt(setting.help);
        return row;
    }

    Row& choice(const Setting& setting, const QStringList& names) const {
        Row& row = field(Row::Kind::option, setting);
        row.options = setting.required ? names : QStringList{QString()} + names;
        row.placeholder = setting.required ? Page::tr("Choose…") : Page::tr("none");
        return row;
    }

    // For a name that decides which arguments, outputs or ports the node has.
    void reference(const Setting& setting, const QStringList& names) const {
        choice(setting, names).apply = m_page.applying(
            [ref = m_ref, key = std::string(setting.name)](const Project& now, const std::string& name) {
                return setNodeReference(now, ref, key, name);
            });
    }

    void addCode(const Setting& setting) const {
        Row& row = field(Row::Kind::code, setting);
        if (setting.type == "bool" || setting.type == "number")
            row.title += " · " + toQt(setting.type);
        row.placeholder = !setting.fallback.empty() ? toQt(setting.fallback)
                          : setting.required        ? Page::tr("required")
                                                    : Page::tr("none");
        if (setting.kind != SettingKind::assignments || !setting.required)
            return;
        m_page.note(toQt(setting.help));
        m_page.link(Page::tr("Declare variables"), {"variable"});
    }

    void addOption(const Setting& setting) const {
        Row& row = field(Row::Kind::option, setting);
        row.options = toQtList({setting.options.begin(), setting.options.end()});
        if (row.value.isEmpty())
            row.value = toQt(setting.initial);
    }

    void addToggle(const Setting& setting) const {
        field(Row::Kind::toggle, setting).value = valueOf(setting) == "true" ? "true" : "";
    }

    // Choosing one that only the sandbox has so far declares it.
    void addAction(const Setting& setting) const {
        Row& row = choice(setting, toQtList(namesOf(m_project.vocabulary.actions)));
        row.captions = row.options;
        for (const QString& name : toQtList(undeclaredOfSandbox(m_project, "action"))) {
            row.options << name;
            row.captions << Page::tr("%1 (of the sandbox)").arg(name);
        }
        row.apply = m_page.applying(
            [ref = m_ref, key = std::string(setting.name)](const Project& now, const std::string& name) {
                const auto naming = [&](const Project& project) { return setNodeReference(project, ref, key, name); };
                const Command declaring = declareFromSandbox(now, "action", name);
                return declaring.steps.empty() ? naming(now) : followedBy(now, declaring, naming);
            });
        if (const Action* action = findNamed(m_project.vocabulary.actions, valueOf(setting)))
            m_page.note(toQt(action->help));
    }

    void addEvent(const Setting& setting) const {
        reference(setting, toQtList(namesOf(m_project.vocabulary.events)));
        if (const EventType* event = findNamed(m_project.vocabulary.events, valueOf(setting)))
            m_page.note(toQt(event->help));
        else if (setting.required)
            m_page.link(Page::tr("Declare events"), {"event"});
    }

    void addJob(const Setting& setting) const {
        reference(setting, toQtList(namesOf(m_project.vocabulary.jobs)));
        if (const JobType* job = findNamed(m_project.vocabulary.jobs, valueOf(setting)))
            m_page.note(toQt(job->help));
        m_page.link(Page::tr("Declare jobs"), {"job"});
    }

    void addKind(const Setting& setting) const {
        QStringList names;
        for (const Kind& kind : m_page.resolved().kinds)
            if (const Brain* brain = findNamed(m_project.brains, kind.brain);
                setting.kind == SettingKind::agentKind ? brain && !brain->isDirector && !brain->isTeam : !brain)
                names << toQt(kind.name);
        choice(setting, names);
    }

    void addFlag(const Setting& setting) const {
        QStringList names;
        for (const Variable& variable : m_page.resolved().variables)
            if (variable.type == "bool" && variable.scope == "world")
                names << toQt(variable.name);
        choice(setting, names);
        if (names.isEmpty())
            m_page.note(toQt(setting.help));
        m_page.link(Page::tr("Declare variables"), {"variable"});
    }

    void addDeclared(const Setting& setting, const std::vector<std::string>& names, const QString& link,
                     const char* section) const {
        choice(setting, toQtList(names));
        m_page.link(link, {section});
    }

    void addSlot(const Setting& setting) const {
        addDeclared(setting, namesOf(m_project.graphSlots), Page::tr("Declare slots"), "slot");
        QStringList graphs = toQtList(graphsInSlot(m_project, valueOf(setting)));
        graphs.removeDuplicates();
        for (const QString& name : graphs)
            m_page.link(Page::tr("Open %1").arg(name), {"graph", name.toStdString()});
    }

    // A claim is declared by its use, so a slip of the pen would quietly make another.
    void addClaim(const Setting& setting) const {
        field(Row::Kind::text, setting).placeholder = Page::tr("required");
        QStringList names;
        for (const Graph& graph : m_project.graphs)
            for (const Node& node : graph.nodes)
                if (&node != &m_node && node.type == m_node.type)
                    names << toQt(settingText(node.settings[setting.name]));
        names.removeAll(QString());
        names.removeDuplicates();
        if (!names.isEmpty())
            m_page.note(Page::tr("Other nodes claim: %1").arg(names.join(", ")));
    }

    // Those that can take the answer, once the query is known.
    void addVariable(const Setting& setting) const {
        const std::string call = settingOfKind(m_node, SettingKind::question);
        const Query* query = findNamed(m_project.vocabulary.queries, std::string(trim(call.substr(0, call.find('(')))));
        choice(setting, writableNames(m_page.resolved(), m_graph, query ? query->type : std::string()));
        m_page.link(Page::tr("Declare variables"), {"variable"});
    }

    void addPlaces(const Setting& setting) const {
        QStringList names;
        for (const Assessment& assessment : m_page.resolved().assessments)
            if (!assessment.places.empty())
                names << toQt(assessment.name);
        choice(setting, names);
        if (const QString name = toQt(valueOf(setting)); names.contains(name))
            m_page.link(Page::tr("Open %1").arg(name), {"assessment", valueOf(setting)});
        else if (names.isEmpty())
            m_page.note(Page::tr("First add an assessment that has places."));
    }

    void addGraph(const Setting& setting) const {
        QStringList names = toQtList(namesOf(m_project.graphs));
        names.removeAll(toQt(m_graph.name));
        reference(setting, names);
        if (const Graph* inner = findNamed(m_project.graphs, valueOf(setting))) {
            m_page.link(Page::tr("Open %1").arg(toQt(inner->name)), {"graph", inner->name});
            m_page.link(Page::tr("Declare its ports"), {"graph", inner->name, "port"});
        }
    }

    void addState(const Setting& setting) const {
        Row& row = choice(setting, {});
        const Node* target = nullptr;
        for (const Node* state : statesAround(m_graph, m_node)) {
            row.options << toQt(state->id);
            row.captions << nodeTitle(*state);
            target = state->id == valueOf(setting) ? state : target;
        }
        if (row.options.isEmpty())
            m_page.note(Page::tr("Wire it to a state, or to a state machine that has states."));
        else if (target)
            m_page.link(Page::tr("Go to %1").arg(nodeTitle(*target)), nodePlace(m_graph.name, target->id));
    }

    void addMembers(const Setting& setting) const {
        const Json& given = m_node.settings[setting.name];
        const std::string prefix = std::string(setting.name) + '.';
        const std::vector<Member> members = membersOf(m_project, m_node, setting.kind);
        if (!members.empty() && setting.kind != SettingKind::arguments)
            m_page.heading(toQt(setting.title));
        QStringList declared;
        bool lacksVariable = false;
        for (const Member& member : members) {
            const Field& own = member.field;
            Row& row = field(member.isWritten ? Row::Kind::option : Row::Kind::code, prefix + own.name,
                             toQt(own.name + " · " + own.type), settingText(given[own.name]));
            row.help = toQt(own.help.empty() ? setting.help : own.help);
            row.placeholder = member.isWritten       ? Page::tr("no variable")
                              : own.initial.isNull() ? exampleOf(m_page, own.type)
                                                     : toQt(settingText(own.initial));
            if (member.isWritten)
                row.options = QStringList{QString()} + writableNames(m_page.resolved(), m_graph, own.type);
            lacksVariable = lacksVariable || row.options.size() == 1;
            declared << toQt(own.name);
            if (own.name == "weapon" && setting.kind == SettingKind::arguments)
                addArming(m_page, m_graph, std::string(trim(settingText(given[own.name]))));
        }
        // One that is no longer declared stays in view, so that it can be cleared.
        for (const std::string& key : given.keys())
            if (!declared.contains(toQt(key)))
                field(Row::Kind::code, prefix + key, toQt(key), settingText(given[key]));
        if (lacksVariable)
            m_page.link(Page::tr("Declare variables"), {"variable"});
    }

    Page& m_page;
    const Project& m_project;
    const Graph& m_graph;
    const Node& m_node;
    NodeRef m_ref;
    Place m_place;
    Store m_store;
};

} // namespace

void addSettings(Page& page, const Graph& graph, const Node& node, bool common) {
    const NodeDescriptor* type = findDescriptor(node.type);
    if (!type)
        return;
    const SettingFields fields(page, graph, node, nodePlace(graph.name, node.id),
                               [ref = NodeRef{graph.name, node.id}](const Project& project, const std::string& field,
                                                                    const std::string& text) {
                                   return setNodeSetting(project, ref, field, text);
                               });
    bool isInUse = false;
    bool isFirst = true;
    for (const Setting& setting : type->settings) {
        if (setting.common != common)
            continue;
        // Later common settings qualify the first, as what a guard aborts, and so wait until it is given.
        isInUse = isInUse || node.settings.find(setting.name);
        if (std::exchange(isFirst, false) || !common || isInUse)
            fields.add(setting);
    }
}

void addConsiderationSettings(Page& page, std::size_t index) {
    const Node& node = page.project().considerations[index];
    const NodeDescriptor* type = findDescriptor(node.type);
    if (!type || type->role != Role::consideration)
        return;
    // It is edited as the only node of a graph, so that its settings are stored as those of any node are.
    const auto store = [index](const Project& project, const std::string& field, const std::string& text) {
        const Node& old = project.considerations[index];
        Project alone;
        alone.graphs = {{"alone", old.id, {old}}};
        setNodeSetting(alone, {"alone", old.id}, field, text).applyTo(alone);
        Command command = fieldCommand({Change::Kind::declaration}, old.id + ' ' + field);
        command.text = Page::tr("edit %1").arg(toQt(old.id));
        if (const Node& changed = alone.graphs.front().nodes.front(); changed != old)
            command.replace([index](Project& p) -> Node& { return p.considerations[index]; }, changed);
        return command;
    };
    const Graph none;
    const SettingFields fields(page, none, node, {"consideration", node.id}, store);
    for (const Setting& setting : type->settings)
        fields.add(setting);
}

} // namespace nerve::ui
