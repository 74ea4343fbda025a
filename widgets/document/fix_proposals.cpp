#include "widgets/document/fix_proposals.h"

#include "core/base/text.h"
#include "core/presets/presets.h"
#include "core/refactor/rename.h"
#include "widgets/document/declaration_edits.h"
#include "widgets/document/document.h"
#include "widgets/document/graph_edits.h"
#include "widgets/document/graph_structure.h"
#include "widgets/document/sandbox_edits.h"
#include "widgets/theme/plain_text.h"

#include <QRegularExpression>

#include <algorithm>

namespace nerve::ui {
namespace {

constexpr qsizetype mostChoices = 5;

Json zeroOf(const std::string& type) {
    return type == "number" ? Json(0) : type == "bool" ? Json(false) : Json();
}

class NameProposer {
public:
    NameProposer(const Document& document, const Diagnostic& problem)
        : m_document(document), m_project(document.project()), m_place(problem.place), m_message(toQt(problem.message)),
          m_node(nodeAt(m_project, m_place)) {}

    std::vector<Proposal> run() {
        if (!readMessage())
            return {};
        fromElsewhere();
        static const QRegularExpression nearest("(?:; did you mean '(.+)'\\?|is a field of the row; write (.+))$");
        if (const QRegularExpressionMatch match = nearest.match(m_message); match.hasMatch())
            changeTo(match.captured(match.lastCapturedIndex()).toStdString());
        declare();
        const QStringList choices = m_message.section("; choose from ", 1).split(", ", Qt::SkipEmptyParts);
        if (choices.size() <= mostChoices)
            for (const QString& choice : choices)
                changeTo(choice.toStdString());
        remove();
        return std::move(m_proposals);
    }

private:
    bool readMessage() {
        static const QRegularExpression forms[] = {
            QRegularExpression("(?:there is no|^unknown) ([\\w ]+?) '(.+?)'(?:;|$)"),
            QRegularExpression("^an (agent) has no '(.+?)'(?:;|$)"),
            QRegularExpression("^the (unknown field) '(.+?)' is kept"),
            QRegularExpression("^()'(.+)' is a field of the row"),
            QRegularExpression("^()'(.+)' is not among the assessments")};
        for (const QRegularExpression& form : forms) {
            if (const QRegularExpressionMatch match = form.match(m_message); match.hasMatch()) {
                m_sort = match.captured(1).toStdString();
                m_name = match.captured(2).toStdString();
                m_quoted = toQt(quote(m_name));
                return true;
            }
        }
        return false;
    }

    bool isAmong(std::initializer_list<std::string_view> sorts) const { return std::ranges::count(sorts, m_sort) > 0; }
    bool isValue() const { return isAmong({"name", "agent"}); }
    bool isBinding() const { return m_node && isAmong({"parameter", "output", "port"}); }
    NodeRef nodeRef() const { return {m_place.item, m_place.partId}; }

    void add(const QString& title, Proposal::Edit edit, Place made = {}) {
        m_proposals.push_back({title, std::move(edit), std::move(made)});
    }
    void addTyped(const QString& title, Proposal::TypedEdit edit) {
        m_proposals.push_back({title, {}, {}, std::move(edit)});
    }
    void editNode(const QString& title, const std::function<void(Node&)>& change) {
        add(title, [ref = nodeRef(), change](Project& p) { change(*findNamed(p.graphs, ref.graph)->find(ref.id)); });
    }

    void changeTo(const std::string& right) {
        const QString title = Proposal::tr("Change %1 to %2").arg(m_quoted, toQt(quote(right)));
        if (m_node && m_sort == "node type") {
            editNode(title, [right](Node& node) { node.type = right; });
        } else if (m_node && m_sort == "option") {
            editNode(title, [right, field = m_place.field](Node& node) { node.settings.set(field, right); });
        } else if (m_node && m_sort == "unknown field") {
            const NodeDescriptor* type = findDescriptor(m_node->type);
            if (type && findNamed(type->settings, right) && !m_node->settings.find(right))
                editNode(title, [right, wrong = m_name](Node& node) {
                    node.settings.set(right, Json(node.settings[wrong])).erase(wrong);
                });
        } else if (!isAmong({"scope", "direction", "distance", "order", "axis", "key"})) {
            add(title,
                [right, wrong = m_name, place = m_place](Project& p) { refactor::respell(p, place, wrong, right); });
        }
    }

