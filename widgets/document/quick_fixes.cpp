#include "widgets/document/quick_fixes.h"

#include "core/base/text.h"
#include "core/lab/check.h"
#include "core/project/conflict_notes.h"
#include "core/teamwork/take_theirs.h"
#include "widgets/document/declaration_edits.h"
#include "widgets/document/document.h"
#include "widgets/document/fix_proposals.h"
#include "widgets/document/graph_edits.h"
#include "widgets/document/graph_structure.h"
#include "widgets/document/record_edits.h"
#include "widgets/document/sandbox_edits.h"
#include "widgets/document/scenario_edits.h"
#include "widgets/theme/plain_text.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace nerve::ui {
namespace {

constexpr std::size_t mostChoices = 5;

QString quoted(std::string_view name) {
    return toQt(quote(name));
}

// For every problem that is not a missing name.
class Proposer {
public:
    Proposer(const Project& project, const Diagnostic& problem)
        : m_project(project), m_place(problem.place), m_message(toQt(problem.message)) {}

    std::vector<Proposal> run() {
        if (const Node* node = nodeAt(m_project, m_place)) {
            forWiring(*findNamed(m_project.graphs, m_place.item), *node);
            forSetting(*node);
        } else if (const Graph* graph = own("graph", m_project.graphs)) {
            forGraph(*graph);
        } else if (const Action* action = own("action", m_project.vocabulary.actions)) {
            forAction(*action);
        } else if (const Scenario* scenario = own("scenario", m_project.scenarios)) {
            forPlacement(*scenario);
        }
        return std::move(m_proposals);
    }

private:
    template <class Record>
    const Record* own(std::string_view section, const std::vector<Record>& list) const {
        return m_place.section == section ? findNamed(list, m_place.item) : nullptr;
    }
    bool says(const char* words) const { return m_message.contains(QLatin1String(words)); }
    void add(const QString& title, Proposal::Edit edit, Place made = {}) {
        m_proposals.push_back({title, std::move(edit), std::move(made)});
    }
    void addCommand(const QString& title, const std::function<Command(const Project&)>& make, Place made = {}) {
        add(
            title, [make](Project& p) { make(p).applyTo(p); }, std::move(made));
    }

    void forWiring(const Graph& graph, const Node& node) {
        const NodeRef ref{graph.name, node.id};
        const bool isLoose = says("is not connected to the root");
        const Node* root = isLoose ? graph.find(graph.root) : nullptr;
        if (root && whyNotChild(graph, *root, node.type).isEmpty())
            addCommand(Proposal::tr("Connect it to the root"),
                       [ref, parent = root->id](const Project& p) { return wireNode(p, ref, parent); });
        const bool isBare = says(" needs ") && says(" below it");
        const NodeDescriptor* type = isBare ? findDescriptor(node.type) : nullptr;
        for (const Port& port : type ? type->ports : std::vector<Port>())
            if (says((" " + std::string(nameOf(port.role))).c_str()) && port.least > 0)
                addChild(graph, node, port.role);
        if (isLoose || (isBare && node.id != graph.root))
            addCommand(node.children.empty() ? Proposal::tr("Delete the node") : Proposal::tr("Delete the branch"),
                       [ref](const Project& p) { return deleteNode(p, ref, true); });
    }

    void addChild(const Graph& graph, const Node& parent, Role role) {
        const std::span<const NodeDescriptor> types = nodeDescriptors();
        const NodeDescriptor* type =
            role == Role::behaviour ? findDescriptor("wait") : &*std::ranges::find(types, role, &NodeDescriptor::role);
        // Not freshNodeId(), which is too slow for every problem of a large graph.
        NodeRef added{graph.name, parent.id + "_" + std::string(type->name)};
        while (graph.find(added.id))
            added.id += '_';
        addCommand(Proposal::tr("Add a node %1 below it").arg(quoted(type->title)),
                   [=, id = parent.id](const Project& p) { return addNode(p, added, *type, id, std::nullopt); },
                   {"graph", added.graph, "node", added.id});
    }

