#include "tests/core/api/random_edits.h"

#include "core/base/text.h"
#include "core/exchange/runtime_export.h"
#include "core/nodes/descriptor.h"
#include "core/project/project_file.h"
#include "tests/core/outline.h"

#include <cctype>

namespace nerve::test {
namespace {

// An edit may spoil the project, which is then thrown away.
class Editor {
public:
    Editor(Project project, Random& random) : result(std::move(project)), m_random(random) {}

    void addNode() {
        Graph& graph = pick(result.graphs);
        std::vector<std::string>& children = pick(graph.nodes).children;
        Node node = pick(samples().nodes);
        node.id = newName();
        node.children.clear();
        children.insert(children.begin() + place(children.size() + 1), node.id);
        graph.nodes.push_back(node);
    }

    void removeNode() {
        Graph& graph = pick(result.graphs);
        if (std::vector<std::string>& children = pick(graph.nodes).children; !children.empty())
            children.erase(children.begin() + place(children.size()));
    }

    void reorderNodes() { shuffle(pick(pick(result.graphs).nodes).children); }

    void retypeNode() {
        Node& node = pick(pick(result.graphs).nodes);
        const Node& sample = pick(samples().nodes);
        node.type = sample.type;
        node.settings = sample.settings;
    }

    void renameNode() {
        Graph& graph = pick(result.graphs);
        Node& node = pick(graph.nodes);
        const std::string old = std::exchange(node.id, newName());
        replace(graph, old, node.id);
    }

    void swapNodes() {
        Graph& graph = pick(result.graphs);
        std::vector<std::string>& one = pick(graph.nodes).children;
        std::vector<std::string>& other = pick(graph.nodes).children;
        if (!one.empty() && !other.empty())
            std::swap(pick(one), pick(other));
    }

    void wrapNode() {
        Graph& graph = pick(result.graphs);
        const std::string inner = pick(graph.nodes).id;
        const Node outer{newName(), place(2) == 0 ? "force_success" : "sequence", {}, {inner}};
        replace(graph, inner, outer.id);
        graph.nodes.push_back(outer);
    }

    void changeSetting() {
        static const std::pair<const char*, const char*> settings[] = {
            {"guard", "x < 3"}, {"duration", "5"},   {"each", "p in props"},  {"each", "w in bag"}, {"job", "watch"},
            {"action", "b"},    {"select", "first"}, {"ends", "failure"},     {"graph", "1"},       {"name", "other"},
            {"scope", "squad"}, {"key", "x"},        {"query", "near(self)"}, {"action", "vault"}};
        Node& node = pick(pick(result.graphs).nodes);
        const auto& [key, value] = settings[place(std::size(settings))];
        if (!findNamed(findDescriptor(node.type)->settings, key))
            return;
        if (node.settings.find(key) && place(2) == 0)
            node.settings.erase(key);
        else
            node.settings.set(key, value);
    }

    void addDeclaration() {
        editDeclarations([&](Json& list) {
            Json copy = pick(list.items());
            if (copy.isObject())
                copy.set("name", newName());
            list.items().insert(list.items().begin() + place(list.size()), copy.isText() ? Json(newName()) : copy);
        });
    }

    void removeDeclaration() {
        editDeclarations([&](Json& list) { list.items().erase(list.items().begin() + place(list.size())); });
    }

    void reorderDeclarations() {
        editDeclarations([&](Json& list) { shuffle(list.items()); });
    }

    void retypeDeclaration() {
        static const std::vector<std::string> types{"number", "bool",         "vector", "entity",
                                                    "Stuff",  "set of Stuff", "Team"};
        editDeclarations([&](Json& list) {
            Json& item = pick(list.items());
            if (item["value"].isText()) {
                item.set("value", place(2) == 0 ? "position" : "self");
            } else if (item.isObject()) {
                item.set("type", pick(types));
                for (const char* key : {"default", "fields", "capacity"})
                    item.erase(key);
            }
        });
    }

    // Wherever it is used, too.
    void renameDeclaration() {
        std::string old;
        editDeclarations([&](Json& list) {
            const Json& item = pick(list.items());
            old = (item.isObject() ? item["name"] : item).asText();
        });
        std::string text = writeProject(result);
        const std::string name = newName();
        const auto isInWord = [&](std::size_t at) { return std::isalnum(text[at]) != 0 || text[at] == '_'; };
        for (std::size_t at = 0; (at = text.find(old, at + 1)) != std::string::npos;)
            if (!isInWord(at - 1) && !isInWord(at + old.size()) && text.compare(at + old.size(), 2, "\":") != 0)
                text.replace(at, old.size(), name);
        take(text);
    }

    void moveVariable() {
        static const std::vector<std::string> scopes{"agent", "team", "world"};
        pick(result.variables).scope = pick(scopes);
    }

    void changeCapacity() {
        const int capacity = static_cast<int>(place(5));
        const std::ptrdiff_t which = place(4);
        if (which == 3 && !result.assessments.empty())
            pick(result.assessments).capacity = capacity;
        else if (which == 0)
            pick(result.kinds).propCapacity = capacity;
        else if (which == 1)
            pick(result.brains).jobCapacity = capacity;
        else if (Attribute& attribute = pick(result.vocabulary.attributes); attribute.type == "table")
            attribute.capacity = capacity;
    }

