#include "core/base/text.h"
#include "core/exchange/runtime_export.h"
#include "core/nodes/descriptor.h"
#include "core/runtime/node.h"
#include "tests/core/outline.h"

using namespace nerve;
using namespace nerve::test;

namespace {

using Edit = std::function<void(Project&)>;

Node& node(Project& project, const char* id) {
    return *project.graphs[0].find(id);
}

} // namespace

class ValidationTest : public QObject {
    Q_OBJECT

private slots:
    void namesEachMistakeWithItsPlace_data() {
        QTest::addColumn<Edit>("edit");
        QTest::addColumn<QString>("expected");
        const auto add = [](const char* expected, const Edit& edit) { QTest::newRow(expected) << edit << expected; };
        add("graph main, node in_danger, test, column 8: error: there is no summary 'emergancy'; did you mean "
            "'emergency'?",
            [](Project& p) { node(p, "in_danger").settings.set("test", "threat.emergancy"); });
        add("node in_danger, test: error: this condition needs its 'test'",
            [](Project& p) { node(p, "in_danger").settings.erase("test"); });
        add("unknown node type 'sequnce'; did you mean 'sequence'?",
            [](Project& p) { node(p, "react").type = "sequnce"; });
        add("there is no action 'wran'; did you mean 'warn'?",
            [](Project& p) { node(p, "warn").settings.set("action", "wran"); });
        add("arguments.radius: error: 'warn' needs a number",
            [](Project& p) { node(p, "warn").settings.erase("arguments"); });
        add("there is no node 'wran'; did you mean 'warn'?", [](Project& p) { node(p, "react").children[0] = "wran"; });
        add("form a cycle: emergency -> react -> emergency",
            [](Project& p) { node(p, "react").children.emplace_back("emergency"); });
        add("'has_target' already has a place",
            [](Project& p) { node(p, "react").children.emplace_back("has_target"); });
        add("two nodes have the id 'warn'", [](Project& p) { p.graphs[0].nodes.push_back(Node(node(p, "warn"))); });
        add("this sequence needs at least 1 behaviour", [](Project& p) { node(p, "react").children.clear(); });
        add("this inverter takes at most 1 behaviour", [](Project& p) { node(p, "react").type = "inverter"; });
        add("this reasoner cannot hold the action 'warn'", [](Project& p) { node(p, "react").type = "reasoner"; });
        add("graph main, root: error: the graph has no root", [](Project& p) { p.graphs[0].root.clear(); });
        add("in a cycle: main -> travel -> main",
            [](Project& p) { findNamed(p.graphs, "travel")->find("walk")->settings.set("graph", "main"); });
        add("there is no graph 'wepon'; did you mean 'weapon'?",
            [](Project& p) { node(p, "pick_weapon").settings.set("graph", "wepon"); });
        add("there is no preset 'killrate'; did you mean 'kill-rate'?",
            [](Project& p) { p.assessments[1].preset = "killrate"; });
        add("need each other: ottk -> danger -> exposure -> ottk", [](Project& p) {
            p.assessments[1].columns = {{"ottk", "danger"}};
        });
        add("'threat' is computed later",
            [](Project& p) { std::swap(p.brains[0].assessments[1], p.brains[0].assessments[2]); });
        add("'threat' is not among the assessments", [](Project& p) { p.brains[1].graphs = {"main"}; });
        add("the name 'speed' is taken by the attribute", [](Project& p) {
            p.parameters.push_back({"speed", "number", 1});
        });
        add("the name 'position' is built in", [](Project& p) { p.vocabulary.attributes.push_back({"position"}); });
        add("'hit points' cannot be used in expressions",
            [](Project& p) { p.vocabulary.attributes.push_back({"hit points"}); });
        add("there is no type 'nubmer'; did you mean 'number'?",
            [](Project& p) { p.vocabulary.attributes[0].type = "nubmer"; });
        add("kind archer, facts.helth: error: there is no attribute 'helth'",
            [](Project& p) { p.kinds[0].facts.set("helth", 1); });
        add("kind archer, facts.speed: error: this is true or false, but a number",
            [](Project& p) { p.kinds[0].facts.set("speed", true); });
        add("parameter threshold, value: warning: 101 is above", [](Project& p) { p.parameters[0].value = 101; });
        add("scenario road, agent archer, at: error: [30, 3] is a wall", [](Project& p) {
            p.scenarios[0].agents[0].at = {30, 3};
        });
        add("[-1, 0] is off the map", [](Project& p) { p.scenarios[0].agents[0].at = {-1, 0}; });
        add("'archer' already stands on this tile",
            [](Project& p) { p.scenarios[0].agents[1].at = p.scenarios[0].agents[0].at; });
        add("there is no agent or item 'survivr'; did you mean 'survivor'?",
            [](Project& p) { p.scenarios[0].agents[0].facts.set("leader", "survivr"); });
        add("the row at y = 2 has 1 tiles", [](Project& p) { p.scenarios[0].map[2] = "."; });
        add("kind archer, facts.armour: warning: 20 is not a share",
            [](Project& p) { p.kinds[0].facts.set("armour", 20); });
        add("agent archer, team: warning: this agent has no team",
            [](Project& p) { p.scenarios[0].agents[0].team.clear(); });
        add("action dance: warning: the sandbox does not know this action",
            [](Project& p) { p.vocabulary.actions.push_back({"dance"}); });
    }