    void forSetting(const Node& node) {
        const std::string& field = m_place.field;
        const std::size_t dot = field.find('.');
        const Json& setting = node.settings[field.substr(0, dot)];
        const std::string text = settingText(dot == std::string::npos ? setting : setting[field.substr(dot + 1)]);
        const auto set = [&](const QString& title, const std::string& value) {
            addCommand(title, [ref = NodeRef{m_place.item, node.id}, field, value](const Project& p) {
                return setNodeSetting(p, ref, field, value);
            });
        };
        static const QRegularExpression misspelt(
            "^(?:'=' does not compare; |'[&|]' is not an operator; )?write '(==|and|or|not)'(?: in lower case)?$");
        // An included file's columns count in its own text, which lacks the namespaces.
        if (const QRegularExpressionMatch match = misspelt.match(m_message);
            match.hasMatch() && m_place.column > 0 && m_place.file.empty()) {
            std::u32string letters = toQt(text).toStdU32String();
            const std::size_t begin = std::min<std::size_t>(m_place.column - 1, letters.size());
            const bool isWord = match.captured(1) != "==";
            const std::size_t end = std::min<std::size_t>(begin + m_place.length, letters.size());
            const QString before = isWord && begin > 0 && letters[begin - 1] != U' ' ? " " : "";
            const QString after = isWord && end < letters.size() && letters[end] != U' ' ? " " : "";
            letters.replace(begin, end - begin, (before + match.captured(1) + after).toStdU32String());
            set(Proposal::tr("Write '%1'").arg(match.captured(1)), QString::fromStdU32String(letters).toStdString());
        }
        if (const double number = parseNumber(trim(text)).value_or(0);
            says("not a percentage") && number > 1 && number <= 100)
            set(Proposal::tr("Write %1").arg(toQt(formatNumber(number / 100))), formatNumber(number / 100));
        if (!text.empty() && (says("so this does nothing") || says("counts only") || says("count only")))
            set(Proposal::tr("Clear %1").arg(quoted(field)), {});
    }

    void forGraph(const Graph& graph) {
        const std::string& name = graph.name;
        if (says("no brain uses this graph")) {
            for (std::size_t i = 0; i < std::min(m_project.brains.size(), mostChoices); ++i)
                add(Proposal::tr("Let the brain %1 run it").arg(quoted(m_project.brains[i].name)),
                    [i, name](Project& p) { p.brains[i].graphs.push_back(name); });
            addCommand(Proposal::tr("Delete the graph"), [name](const Project& p) {
                return removeDeclaration(p, "graph", indexOfNamed(p.graphs, name));
            });
        }
        if (m_place.field != "root")
            return;
        std::set<std::string_view> children;
        for (const Node& node : graph.nodes)
            children.insert(node.children.begin(), node.children.end());
        for (const Node& node : graph.nodes)
            if (m_proposals.size() < mostChoices && !children.contains(node.id) && roleOf(node.type) == Role::behaviour)
                addCommand(Proposal::tr("Make %1 the root").arg(quoted(nodeTitle(node).toStdString())),
                           [ref = NodeRef{name, node.id}](const Project& p) { return makeRoot(p, ref); });
    }

    void forAction(const Action& action) {
        const auto index = &action - m_project.vocabulary.actions.data();
        if (says("the sandbox knows only"))
            add(Proposal::tr("Give it the sandbox's parameters"), [index, name = action.name](Project& p) {
                // Declared afresh, it brings the enumerations and attributes that it needs.
                auto& actions = p.vocabulary.actions;
                actions[index].name.clear();
                declareFromSandbox(p, "action", name).applyTo(p);
                if (actions.back().name == name) {
                    actions[index].parameters = actions.back().parameters;
                    actions.pop_back();
                }
                actions[index].name = name;
            });
        if (says("takes one tick and does nothing"))
            add(
                Proposal::tr("Give it a stand-in"),
                [index](Project& p) { p.vocabulary.actions[index].standIn = StandIn{"1"}; },
                Place{"action", action.name}.at("stand_in.duration"));
    }

    void forPlacement(const Scenario& scenario) {
        const Placement* placed = findPlacement(m_project, m_place);
        if (!placed)
            return;
        const auto reach = [place = m_place](Project& p) {
            Scenario& own = *findNamed(p.scenarios, place.item);
            return findNamed(place.part == "agent" ? own.agents : own.items, place.partId);
        };
        if (says("has no team"))
            for (std::size_t i = 0; i < std::min(m_project.teams.size(), mostChoices); ++i)
                add(Proposal::tr("Put it in the team %1").arg(quoted(m_project.teams[i].name)),
                    [i, reach](Project& p) { reach(p)->team = p.teams[i].name; });
        if (m_place.field == "at")
            add(Proposal::tr("Move it to the nearest free tile"),
                [&scenario, reach](Project& p) { reach(p)->at = nearestFree(scenario, reach(p)->at); });
    }

    static Tile nearestFree(const Scenario& scenario, Tile from) {
        Terrain free(scenario);
        for (const MapThing& thing : thingsOf(scenario))
            if (free.contains(thing.at))
                free.rows[thing.at.y][thing.at.x] = static_cast<char>(Ground::wall);
        const auto distanceOf = [from](Tile tile) {
            return std::hypot(double(tile.x) - from.x, double(tile.y) - from.y);
        };
        std::optional<Tile> best;
        for (int y = 0; y < free.height(); ++y)
            for (int x = 0; x < free.width(); ++x)
                if (const Ground ground = free.at({x, y}); ground == Ground::floor || ground == Ground::shadow)
                    if (!best || distanceOf({x, y}) < distanceOf(*best))
                        best = Tile{x, y};
        return best.value_or(from);
    }

