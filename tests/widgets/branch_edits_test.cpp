// The commands on branches, without a window.
#include "core/base/text.h"
#include "core/project/project_file.h"
#include "core/sim/simulation.h"
#include "tests/support/registry.h"
#include "widgets/document/clipping.h"
#include "widgets/document/document.h"
#include "widgets/document/graph_structure.h"
#include "widgets/document/layout_edits.h"

#include <QRandomGenerator>
#include <QTest>

namespace nerve::test {
namespace {

using namespace ui;
using Ids = std::vector<std::string>;

struct Sample : Document {
    Sample() { reset(*loadProject(NERVE_SOURCE_DIR "/tests/widgets/branches.nerve.json"), "sample"); }
    const Node& node(const std::string& id) const { return *project().graphs.front().find(id); }
    Ids perform(Outcome outcome) {
        apply(std::move(outcome.command));
        return outcome.created;
    }
    QString errors() const { return QString::fromStdString(problems().errorText()); }
};

// Where everybody is at each tick, and how well.
std::vector<double> courseOf(const Project& project) {
    const auto simulation = sim::Simulation::create(project, {.ticks = 40});
    std::vector<double> course;
    while (simulation && !(*simulation)->finished()) {
        (*simulation)->step();
        for (const sim::Body& body : (*simulation)->state().bodies)
            course.insert(course.end(),
                          {double(body.spot.x), double(body.spot.y), body.facingX, body.health.value_or(0)});
    }
    return course;
}

} // namespace

class BranchEditsTest : public QObject {
    Q_OBJECT
private slots:
    void deletingADecoratorLeavesItsChildInItsPlace() {
        Sample sample;
        sample.apply(deleteNodes(sample.project(), "main", {"again"}, false));
        QCOMPARE(sample.node("top").children, (Ids{"fight", "rest", "loop"}));
    }

    void wrappingKeepsTheNodesPlaceAmongItsSiblings() {
        Sample sample;
        const Ids added = sample.perform(wrapNode(sample.project(), {"main", "again"}, *findDescriptor("retry")));
        QCOMPARE(sample.node("top").children, (Ids{"fight", added.at(0), "loop"}));
        QCOMPARE(sample.node(added[0]).children, Ids{"again"});
        QVERIFY(!wrapNode(sample.project(), {"main", "again"}, *findDescriptor("choice")).refusal.isEmpty());
        QVERIFY(!insertAbove(sample.project(), {"main", "add"}, "fight").refusal.isEmpty());
    }

    void aNewTypeKeepsChildrenSharedSettingsAndUnknownFields() {
        Sample sample;
        sample.perform(changeType(sample.project(), {"main", "fight"}, *findDescriptor("selector")));
        QCOMPARE(sample.node("fight").type, "selector");
        QCOMPARE(sample.node("fight").children, (Ids{"add", "noise"}));
        QCOMPARE(sample.node("fight").settings["guard"].asText(), "mood == angry");
        sample.perform(changeType(sample.project(), {"main", "add"}, *findDescriptor("succeed")));
        QCOMPARE(sample.node("add").settings.keys(), Ids{"note_for_later"});
        QVERIFY(
            changeType(sample.project(), {"main", "fight"}, *findDescriptor("inverter")).refusal.contains("children"));
    }

    void extractingGivesPortsForVariablesAndLeavesTheGuardBelowItsSelector() {
        Sample sample;
        const Ids call = sample.perform(extractSubtree(sample.project(), {"main", "fight"}, "fighting"));
        QCOMPARE(sample.errors(), "");
        QCOMPARE(sample.node("top").children.front(), call.at(0));
        QCOMPARE(sample.node(call[0]).settings["guard_aborts"].asText(), "lower");
        QCOMPARE(sample.node(call[0]).settings["ports"]["count"].asText(), "count");
        QCOMPARE(sample.project().graphs.back().ports.at(0).direction, "inout");
        QCOMPARE(sample.project().graphs.back().nodes.size(), 3U);
    }

    void aBranchThatNeedsTheRowOfALoopAboveItIsNotExtracted() {
        const Sample sample;
        const Outcome outcome = extractSubtree(sample.project(), {"main", "near"}, "close");
        QVERIFY2(outcome.refusal.contains("'other'"), qPrintable(outcome.refusal));
        QVERIFY(outcome.command.steps.empty());
    }

    void inliningComputesAPortOnceAndKeepsVariablesApart() {
        Sample sample;
        const Ids top = sample.perform(inlineSubtree(sample.project(), {"main", "noise"}));
        QCOMPARE(sample.errors(), "");
        const Ids& steps = sample.node(top.at(0)).children;
        QCOMPARE(sample.node(steps.at(0)).settings["do"].asText(), "times = count + 1");
        QCOMPARE(sample.node(steps.at(1)).settings["test"].asText(), "times > count2");
        QCOMPARE(sample.project().graphs.size(), 1U);
    }