    void namesEachMistakeWithItsPlace() {
        QFETCH(Edit, edit);
        QFETCH(QString, expected);
        Project project = ambush();
        edit(project);
        VERIFY_CONTAINS(problemsOf(project), expected.toStdString());
    }

    void warnsOfSettingsThatCannotDoWhatTheySay() {
        const char* const cases[][2] = {
            {"state_machine(state(a transition[to=B]) state[id=B](a) state(a))", "no transition leads to this state"},
            {"reasoner[budget=2](choice(a))", "a budget counts only"},
            {"reasoner[within=0.5](choice(a))", "only when select is weighted"},
            {"reasoner(choice[cost=1](a))", "a cost counts only"},
            {"reasoner(choice(curve[input=x;shape=points] a))", "without points"},
            {"reasoner(choice(range[input=x;low=9;high=1] a))", "low is above high"},
            {"chance[probability=30](a)", "not a percentage"},
            {"state_machine(state[ends=success](a))", "its behaviour never runs"},
            {"state_machine(state[id=s](transition[to=s;after=end]))", "never taken"},
            {"switch(case(a) case[equals=true](b))", "those after it never run"},
            {"succeed[guard_aborts=self]", "there is no guard"},
            {"sequence(succeed[guard=true;guard_aborts=lower])", "only a child of a selector"}};
        for (const auto& pair : cases)
            VERIFY_CONTAINS(problemsOf(outline(pair[0])), pair[1]);
    }

    void aLooseNodeOnlyWarnsAndIsNotExported() {
        Project project = ambush();
        const std::string before = *exportRuntime(project);
        project.graphs[0].nodes.push_back({"draft", "condition", {}, {}, {}, Json().set("test", "helth > 1")});
        project.layout = {{"main", {{"draft", 1, 2}}}};
        VERIFY_CONTAINS(problemsOf(project), "node draft: warning: this node is not connected");
        VERIFY_CONTAINS(problemsOf(project), "node draft, test, column 1: warning: unknown name 'helth'");
        QCOMPARE(*exportRuntime(project), before);
        node(project, "react").children.emplace_back("draft");
        QVERIFY(!exportRuntime(project));
    }

    void subtreesThatMultiplyOrNestWithoutMeasureAreRefused() {
        const auto chain = [](int graphs, std::size_t uses) {
            Project project;
            project.brains = {{.name = "b", .graphs = {"0"}}};
            for (int i = 0; i < graphs; ++i) {
                Graph graph{std::to_string(i), "top", {{"top", "sequence"}}};
                for (std::size_t k = 0; k < uses; ++k) {
                    graph.nodes[0].children.push_back(std::to_string(k));
                    graph.nodes.push_back(
                        {std::to_string(k), "subtree", {}, {}, {}, Json().set("graph", std::to_string(i + 1))});
                }
                project.graphs.push_back(graph);
            }
            project.graphs.push_back(
                {std::to_string(graphs), "end", {{"end", "condition", {}, {}, {}, Json().set("test", true)}}});
            return problemsOf(project);
        };
        QCOMPARE(chain(10, 2), ""s);
        VERIFY_CONTAINS(chain(60, 2), "passes the limit of 100000 nodes");
        VERIFY_CONTAINS(chain(200, 1), "deeper than the limit of 256");
    }

    void everyNodeTypeThatIsTickedHasABehaviour() {
        for (const NodeDescriptor& descriptor : nodeDescriptors())
            QVERIFY2(descriptor.role != Role::behaviour || runtime::behaviourOf(descriptor.name)->tick,
                     std::string(descriptor.name).c_str());
    }

    void everyKindOfConsiderationIsAppraised() {
        for (const NodeDescriptor& descriptor : nodeDescriptors())
            // The compiler replaces a `use` by what it names.
            if (descriptor.role == Role::consideration && descriptor.name != "use")
                QVERIFY2(runtime::behaviourOf(descriptor.name)->appraise, std::string(descriptor.name).c_str());
    }
};

NERVE_TEST(ValidationTest)
#include "validation_test.moc"