    const Project& m_project;
    const Place& m_place;
    QString m_message;
    std::vector<Proposal> m_proposals;
};

bool isConflict(const Diagnostic& problem) {
    return problem.message.starts_with("merge conflict: ");
}

// The notes are the main file's own, so the command goes to that.
std::vector<QuickFix> settleConflict(const Document& document, const Diagnostic& problem) {
    const bool isJoined = !document.files().empty();
    const Project& main = isJoined ? document.files().front().project : document.project();
    Json rest = Json::array();
    Json theirs;
    for (const Json& note : main.unknown[conflictsKey].items()) {
        Project alone;
        alone.unknown.set(conflictsKey, Json().push(note));
        if (notedConflicts(alone).list().front() == problem)
            theirs = note["theirs"];
        else
            rest.push(note);
    }
    if (rest.size() == main.unknown[conflictsKey].size())
        return {};
    std::vector<QuickFix> fixes;
    const auto offer = [&](const QString& title, Project settled) {
        setOrErase(settled.unknown, std::string(conflictsKey), rest.size() == 0 ? Json() : rest);
        Command command{Proposal::tr("settle a merge conflict"), {Change::Kind::reloaded}};
        command.replace([](Project& project) -> Project& { return project; }, std::move(settled));
        if (isJoined)
            command.file = 0;
        fixes.push_back({title, std::move(command)});
    };
    offer(Proposal::tr("Mark it as settled, as it is now"), main);
    if (std::optional<Project> changed = teamwork::withTheirs(main, problem.place, theirs))
        offer(Proposal::tr("Take theirs"), std::move(*changed));
    return fixes;
}

std::vector<Proposal> proposalsFor(const Document& document, const Diagnostic& problem) {
    std::vector<Proposal> proposals = proposeForName(document, problem);
    for (Proposal& each : Proposer(document.project(), problem).run())
        proposals.push_back(std::move(each));
    return proposals;
}

struct Trial {
    Project project;
    // Less is better: the number of errors, then how much of the field comes after its first mistake.
    std::pair<int, int> faults;
    bool bringsErrors = false;
};

// Nothing if the problem stays, or if what the edit declares cannot have that name.
std::optional<Trial> tryOut(const Document& document, const Diagnostic& problem, const Proposal::Edit& edit) {
    Trial trial{document.project()};
    edit(trial.project);
    if (trial.project == document.project())
        return std::nullopt;
    const auto fieldOf = [](const Place& at) { return std::tie(at.section, at.item, at.part, at.partId, at.field); };
    const Diagnostics problems = checkProject(trial.project);
    for (const Diagnostic& other : problems.list()) {
        const bool isHere = fieldOf(other.place) == fieldOf(problem.place);
        if (isHere && other.message == problem.message && other.place.column == problem.place.column)
            return std::nullopt;
        if (other.severity != Severity::error)
            continue;
        const bool isNew = std::ranges::count(document.problems().list(), other) == 0;
        if (isNew && other.place.field == "name")
            return std::nullopt;
        trial.bringsErrors = trial.bringsErrors || isNew;
        ++trial.faults.first;
        if (isHere)
            trial.faults.second = -other.place.column;
    }
    return trial;
}

std::optional<Trial> tryTypes(const Document& document, const Diagnostic& problem, Proposal& proposal) {
    constexpr std::size_t mostTypes = 12;
    std::vector<std::string> types{"number", "bool", "entity", "vector"};
    for (const Enumeration& enumeration : document.project().vocabulary.enumerations)
        if (types.size() < mostTypes)
            types.push_back(enumeration.name);
    std::optional<Trial> best;
    std::string bestType;
    for (const std::string& type : types) {
        std::optional<Trial> trial = tryOut(document, problem, [&](Project& p) { proposal.typedEdit(p, type); });
        if (!trial)
            break;
        if (!best || trial->faults < best->faults) {
            best = std::move(trial);
            bestType = type;
        }
        if (!best->bringsErrors)
            break;
    }
    // No type fits if the name itself is still the mistake, as where a table is needed.
    if (best && problem.place.column > 0 && best->faults.second == -problem.place.column)
        return std::nullopt;
    proposal.title = Proposal::tr("%1 (%2)").arg(proposal.title, toQt(bestType));
    return best;
}

} // namespace

bool mayHaveFix(const Document& document, const Diagnostic& problem) {
    return isConflict(problem) || !proposalsFor(document, problem).empty();
}

std::vector<QuickFix> fixesFor(const Document& document, const Diagnostic& problem) {
    if (isConflict(problem))
        return settleConflict(document, problem);
    std::vector<QuickFix> fixes;
    for (Proposal& proposal : proposalsFor(document, problem)) {
        std::optional<Trial> trial =
            proposal.edit ? tryOut(document, problem, proposal.edit) : tryTypes(document, problem, proposal);
        if (!trial)
            continue;
        Command command{proposal.title.first(1).toLower() + proposal.title.sliced(1), {Change::Kind::reloaded}};
        command.replace([](Project& project) -> Project& { return project; }, std::move(trial->project));
        fixes.push_back({proposal.title, std::move(command), proposal.made});
    }
    return fixes;
}

} // namespace nerve::ui