    // The name is spelt rightly, and the sandbox, a preset or another brain knows it.
    void fromElsewhere() {
        // A helper that a preset brings is not among the project's assessments.
        const Assessment* own = findNamed(m_project.assessments, m_place.item);
        if (m_place.section == "assessment" && (!own || !own->preset.empty()) && (isValue() || m_sort == "field"))
            add(Proposal::tr("Declare all that the presets read"), [](Project& p) {
                for (const Assessment& assessment : std::vector(p.assessments))
                    declareForPreset(p, assessment.preset).applyTo(p);
            });
        const char* section = m_sort == "action" ? "action" : isAmong({"function", "query"}) ? "query" : "attribute";
        if (isValue() || isAmong({"action", "function", "query", "attribute", "field"}))
            if (std::ranges::count(undeclaredOfSandbox(m_project, section), m_name) > 0)
                add(Proposal::tr("Declare the sandbox's %1 %2").arg(section, m_quoted),
                    [section, name = m_name](Project& p) { declareFromSandbox(p, section, name).applyTo(p); });
        if (!isAmong({"name", "field", "assessment", ""}))
            return;
        if (findNamed(m_project.assessments, m_name))
            return giveAssessment();
        for (const Project& preset : presets())
            if (!preset.assessments.empty() && preset.assessments.back().name == m_name)
                add(Proposal::tr("Add the assessment %1 from the preset %2").arg(m_quoted, toQt(quote(preset.name))),
                    [name = m_name, preset = preset.name, place = m_place](Project& p) {
                        declareForPreset(p, preset).applyTo(p);
                        p.assessments.push_back({name, preset});
                        giveToBrains(p, place, name);
                    });
    }

    static bool lacks(const Project& project, const Brain& brain, const Place& place, const std::string& assessment) {
        if (std::ranges::count(brain.assessments, assessment) > 0)
            return false;
        if (place.section == "brain")
            return brain.name == place.item;
        return std::ranges::count(place.section == "graph" ? graphsOf(project, brain) : brain.assessments, place.item) >
               0;
    }

    // An assessment can read only those before it.
    static void giveToBrains(Project& project, const Place& place, const std::string& assessment) {
        for (Brain& brain : project.brains) {
            auto& list = brain.assessments;
            if (lacks(project, brain, place, assessment))
                list.insert(place.section == "assessment" ? std::ranges::find(list, place.item) : list.end(),
                            assessment);
        }
    }

    void giveAssessment() {
        QStringList brains;
        for (const Brain& brain : m_project.brains)
            if (lacks(m_project, brain, m_place, m_name))
                brains << toQt(quote(brain.name));
        if (brains.isEmpty())
            return;
        add(brains.size() == 1 ? Proposal::tr("Give the brain %1 the assessment %2").arg(brains.front(), m_quoted)
                               : Proposal::tr("Give %1 brains the assessment %2").arg(brains.size()).arg(m_quoted),
            [place = m_place, name = m_name](Project& p) { giveToBrains(p, place, name); });
    }

    void declare() {
        if (isBinding())
            return declareBound();
        if (!findNamed(m_project.assessments, m_name))
            declareValue();
        // In an expression, these go by the names of their enumerations.
        const std::string sort = isAmong({"Event", "Job", "Team"}) ? lowerCase(m_sort) : m_sort;
        if (sort == "action")
            declareIn(
                "action", [](Project & p) -> auto& { return p.vocabulary.actions.back().name; }, true);
        else if (sort == "event")
            declareIn(
                "event", [](Project & p) -> auto& { return p.vocabulary.events.back().name; });
        else if (sort == "job")
            declareIn(
                "job", [](Project & p) -> auto& { return p.vocabulary.jobs.back().name; });
        else if (sort == "mark")
            declareIn(
                "mark", [](Project & p) -> auto& { return p.vocabulary.marks.back().name; });
        else if (sort == "enumeration" || sort == "type")
            declareIn(
                "enumeration", [](Project & p) -> auto& { return p.vocabulary.enumerations.back().name; }, true);
        else if (sort == "team")
            declareIn(
                "team", [](Project & p) -> auto& { return p.teams.back().name; });
        else if (sort == "slot")
            declareIn(
                "slot", [](Project & p) -> auto& { return p.graphSlots.back().name; }, true);
        else if (sort == "consideration")
            declareIn(
                "consideration", [](Project & p) -> auto& { return p.considerations.back().id; }, true);
        else if (sort == "brain")
            declareIn(
                "brain", [](Project & p) -> auto& { return p.brains.back().name; }, true);
        else if (sort == "kind")
            declareKind();
        else if (sort == "assessment")
            declareAssessment();
        else if (sort == "graph")
            declareGraph();
        else if (findNamed(m_project.vocabulary.enumerations, sort))
            add(Proposal::tr("Add %1 to the enumeration %2").arg(m_quoted, toQt(quote(sort))),
                [sort, name = m_name](Project& p) {
                    findNamed(p.vocabulary.enumerations, sort)->members.push_back(name);
                });
    }

    // As the outline would add it, under the missing name.
    void declareIn(const char* section, std::string& (*lastName)(Project&), bool needsFillingIn = false) {
        add(
            Proposal::tr("Declare the %1 %2").arg(section, m_quoted),
            [&document = m_document, section, lastName, name = m_name](Project& p) {
                addDeclaration(document, section).command.applyTo(p);
                lastName(p) = name;
            },
            needsFillingIn ? Place{section, m_name} : Place());
    }

    void declareKind() {
        if (m_place.part != "item" && m_place.field != "extends" && !(m_node && m_node->type == "place_item"))
            return declareIn(
                "kind", [](Project & p) -> auto& { return p.kinds.back().name; }, true);
        add(Proposal::tr("Declare the kind %1").arg(m_quoted),
            [name = m_name](Project& p) { p.kinds.push_back({name}); }, {"kind", m_name});
    }

