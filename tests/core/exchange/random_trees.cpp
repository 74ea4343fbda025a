#include "tests/core/exchange/random_trees.h"

#include <random>

namespace nerve::test {
namespace {

using Words = std::initializer_list<const char*>;

class Grower {
public:
    explicit Grower(std::uint32_t seed) : m_random(seed) {}

    RandomTree run() {
        Project& project = m_tree.project;
        project.takeover = pick({"abort_first", "abort_last", "abort_last"});
        project.vocabulary.enumerations = {{"Mood", {"calm", "wary", "on edge"}}};
        project.vocabulary.attributes = {{"health", "number", 3}};
        project.parameters = {{"limit", "number", 2}};
        project.variables = {
            {"n", "number", 0}, {"unset"}, {"flag", "bool", false}, {"mood", "Mood", "calm"}, {"last", "Mood"}};
        project.graphSlots.resize(below(4) == 0 ? 1 : 0, {"extra", pick({"", "g2"})});
        for (m_level = 0; m_level < graphs; ++m_level) {
            m_graph = {"g" + std::to_string(m_level)};
            m_graph.variables = {{"own", "number", 1}};
            if (m_level > 0)
                m_graph.ports = {
                    {"given", "number", "in", 1}, {"shared", "number", "inout", 0}, {"on", "bool", "in", true}};
            m_graph.root = node(m_level == 0 ? 3 : 2);
            project.graphs.push_back(m_graph);
        }
        project.brains = {{.name = "brain", .graphs = {"g0"}}};
        project.kinds = {{.name = "it", .brain = "brain", .parameters = Json().set("limit", 1)}};
        return m_tree;
    }

private:
    static constexpr int graphs = 3;

    int below(std::size_t count) { return static_cast<int>(m_random() % count); }
    std::string pick(Words words) { return words.begin()[below(words.size())]; }

    // Fills in #, ?, $ and ~ from the left, with a number, a test, a variable and a Mood.
    std::string fill(const std::string& pattern, int depth = 2) {
        std::string text;
        for (const char each : pattern) {
            if (each == '#' || each == '?')
                text += "(" + (each == '#' ? number(depth - 1) : test(depth - 1)) + ")";
            else if (each == '$')
                text += m_level > 0 && below(3) == 0 ? "shared" : pick({"n", "self.n", "unset", "own"});
            else if (each == '~')
                text += pick({"calm", "Mood.wary", "'on edge'", "mood", "last"});
            else
                text += each == '|' ? "??" : std::string(1, each);
        }
        return text;
    }

    std::string number(int depth) {
        if (depth <= 0)
            return fill(pick({"$", "$", "0", "1", "2", "-1", "0.5", "health", "limit", m_level > 0 ? "given" : "3"}));
        return fill(pick({"# + #", "# - #", "# * #", "# / #", "-#", "min(#, #)", "max(#, #)", "clamp(#, #, #)",
                          "abs(#)", "if(?, #, #)", "# | #", "$", "$ + 1"}),
                    depth);
    }

    std::string test(int depth) {
        if (depth <= 0)
            return fill(
                pick({"flag", "mood == ~", "last != ~", "exists($)", "last == none", m_level > 0 ? "on" : "true"}));
        return fill(pick({"# < #", "# >= #", "# == #", "# != #", "$ > #", "$ <= #", "? and ?", "? or ?", "not ?", "?"}),
                    depth);
    }

    std::string leaf(const char* prefix, Words results) {
        sim::LeafScript script{prefix + std::to_string(m_tree.leaves.size())};
        for (int count = 2 + below(4); count > 0; --count)
            script.results += pick(results);
        return m_tree.leaves.emplace_back(script).name;
    }

    std::string guard() {
        if (below(2) == 0)
            return test(1 + below(2));
        const std::string name = leaf("C", {"S", "S", "F"});
        m_tree.project.vocabulary.queries.push_back({name, "bool", {{"amount", "number", 1}}, true});
        const std::string call = name + fill(pick({"()", "(#)"}));
        const std::string before = fill(pick({"", "", "not ", "? and ", "? or not "}));
        return before + call;
    }

    std::string assignments() {
        return fill(pick({"$ += 1", "$ = #", "$ -= #; flag = ?", "flag = not flag", "last = mood; mood = ~", "$ = none",
                          "mood = if(?, wary, calm)"}));
    }