    void extractingAndInliningChangeNoRunOfAnyExample() {
        QRandomGenerator random(7);
        int extracted = 0;
        for (const char* name : {"ambush", "robots", "weapons", "alien", "stealth"}) {
            Document document;
            QCOMPARE(document.open(QString(NERVE_SOURCE_DIR "/resources/examples/%1.nerve.json").arg(name)), "");
            const std::vector<double> course = courseOf(document.project());
            QVERIFY(!course.empty());
            for (int round = 0; round < 5; ++round) {
                const Project& project = document.project();
                const Graph& graph = project.graphs[random.bounded(int(project.graphs.size()))];
                const NodeRef node{graph.name, graph.nodes[random.bounded(int(graph.nodes.size()))].id};
                Outcome outcome = extractSubtree(project, node, "part" + std::to_string(round));
                if (!outcome.refusal.isEmpty())
                    continue;
                ++extracted;
                document.apply(std::move(outcome.command));
                QVERIFY2(courseOf(document.project()) == course, (name + (" " + node.id)).c_str());
                outcome = inlineSubtree(document.project(), {node.graph, outcome.created.at(0)});
                QCOMPARE(outcome.refusal, "");
                document.apply(std::move(outcome.command));
                QVERIFY2(courseOf(document.project()) == course, (name + (" " + node.id)).c_str());
            }
        }
        QVERIFY(extracted >= 8);
    }

    void aPasteIntoAnotherProjectBringsWhatItNeedsAndNoMore() {
        const std::string text = copyNodes(Sample().project(), "main", {"fight"});
        Document other;
        other.reset({.graphs = {{"mine"}}}, "other");
        other.apply(pasteNodes(other.project(), "mine", text, {}, {}).command);
        const Project& project = other.project();
        QCOMPARE(QString::fromStdString(other.problems().errorText()), "");
        QCOMPARE(project.graphs.front().root, "fight");
        QCOMPARE(namesOf(project.graphs), (Ids{"mine", "make noise"}));
        QCOMPARE(namesOf(project.vocabulary.attributes), Ids{"mood"});
        QCOMPARE(namesOf(project.vocabulary.enumerations), Ids{"Mood"});
        QCOMPARE(namesOf(project.parameters), Ids{"patience"});
        QVERIFY(project.vocabulary.actions.empty());
        QCOMPARE(pasteNodes(project, "mine", "hello", {}, {}).refusal, "The clipboard holds no nodes.");
    }

    void copiesGetNewIdsAndTheirTransitionsFollowThem() {
        Sample sample;
        const auto add = [&](Node node, const std::string& parent) {
            return sample.perform(addReadyNode(sample.project(), "main", std::move(node), parent, {})).at(0);
        };
        const std::string machine = add({.type = "state_machine"}, "top");
        const std::string state = add({.type = "state"}, machine);
        add({.type = "transition", .settings = Json().set("to", state)}, state);
        const Ids copy = sample.perform(duplicateNodes(sample.project(), "main", {machine, state}));
        QCOMPARE(sample.node("top").children, (Ids{"fight", "again", "loop", machine, copy.at(0)}));
        const Node& copiedState = sample.node(sample.node(copy[0]).children.at(0));
        QVERIFY(copiedState.id != state);
        QCOMPARE(sample.node(copiedState.children.at(0)).settings["to"].asText(), copiedState.id);
    }

    void aLayoutThatSaysNothingLeavesTheFile() {
        Sample sample;
        const std::string before = writeProject(sample.project());
        sample.apply(setFolded(sample.project(), "main", {"fight"}, true));
        sample.apply(putRemark(sample.project(), "main", {.id = "r", .text = "Why", .nodes = {"rest"}}));
        sample.apply(tidyGraph(sample.project(), "main"));
        QCOMPARE(layoutOf(sample.project(), "main").folded, Ids{"fight"});
        sample.apply(setFolded(sample.project(), "main", {"fight"}, false));
        sample.apply(removeRemark(sample.project(), "main", "r"));
        QCOMPARE(writeProject(sample.project()), before);
    }

    void deletingManyNodesAtOnceUndoesExactly() {
        Document document;
        QCOMPARE(document.open(NERVE_SOURCE_DIR "/resources/examples/robots.nerve.json"), "");
        const std::string before = writeProject(document.project());
        const Graph graph = document.project().graphs.front();
        Ids everyOther;
        for (std::size_t i = 1; i < graph.nodes.size(); i += 2)
            everyOther.push_back(graph.nodes[i].id);
        QVERIFY(everyOther.size() > 16);
        document.apply(deleteNodes(document.project(), graph.name, everyOther, false));
        QCOMPARE(document.project().graphs.front().nodes.size(), graph.nodes.size() - everyOther.size());
        QCOMPARE(document.project().graphs.front().nodes.at(1).id, graph.nodes.at(2).id);
        document.undoStack().undo();
        QCOMPARE(writeProject(document.project()), before);
    }
};

NERVE_TEST(BranchEditsTest)

} // namespace nerve::test

#include "branch_edits_test.moc"
