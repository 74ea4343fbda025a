// Merging and comparing projects, on cases worked by hand and on random edits.
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/lab/check.h"
#include "core/project/project_file.h"
#include "core/teamwork/diff.h"
#include "core/teamwork/merge.h"
#include "core/teamwork/take_theirs.h"
#include "tests/core/fixtures.h"

using namespace nerve;
using namespace nerve::test;
using teamwork::Merged;

namespace {

// "r(a b=2(c)) x": the graph `g` with the root r and the loose node x. What follows = is a label.
Project tree(const std::string& text) {
    Graph graph{"g"};
    std::vector<std::size_t> open;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t end = std::min(text.find_first_of(" ()", at), text.size());
        if (end > at) {
            const std::string word = text.substr(at, end - at);
            const std::size_t equals = word.find('=');
            const Node node{word.substr(0, equals), "sequence", equals < word.size() ? word.substr(equals + 1) : ""};
            if (!open.empty())
                graph.nodes[open.back()].children.push_back(node.id);
            graph.nodes.push_back(node);
        }
        if (text[end] == '(')
            open.push_back(graph.nodes.size() - 1);
        else if (text[end] == ')')
            open.pop_back();
        at = end + 1;
    }
    graph.root = graph.nodes[0].id;
    return {.graphs = {graph}};
}

// The reverse, with loose branches by name. Throws unless every node has exactly one place.
std::string textOf(const Graph& graph) {
    std::set<std::string> seen;
    const std::function<std::string(const std::string&)> branch = [&](const std::string& id) {
        const Node* node = graph.find(id);
        if (!node || !seen.insert(id).second)
            throw std::runtime_error(id + " is missing or has two places");
        std::vector<std::string> children;
        for (const std::string& child : node->children)
            children.push_back(branch(child));
        return id + (node->label.empty() ? "" : "=" + node->label) +
               (children.empty() ? "" : "(" + join(children, " ") + ")");
    };
    std::set<std::string> tops;
    for (const Node& node : graph.nodes)
        tops.insert(node.id);
    for (const Node& node : graph.nodes)
        for (const std::string& child : node.children)
            tops.erase(child);
    tops.erase(graph.root);
    std::string text = branch(graph.root);
    for (const std::string& top : tops)
        text += " " + branch(top);
    if (seen.size() != graph.nodes.size())
        throw std::runtime_error("there is a cycle, or an id twice");
    return text;
}

Merged merged(const Project& base, const Project& ours, const Project& theirs) {
    return teamwork::mergeProjects(base, ours, theirs).value.value();
}

std::string placesOf(const Merged& result) {
    std::vector<std::string> places;
    for (const Conflict& conflict : result.conflicts)
        places.push_back(describe(conflict.place));
    return join(places, "; ");
}

std::string diffOf(const Project& before, const Project& after) {
    const teamwork::Difference difference = teamwork::diffProjects(before, after);
    std::vector<std::string> lines;
    for (const teamwork::Change& change : difference.changes)
        lines.push_back(std::string(nameOf(change.kind)) + " " + describe(change.place) + ": " + change.detail);
    for (const teamwork::LayoutChange& change : difference.layout)
        lines.push_back("layout " + change.graph + ": " + change.detail);
    return join(lines, "\n");
}

std::string scenario(const std::string& members) {
    return "`scenarios`: [{`name`: `s`, " + members + "}]";
}

std::string layout(const std::string& members) {
    return "`graphs`: [{`name`: `g`}], `layout`: [{`graph`: `g`, " + members + "}]";
}

// Edits the nodes and records whose names begin with `own`. Each value that it writes is unique, and begins with
// `sign`.
class Editor {
public:
    Editor(Project& project, std::uint64_t seed, std::string own, std::string sign)
        : m_project(project), m_graph(project.graphs[0]), m_random{seed}, m_own(std::move(own)),
          m_sign(std::move(sign)) {
        for (std::size_t edits = 1 + pick(5); edits > 0; --edits)
            edit();
    }

private:
    std::size_t pick(std::size_t count) { return m_random.next() % count; }
    std::string mark() { return m_sign + std::to_string(++m_marks) + "!"; }