    void changePrivacy() {
        Attribute& attribute = pick(result.vocabulary.attributes);
        bool& isPrivate = attribute.fields.empty() ? attribute.isPrivate : pick(attribute.fields).isPrivate;
        isPrivate = !isPrivate;
    }

    void changeTraits() {
        Action& action = pick(result.vocabulary.actions);
        const std::ptrdiff_t which = place(4);
        if (which == 0) {
            for (Action& each : result.vocabulary.actions)
                each.slowAbort = place(2) == 0;
        } else if (which == 1) {
            action.channels = {"legs"};
        } else if (which == 2) {
            result.brains[0].senses.acknowledge.clear();
        } else if (!result.vocabulary.queries.empty()) {
            Query& query = pick(result.vocabulary.queries);
            query.slow = !query.slow;
        }
    }

    void changeBrain() {
        Brain& brain = pick(result.brains);
        const std::ptrdiff_t which = place(5);
        if (which == 0)
            pick(result.kinds).brain = place(2) == 0 ? "" : brain.name;
        else if (which == 1 && !brain.senses.cones.empty())
            brain.senses.cones.erase(brain.senses.cones.begin(), brain.senses.cones.end() - place(2));
        else if (std::vector<std::string>& list = which == 2 ? brain.assessments : brain.graphs; !list.empty())
            list.erase(list.begin() + place(list.size()));
    }

    Project result;

private:
    std::ptrdiff_t place(std::size_t count) { return static_cast<std::ptrdiff_t>(m_random.next() % count); }

    template <class List>
    auto pick(List& list) -> decltype(list[0]) {
        return list[place(list.size())];
    }

    template <class List>
    void shuffle(List& list) {
        for (std::size_t i = list.size(); i > 1; --i)
            std::swap(list[i - 1], list[place(i)]);
    }

    std::string newName() { return "new" + std::to_string(m_random.next() % 100000); }

    static const Graph& samples() {
        static const Graph graph =
            outline("sequence(a b step wait[duration=2] selector parallel while_do_else if_then_else memory_sequence "
                    "reactive_selector cooldown[duration=3] repeat[times=2] choice reasoner utility_selector state "
                    "uninterruptible claim[name=turn])")
                .graphs[0];
        return graph;
    }

    static void replace(Graph& graph, const std::string& old, const std::string& id) {
        graph.root = graph.root == old ? id : graph.root;
        for (Node& node : graph.nodes)
            std::replace(node.children.begin(), node.children.end(), old, id);
    }

    // Every list of named things, however deep, so that a new sort of declaration is edited too.
    static void findLists(Json& json, std::vector<Json*>& lists) {
        for (std::size_t i = 0; i < json.size(); ++i) {
            Json& item = json.items()[i];
            const std::string key = json.isObject() ? json.keys()[i] : "";
            if (key == "nodes")
                continue;
            if (item.isArray() && item.size() > 0 && (key == "members" || item.items()[0].find("name")))
                lists.push_back(&item);
            findLists(item, lists);
        }
    }

    template <class Edit>
    void editDeclarations(Edit edit) {
        Json json = jsonFrom(writeProject(result));
        std::vector<Json*> lists;
        findLists(json, lists);
        edit(*pick(lists));
        take(writeJsonLine(json));
    }

    void take(const std::string& text) {
        if (Checked<Project> read = readProject(text); read && read->name == result.name && !read->kinds.empty())
            result = std::move(*read);
    }

    Random& m_random;
};

constexpr std::pair<const char*, void (Editor::*)()> edits[] = {{"add node", &Editor::addNode},
                                                                {"remove node", &Editor::removeNode},
                                                                {"reorder nodes", &Editor::reorderNodes},
                                                                {"retype node", &Editor::retypeNode},
                                                                {"rename node", &Editor::renameNode},
                                                                {"swap nodes", &Editor::swapNodes},
                                                                {"wrap node", &Editor::wrapNode},
                                                                {"change setting", &Editor::changeSetting},
                                                                {"add", &Editor::addDeclaration},
                                                                {"remove", &Editor::removeDeclaration},
                                                                {"reorder", &Editor::reorderDeclarations},
                                                                {"retype", &Editor::retypeDeclaration},
                                                                {"rename", &Editor::renameDeclaration},
                                                                {"move variable", &Editor::moveVariable},
                                                                {"change capacity", &Editor::changeCapacity},
                                                                {"change privacy", &Editor::changePrivacy},
                                                                {"change traits", &Editor::changeTraits},
                                                                {"change brain", &Editor::changeBrain}};

} // namespace

std::string editAtRandom(Project& project, Random& random) {
    constexpr int attemptsOfEachSort = 12;
    for (;;) {
        const auto& [sort, edit] = edits[random.next() % std::size(edits)];
        for (int attempt = 0; attempt < attemptsOfEachSort; ++attempt) {
            Editor editor(project, random);
            (editor.*edit)();
            if (editor.result != project && exportRuntime(editor.result)) {
                project = std::move(editor.result);
                return sort;
            }
        }
    }
}

std::size_t sortsOfEdit() {
    return std::size(edits);
}

} // namespace nerve::test