    void declareAssessment() {
        add(Proposal::tr("Add an empty assessment %1").arg(m_quoted),
            [name = m_name, place = m_place](Project& p) {
                p.assessments.push_back({name});
                giveToBrains(p, place, name);
            },
            {"assessment", m_name});
    }

    void declareGraph() {
        for (const auto& [root, title] : {std::pair("reactive_selector", Proposal::tr("Add a tree %1")),
                                          {"reasoner", Proposal::tr("Add a reasoner %1")},
                                          {"state_machine", Proposal::tr("Add a state machine %1")}})
            add(title.arg(m_quoted),
                [type = findDescriptor(root), name = m_name](Project& p) { addGraph(p, name, *type).applyTo(p); },
                {"graph", m_name, "node", "root"});
    }

    void declareValue() {
        const std::string& name = m_name;
        if (m_sort == "flag")
            add(Proposal::tr("Declare the flag %1").arg(m_quoted), [name](Project& p) {
                p.variables.push_back({name, "bool", false, "world"});
            });
        if (isValue() || m_sort == "variable")
            addTyped(Proposal::tr("Declare the variable %1").arg(m_quoted),
                     [name](Project& p, const std::string& type) {
                         p.variables.push_back({name, type, zeroOf(type)});
                     });
        if (isValue() || m_sort == "parameter") {
            addTyped(Proposal::tr("Declare the parameter %1").arg(m_quoted),
                     [name](Project& p, const std::string& type) {
                         p.parameters.push_back({name, type, type == "number" ? Json(1) : zeroOf(type)});
                     });
            m_proposals.back().made = Place{"parameter", name}.at("value");
        }
        // An entity's fields are the attributes that can be perceived.
        const bool mayBeAttribute = isValue() || isAmong({"attribute", "field"});
        if (mayBeAttribute && !findNamed(sandboxVocabulary().attributes, name))
            addTyped(Proposal::tr("Declare the attribute %1").arg(m_quoted),
                     [name](Project& p, const std::string& type) {
                         p.vocabulary.attributes.push_back({name, type, zeroOf(type)});
                     });
    }

    // The node gives a value that its graph, action, event or job has no place for.
    void declareBound() {
        const auto addTo = [&](SettingKind kind, auto append) {
            const std::string owner = settingOfKind(*m_node, kind);
            if (!owner.empty())
                addTyped(Proposal::tr("Give %1 the %2 %3").arg(toQt(quote(owner)), toQt(m_sort), m_quoted),
                         [=, name = m_name](Project& p, const std::string& type) {
                             append(p, owner, Field{name, type, zeroOf(type)});
                         });
        };
        addTo(SettingKind::graph, [](Project& p, const std::string& owner, const Field& field) {
            if (Graph* graph = findNamed(p.graphs, owner))
                graph->ports.push_back({field.name, field.type, "in", field.initial});
        });
        addTo(SettingKind::action,
              [isOutput = m_sort == "output"](Project& p, const std::string& owner, const Field& field) {
                  if (Action* action = findNamed(p.vocabulary.actions, owner))
                      (isOutput ? action->outputs : action->parameters).push_back(field);
              });
        addTo(SettingKind::event, [](Project& p, const std::string& owner, const Field& field) {
            if (EventType* event = findNamed(p.vocabulary.events, owner))
                event->parameters.push_back(field);
        });
        addTo(SettingKind::job, [](Project& p, const std::string& owner, const Field& field) {
            if (JobType* job = findNamed(p.vocabulary.jobs, owner))
                job->parameters.push_back(field);
        });
    }

    void remove() {
        const QString title = Proposal::tr("Remove %1 from here").arg(m_quoted);
        if (isBinding())
            add(title,
                [ref = nodeRef(), field = m_place.field](Project& p) { setNodeSetting(p, ref, field, {}).applyTo(p); });
        else if (m_node && m_sort == "unknown field")
            editNode(title, [name = m_name](Node& node) { node.settings.erase(name); });
        else if (m_node && m_sort == "node")
            editNode(title, [name = m_name](Node& node) { std::erase(node.children, name); });
        else if (m_place.section == "brain" && isAmong({"graph", "assessment"}))
            add(title, [owner = m_place.item, name = m_name, isGraph = m_sort == "graph"](Project& p) {
                if (Brain* brain = findNamed(p.brains, owner))
                    std::erase(isGraph ? brain->graphs : brain->assessments, name);
            });
    }

    const Document& m_document;
    const Project& m_project;
    const Place& m_place;
    QString m_message;
    const Node* m_node;
    std::string m_sort; // as the message has it
    std::string m_name;
    QString m_quoted;
    std::vector<Proposal> m_proposals;
};

} // namespace

const Node* nodeAt(const Project& project, const Place& place) {
    const Graph* graph =
        place.section == "graph" && place.part == "node" ? findNamed(project.graphs, place.item) : nullptr;
    return graph ? graph->find(place.partId) : nullptr;
}

std::vector<Proposal> proposeForName(const Document& document, const Diagnostic& problem) {
    return NameProposer(document, problem).run();
}

} // namespace nerve::ui