    std::string anyNode() {
        std::vector<std::string> ids;
        for (const Node& node : m_graph.nodes)
            if (node.id.starts_with(m_own))
                ids.push_back(node.id);
        return ids[pick(ids.size())];
    }

    std::set<std::string> branchOf(const std::string& id) const {
        std::set<std::string> ids{id};
        for (const std::string& child : m_graph.find(id)->children)
            ids.merge(branchOf(child));
        return ids;
    }

    void detach(const std::string& id) {
        for (Node& node : m_graph.nodes)
            std::erase(node.children, id);
    }

    void attach(const std::string& id, const std::string& parent) {
        std::vector<std::string>& children = m_graph.find(parent)->children;
        children.insert(children.begin() + static_cast<int>(pick(children.size() + 1)), id);
    }

    std::string addNode() {
        std::string id;
        for (int number = 1; m_graph.find(id = m_own + "new" + std::to_string(number)); ++number) {
        }
        m_graph.nodes.push_back({id, "sequence", mark()});
        return id;
    }

    void edit() {
        const std::string id = anyNode();
        const std::string other = anyNode();
        const bool isTop = id == m_own || id == m_graph.root;
        const std::size_t column = m_own.empty() ? pick(4) : m_own == "a" ? pick(2) : 2 + pick(2);
        switch (pick(11)) {
        case 0:
            m_graph.find(id)->label = mark();
            break;
        case 1:
            return attach(addNode(), id);
        case 2:
            if (const std::set<std::string> gone = branchOf(id); !isTop) {
                detach(id);
                std::erase_if(m_graph.nodes, [&](const Node& node) { return gone.contains(node.id); });
            }
            break;
        case 3:
        case 4:
            if (!isTop && !branchOf(id).contains(other)) {
                detach(id);
                attach(id, other);
            }
            break;
        case 5:
            if (id != m_own) {
                const std::string wrapper = addNode();
                for (Node& node : m_graph.nodes)
                    std::replace(node.children.begin(), node.children.end(), id, wrapper);
                m_graph.nodes.back().children = {id};
                m_graph.root = id == m_graph.root ? wrapper : m_graph.root;
            }
            break;
        case 6:
            m_project.parameters[column].help = mark();
            break;
        case 7:
            m_project.scenarios[0].map[pick(2)][column] = "#:~"[pick(3)];
            break;
        case 8:
            m_project.scenarios[0].timeline[column].help = mark();
            break;
        case 9:
            m_graph.find(id)->settings.set("studio", mark());
            break;
        default:
            if (!isTop)
                detach(id);
        }
    }

    Project& m_project;
    Graph& m_graph;
    Random m_random;
    std::string m_own;
    std::string m_sign;
    int m_marks = 0;
};

Project edited(Project project, std::uint64_t seed, const std::string& own, const std::string& sign) {
    const Editor editor(project, seed, own, sign);
    return project;
}

Project playground() {
    Project project = projectFrom("`parameters`: [{`name`: `p`}, {`name`: `q`}, {`name`: `r`}, {`name`: `s`}], " +
                                  scenario("`map`: [`....`, `....`], `timeline`: [{`tick`: 1}, {`tick`: 2}, "
                                           "{`tick`: 3}, {`tick`: 4}]"));
    project.graphs = tree("r(a(a1(a2 a3) a4) b(b1 b2(b3(b4))))").graphs;
    return project;
}

} // namespace