    void makeLeaf(Node& node) {
        node.type = pick({"action", "action", "action", "action", "condition", "condition", "set", "set", "succeed",
                          "fail", "subtree", "subtree", "slot"});
        if (m_level + 1 == graphs ? node.type == "subtree" || node.type == "slot"
                                  : node.type == "slot" && m_tree.project.graphSlots.empty())
            node.type = "action";
        if (node.type == "action") {
            const std::string name = leaf("A", {"S", "S", "F", "R", "R"});
            m_tree.project.vocabulary.actions.push_back({name, {{"amount", "number", 1}, {"how", "Mood", "calm"}}});
            node.settings.set("action", name);
            if (below(3) == 0)
                node.settings.set("arguments", Json().set("amount", number(below(2))));
        } else if (node.type == "condition") {
            node.settings.set("test", guard());
            node.settings.set("negate", below(4) == 0);
        } else if (node.type == "set") {
            node.settings.set("do", assignments());
        } else if (node.type == "slot") {
            node.settings.set("slot", "extra");
        } else if (node.type == "subtree") {
            Json ports = Json::object();
            for (const auto& [port, pattern] : {std::pair{"given", "#"}, {"shared", "$"}, {"on", "?"}})
                if (below(3) != 0)
                    ports.set(port, fill(pattern, 1 + below(2)));
            node.settings.set("graph", "g" + std::to_string(m_level + 1)).set("ports", ports);
        }
    }

    // Gives the number of children.
    int makeDecorator(Node& node) {
        node.type = pick({"inverter", "force_success", "force_failure", "keep_running", "run_once", "repeat", "retry",
                          "precondition", "precondition", "lock", "effects", "effects"});
        if (node.type == "run_once") {
            node.settings.set("then", pick({"skip", "same_result"}));
        } else if (node.type == "repeat" || node.type == "retry") {
            node.settings.set("times", pick({"0", "1", "2", "2.5"}));
        } else if (node.type == "precondition") {
            node.settings.set("test", guard());
            node.settings.set("otherwise", pick({"failure", "success", "skipped", "running"}));
            node.settings.set("recheck", below(2) == 0);
        } else if (node.type == "lock") {
            node.settings.set("key", guard());
        } else if (node.type == "effects") {
            for (const char* when : {"on_success", "on_failure", "on_end", "on_abort"})
                if (below(2) == 0)
                    node.settings.set(when, assignments());
        }
        return 1;
    }

    // Likewise.
    int makeComposite(Node& node) {
        node.type = pick({"sequence", "sequence", "selector", "reactive_sequence", "reactive_selector",
                          "memory_sequence", "parallel", "parallel_all", "if_then_else", "while_do_else", "switch"});
        if (node.type == "memory_sequence")
            node.settings.set("rewind_on_abort", below(2) == 0);
        if (node.type == "parallel")
            node.settings.set("successes", pick({"-1", "1", "2", "-2"}));
        if (node.type.starts_with("parallel"))
            node.settings.set("failures", pick({"-1", "1", "2"}));
        if (node.type == "switch")
            node.settings.set("value", pick({"mood", "last", "n", "true"}));
        return 2 + below(2);
    }

    std::string add(Node node) {
        node.id = "n" + std::to_string(m_graph.nodes.size());
        return m_graph.nodes.emplace_back(std::move(node)).id;
    }

    std::string caseOf(const std::string& value, std::string child) {
        Node node{.type = "case", .children = {std::move(child)}};
        if (below(5) != 0)
            node.settings.set("equals", value == "true" ? guard() : value == "n" ? number(0) : fill("~"));
        return add(std::move(node));
    }

    std::string node(int depth) {
        Node made;
        int children = 0;
        if (depth == 0 || (depth == 1 && below(3) == 0))
            makeLeaf(made);
        else
            children = below(3) == 0 ? makeDecorator(made) : makeComposite(made);
        for (; children > 0; --children) {
            const std::string child = node(depth - 1);
            made.children.push_back(made.type == "switch" ? caseOf(made.settings["value"].asText(), child) : child);
        }
        if (below(8) == 0) {
            made.settings.set("guard", guard());
            made.settings.set("guard_aborts", pick({"nothing", "nothing", "self", "self", "both"}));
        }
        return add(std::move(made));
    }

    std::mt19937 m_random;
    RandomTree m_tree;
    Graph m_graph;
    int m_level = 0;
};

} // namespace

RandomTree randomTree(std::uint32_t seed) {
    return Grower(seed).run();
}

} // namespace nerve::test