class MergeTest : public QObject {
    Q_OBJECT

private slots:
    void editsOfATreeAreJoinedWhoeverMerges() {
        const std::array<const char*, 4> cases[] = {
            {"r(a b)", "r(a=1 b)", "r(a b=2)", "r(a=1 b=2)"},
            {"r(a b)", "r(a=1 b)", "r(a=1 b)", "r(a=1 b)"},
            {"r(a b)", "r(x a b)", "r(a b y)", "r(x a b y)"},
            {"r(a)", "r(a x)", "r(a y)", "r(a x y)"},
            {"r(a)", "r(a x)", "r(a x y)", "r(a x y)"},
            {"r(a)", "r", "r(a y)", "r(y)"},
            {"r(a b)", "r(b a)", "r(a b z)", "r(b a z)"},
            {"r(a b c d)", "r(b a c d)", "r(a b d c)", "r(b a d c)"},
            {"r(a b c)", "r(a w(b) c)", "r(a b d c)", "r(a w(b) d c)"},
            {"r(a b c)", "r(a w(b) c)", "r(a x b c)", "r(a x w(b) c)"},
            {"r(a(c) b)", "r(a b(c))", "r(a(c=2) b)", "r(a b(c=2))"},
            {"r(a(c d) b)", "r(b)", "r(a(c) b)", "r(b)"},
            {"r(a)", "w(r(a))", "r(a b)", "w(r(a b))"},
        };
        for (const auto& [base, one, other, expected] : cases) {
            for (const auto& [ours, theirs] : {std::pair(one, other), std::pair(other, one)}) {
                const Merged result = merged(tree(base), tree(ours), tree(theirs));
                QCOMPARE(textOf(result.project.graphs[0]), std::string(expected));
                QCOMPARE(placesOf(result), ""s);
            }
        }
    }

    void conflictsInATreeAreNamedAndLeaveATree() {
        const std::array<const char*, 6> cases[] = {
            {"r(a)", "r(a=1)", "r(a=2 b)", "r(a=1 b)", "node a, label", "ours is \"1\", theirs is \"2\""},
            {"r(a(b) c)", "r(c)", "r(a=2(b) c)", "r(c) a=2(b)", "node a", "theirs changed it and ours removed it"},
            {"r(a c)", "r(a(x) c)", "r(c)", "r(c) a(x)", "node a", "ours changed it and theirs removed it"},
            {"r(d(b))", "r(b)", "r(d=2(b))", "r(b) d=2", "node d", "theirs changed it"},
            {"d(b)", "d=1(b)", "b", "b d=1", "node d", "ours changed it"},
            {"r(a(x) b)", "r(b)", "r(a b(x))", "r(b(x))", "node x", "theirs put it under 'b' and ours removed it"},
            {"r(a b c)", "r(a(c) b)", "r(a b(c))", "r(a(c) b)", "node c", "two parents"},
            {"r(a b)", "r(b(a))", "r(a(b))", "r(b(a))", "node b", "cycle b -> a -> b"},
            {"r(a b)", "r(a) b", "r(a(b))", "r(a(b))", "node b", "unconnected in ours and under 'a' in theirs"},
            {"r n", "r(n)", "n(r)", "r(n)", "node n", "at the root in theirs"},
            {"r(a b c)", "r(b a c)", "r(a c b)", "r(b a c)", "node r, children", "different orders"},
            {"r(a)", "r(x a)", "r(a x)", "r(x a)", "node r, children", "different orders"},
        };
        for (const auto& [base, ours, theirs, expected, place, message] : cases) {
            const Merged result = merged(tree(base), tree(ours), tree(theirs));
            QCOMPARE(textOf(result.project.graphs[0]), std::string(expected));
            QCOMPARE(describe(result.conflicts.at(0).place), "graph g, "s + place);
            VERIFY_CONTAINS(result.conflicts[0].message, message);
        }
    }

    void differentNodesThatGotOneIdAreBothKept() {
        const std::array<const char*, 4> cases[] = {
            {"r", "r(n1=x)", "r(n1=y)", "r(n1=x n2=y)"},
            {"r(a b)", "r(a(n1) b)", "r(a b(n1))", "r(a(n1) b(n2))"},
            {"r(n2)", "r(n2 s1(n1=x))", "r(n2 s1(n1=y))", "r(n2 s1(n1=x) s2(n3=y))"},
            {"r", "r(s1(n1))", "r(s1(n1))", "r(s1(n1))"},
        };
        for (const auto& [base, ours, theirs, expected] : cases) {
            const Merged result = merged(tree(base), tree(ours), tree(theirs));
            QCOMPARE(textOf(result.project.graphs[0]), std::string(expected));
            QCOMPARE(placesOf(result), ""s);
        }
    }

    void aNewIdIsFollowedByTransitionsLayoutAndTests() {
        const Project base = tree("m");
        const Project ours = tree("m(state1=x)");
        Project theirs = tree("m(state1=y t)");
        *theirs.graphs[0].find("t") = {.id = "t", .type = "transition", .settings = Json().set("to", "state1")};
        theirs.layout = {{"g", {{"state1", 3, 4}}, "right", {"state1"}}};
        theirs.scenarios =
            projectFrom(scenario("`tests`: [{`name`: `t`, `expect`: [{`never`: `a.running.state1 or "
                                 "a.running.state10`}], `variants`: [{`name`: `v`, `off`: [`g/state1`]}]}]"))
                .scenarios;
        const Merged result = merged(base, ours, theirs);
        QCOMPARE(result.project.graphs[0].find("t")->settings["to"].asText(), "state2"s);
        QVERIFY(result.project.layout[0] == (GraphLayout{"g", {{"state2", 3, 4}}, "right", {"state2"}}));
        const ScenarioTest& test = result.project.scenarios[0].tests[0];
        QCOMPARE(test.expect[0].never, "a.running.state2 or a.running.state10"s);
        QCOMPARE(test.variants[0].off[0], "g/state2"s);
        VERIFY_CONTAINS(result.notes.at(0).message, "theirs is now 'state2'");
    }

    // The base, ours, theirs, the result, and where it conflicts.
    void recordsFieldsAndTilesAreMergedOneByOne() {
        const std::array<std::string, 5> cases[] = {
            {"`parameters`: [{`name`: `p`, `value`: 1}]", "`parameters`: [{`name`: `p`, `value`: 2}]",
             "`parameters`: [{`name`: `p`, `value`: 1, `max`: 9}, {`name`: `q`}]",
             "`parameters`: [{`name`: `p`, `value`: 2, `max`: 9}, {`name`: `q`}]"},
            {"`parameters`: [{`name`: `p`, `value`: 1}]", "`parameters`: [{`name`: `q`, `value`: 1}]",
             "`parameters`: [{`name`: `p`, `value`: 2}]", "`parameters`: [{`name`: `q`, `value`: 2}]"},
            {"`name`: `n`", "`parameters`: [{`name`: `p`, `value`: 2}]", "`parameters`: [{`name`: `p`, `min`: 1}]",
             "`parameters`: [{`name`: `p`, `value`: 2}]", "parameter p"},
            {"`name`: `n`", "`vocabulary`: {`actions`: [{`name`: `a`}]}", "`vocabulary`: {`actions`: [{`name`: `b`}]}",
             "`vocabulary`: {`actions`: [{`name`: `a`}, {`name`: `b`}]}"},
            {"`x`: {`a`: 1, `id`: 9007199254740992}", "`x`: {`a`: 2, `id`: 9007199254740992}",
             "`x`: {`a`: 1, `id`: 9007199254740993}, `y`: null", "`x`: {`a`: 2, `id`: 9007199254740993}, `y`: null"},
            {"`x`: [1, 2]", "`x`: [3, 2]", "`x`: [1, 4]", "`x`: [3, 2]", "x"},
            {"`x`: 1", "`x`: 1.0", "`x`: 2", "`x`: 2"},
            {scenario("`map`: [`...`]"), scenario("`map`: [`#..`]"), scenario("`map`: [`..~`]"),
             scenario("`map`: [`#.~`]")},
            {scenario("`map`: [`...`]"), scenario("`map`: [`#..`]"), scenario("`map`: [`:.~`]"),
             scenario("`map`: [`#.~`]"), "scenario s, map"},
            {scenario("`map`: [`..`]"), scenario("`map`: [`#.`]"), scenario("`map`: [`..:`, `~~~`]"),
             scenario("`map`: [`#.:`, `~~~`]")},
            {scenario("`map`: [`#.`]"), scenario("`map`: [`#:`]"), scenario("`map`: [`.#.`]"),
             scenario("`map`: [`#:`]"), "scenario s, map"},
            {scenario("`map`: [`..`]"), scenario("`map`: [`.#`]"), scenario("`map`: [`.`]"), scenario("`map`: [`.#`]"),
             "scenario s, map"},
            {scenario("`timeline`: [{`tick`: 1, `agent`: `a`}]"),
             scenario("`timeline`: [{`tick`: 0}, {`tick`: 2, `agent`: `a`}]"),
             scenario("`timeline`: [{`tick`: 1, `agent`: `a`, `sound`: 3}]"),
             scenario("`timeline`: [{`tick`: 0}, {`tick`: 2, `agent`: `a`, `sound`: 3}]")},
            {scenario("`timeline`: [{`tick`: 1}]"), scenario("`timeline`: [{`tick`: 2}]"),
             scenario("`timeline`: [{`tick`: 3}]"), scenario("`timeline`: [{`tick`: 2}]"),
             "scenario s, timeline entry 1, tick"},
            {scenario("`director`: {`kind`: `d`}"), scenario("`help`: ``"),
             scenario("`director`: {`kind`: `d`, `team`: `t`}"), scenario("`director`: {`kind`: `d`, `team`: `t`}"),
             "scenario s, director"},
            {layout("`remarks`: [{`id`: `c1`, `text`: `a`, `x`: 1}]"),
             layout("`remarks`: [{`id`: `c1`, `text`: `b`, `x`: 2}, {`id`: `c2`, `text`: `ours`}]"),
             layout("`remarks`: [{`id`: `c1`, `text`: `c`, `x`: 3}, {`id`: `c2`, `text`: `theirs`}]"),
             layout("`remarks`: [{`id`: `c1`, `text`: `b\\nc`, `x`: 2}, {`id`: `c2`, `text`: `ours`}, "
                    "{`id`: `c3`, `text`: `theirs`}]")},
        };
        for (const auto& [base, ours, theirs, expected, places] : cases) {
            Merged result = merged(projectFrom(base), projectFrom(ours), projectFrom(theirs));
            result.project.unknown.erase(conflictsKey);
            QCOMPARE(writeProject(result.project), writeProject(projectFrom(expected)));
            QCOMPARE(placesOf(result), places);
        }
    }

    void layoutNeverConflictsAndGoesWithItsNode() {
        const Project base = tree("r(a b)");
        Project ours = tree("r(a b)");
        Project theirs = tree("r(a)");
        ours.layout = {{"g", {{"a", 1, 1}, {"b", 2, 2}}}};
        theirs.layout = {{"g", {{"a", 5, 5}, {"r", 6, 6}}, "down"}};
        const Merged result = merged(base, ours, theirs);
        QCOMPARE(placesOf(result), ""s);
        QVERIFY(result.project.layout.at(0) == (GraphLayout{"g", {{"a", 1, 1}, {"r", 6, 6}}, "down"}));
    }

    void aConflictIsAWarningAtItsPlaceAndKeepsTheirValue() {
        const Merged result = merged(tree("r"), tree("r=1"), tree("r=2"));
        const Checked<Project> reopened = readProject(writeProject(result.project));
        QVERIFY(reopened.diagnostics.empty());
        const Diagnostic first = checkProject(*reopened).list().at(0);
        QVERIFY(first.severity == Severity::warning && first.place == (Place{"graph", "g", "node", "r", "label"}));
        QCOMPARE(reopened->unknown[conflictsKey].items().at(0)["theirs"].asText(), "2"s);
    }

    void takingTheirsInEachConflictOfValuesGivesTheirProject() {
        const auto version = [](const std::string& n, const std::string& more) {
            return projectFrom("`parameters`: [{`name`: `fear`, `value`: " + n + "}" + more +
                               "], `graphs`: [{`name`: `g`, "
                               "`root`: `a`, `nodes`: [{`id`: `a`, `type`: `action`, `label`: `L" +
                               n + "`, `arguments`: {`speed`: `" + n +
                               "`}}]}], "
                               "`scenarios`: [{`name`: `s`, `agents`: [{`name`: `x`, `at`: [" +
                               n + ", 0]}], `timeline`: [{`tick`: 5, `sound`: " + n + "}]}]");
        };
        const Project theirs = version("3", ", {`name`: `added`, `value`: 8}");
        Merged result = merged(version("1", ""), version("2", ", {`name`: `added`, `value`: 7}"), theirs);
        QCOMPARE(result.conflicts.size(), 6U);
        for (const Conflict& conflict : result.conflicts)
            result.project = teamwork::withTheirs(result.project, conflict.place, conflict.theirs).value();
        result.project.unknown.erase(conflictsKey);
        QCOMPARE(writeProject(result.project), writeProject(theirs));
    }

    void theirMapIsNotTakenAsItWouldUndoOurOtherTiles() {
        const auto version = [](const std::string& row) {
            return projectFrom("`scenarios`: [{`name`: `s`, `map`: [`" + row + "`]}]");
        };
        const Merged result = merged(version(".."), version("##"), version("~."));
        QCOMPARE(result.conflicts.size(), 1U);
        QVERIFY(!teamwork::withTheirs(result.project, result.conflicts[0].place, result.conflicts[0].theirs));
    }

    void anErrorThatASideHadIsNotNewUnderANewId() {
        const Merged result = merged(tree("r(a)"), tree("r(a(n1=x))"), tree("r(a(n1=y))"));
        const Diagnostics ours = checkProject(tree("r(a(n1=x))"));
        Diagnostics theirs;
        theirs.error({"graph", "g", "node", "n1"}, "old; did you mean 'a'?");
        Diagnostics now;
        now.error({"graph", "g", "node", "n2"}, "old; did you mean 'b'?");
        now.error({"graph", "g", "node", "r"}, "old");
        const std::vector<Diagnostic> errors = teamwork::newErrors(now, ours, theirs, result.newIds);
        QVERIFY(errors.size() == 1 && errors[0].place.partId == "r");
    }

    void mergingWithAnUnchangedOrEqualSideGivesTheOtherSide() {
        const Project base = playground();
        for (std::uint64_t seed = 1; seed <= 200; ++seed) {
            const Project side = edited(base, seed, "", "o");
            for (const auto& [ours, theirs] : {std::pair(&side, &base), {&base, &side}, {&side, &side}})
                QCOMPARE(writeProject(merged(base, *ours, *theirs).project), writeProject(side));
        }
    }

    void disjointEditsCommuteAndEqualOneAfterTheOther() {
        const Project base = playground();
        for (std::uint64_t seed = 1; seed <= 300; ++seed) {
            const Project one = edited(base, seed, "a", "o");
            const Project other = edited(base, ~seed, "b", "t");
            const Merged result = merged(base, one, other);
            QCOMPARE(placesOf(result), ""s);
            QCOMPARE(writeProject(result.project), writeProject(merged(base, other, one).project));
            QCOMPARE(diffOf(result.project, edited(one, ~seed, "b", "t")), ""s);
        }
    }

    void anyTwoEditsLeaveATreeAndLoseNoValue() {
        const Project base = playground();
        int conflicting = 0;
        for (std::uint64_t seed = 1; seed <= 1000; ++seed) {
            const Project sides[] = {edited(base, seed, "", "o"), edited(base, ~seed, "", "t")};
            const Merged result = merged(base, sides[0], sides[1]);
            const std::string story = textOf(sides[0].graphs[0]) + " | " + textOf(sides[1].graphs[0]);
            try {
                textOf(result.project.graphs[0]);
            } catch (const std::exception& error) {
                QFAIL((story + ": " + error.what()).c_str());
            }
            const std::string both = writeProject(sides[0]) + writeProject(sides[1]);
            const std::string text = writeProject(result.project);
            for (const char* mark : {"o1!", "o2!", "o3!", "o4!", "o5!", "t1!", "t2!", "t3!", "t4!", "t5!"})
                QVERIFY2(both.find(mark) == std::string::npos || text.find(mark) != std::string::npos, story.c_str());
            QCOMPARE(merged(base, sides[1], sides[0]).conflicts.empty(), result.conflicts.empty());
            conflicting += result.conflicts.empty() ? 0 : 1;
        }
        QVERIFY(conflicting > 100 && conflicting < 900);
    }

    void aChainOfTwentyThousandNodesIsMergedAndCompared() {
        constexpr int count = 20000;
        std::string text;
        for (int i = 0; i < count; ++i)
            text += "n" + std::to_string(i) + "(";
        const Project base = tree(text);
        Project sides[] = {base, base};
        for (int i = 0; i < count; ++i)
            sides[i % 2].graphs[0].nodes[i].label = "edited";
        const Merged result = merged(base, sides[0], sides[1]);
        QVERIFY(result.conflicts.empty());
        QCOMPARE(teamwork::diffProjects(base, result.project).changes.size(), std::size_t{count});
    }

    void aDiffSpeaksOfNodes() {
        const std::array<const char*, 3> cases[] = {
            {"r(a)", "r(a b)", "added graph g, node b: under 'r', type \"sequence\""},
            {"r(a b)", "r(a)", "removed graph g, node b: under 'r', type \"sequence\""},
            {"r(a b)", "r(a(b))", "moved graph g, node b: it was under 'r', and is under 'a'"},
            {"r(a b)", "r(a) b", "moved graph g, node b: it was under 'r', and is unconnected"},
            {"r(a b c)", "r(a c b)", R"(reordered graph g, node r, children: from ["b", "c"] to ["c", "b"])"},
            {"r=1", "r=2", R"(changed graph g, node r, label: from "1" to "2")"},
            {"r a b", "r b a", ""},
        };
        for (const auto& [before, after, expected] : cases)
            QCOMPARE(diffOf(tree(before), tree(after)), std::string(expected));
    }

    void aDiffSpeaksOfRecordsTilesAndLayout() {
        const std::array<std::string, 3> cases[] = {
            {"`parameters`: [{`name`: `p`, `value`: 1}]", "`parameters`: [{`name`: `p`, `value`: 2.5, `max`: 3}]",
             "changed parameter p, value: from 1 to 2.5\nchanged parameter p, max: from the default to 3"},
            {"`parameters`: [{`name`: `p`, `value`: 1}]", "`parameters`: [{`name`: `q`, `value`: 1}]",
             "renamed parameter q: it was 'p'"},
            {"`name`: ``", "`vocabulary`: {`queries`: [{`name`: `q`, `slow`: true}]}", "added query q: slow true"},
            {"`teams`: [{`name`: `t`}]", "`teams`: [{`name`: `t`, `enemies`: [`u`]}]", "added team t, enemies: \"u\""},
            {"`x`: {`a`: 1, `b`: 2}", "`x`: {`b`: 2.0, `a`: 1}", ""},
            {scenario("`map`: [`..`, `..`]"), scenario("`map`: [`...`, `#..`]"),
             "changed scenario s, map: from 2 x 2 to 3 x 2 tiles; 1 tile: [0, 1] to '#'"},
            {scenario("`agents`: [{`name`: `a`, `at`: [0, 0], `facts`: {`health`: 1}}]"),
             scenario("`agents`: [{`name`: `a`, `at`: [0, 0], `facts`: {`health`: 2}}]"),
             "changed scenario s, agent a, facts.health: from 1 to 2"},
            {layout("`nodes`: [{`id`: `a`, `x`: 0, `y`: 0}]"),
             layout("`nodes`: [{`id`: `a`, `x`: 1, `y`: 1}, {`id`: `b`, `x`: 0, `y`: 0}], `folded`: [`a`]"),
             "layout g: 1 fold, 2 positions"},
        };
        for (const auto& [before, after, expected] : cases)
            QCOMPARE(diffOf(projectFrom(before), projectFrom(after)), expected);
    }

    void aDiffIsEmptyOnlyIfNothingChanged() {
        const Project base = playground();
        for (std::uint64_t seed = 1; seed <= 300; ++seed) {
            const Project side = edited(base, seed, "", "o");
            QCOMPARE(diffOf(base, side).empty(), writeProject(base) == writeProject(side));
        }
    }
};

NERVE_TEST(MergeTest)
#include "merge_test.moc"
