// The geometry of graphs and of the arena's labels, without a window.
#include "core/project/project_file.h"
#include "tests/support/registry.h"
#include "tests/widgets/editor_driver.h"
#include "widgets/arena/arena_geometry.h"

#include <QRandomGenerator>
#include <QTest>

namespace nerve::test {
namespace {

using namespace ui;

// The first two nodes that overlap; empty if none do. Where the user put both is the user's business.
std::string overlap(const GraphGeometry& geometry) {
    for (const NodeBox& a : geometry.boxes)
        for (const NodeBox& b : geometry.boxes)
            if (&a < &b && !(a.placed && b.placed) && a.rect.intersects(b.rect))
                return a.id + " and " + b.id;
    for (const InputBox& input : geometry.inputs) {
        for (const NodeBox& box : geometry.boxes)
            if (input.rect.intersects(box.rect))
                return input.text.toStdString() + " and " + box.id;
        for (const InputBox& other : geometry.inputs)
            if (&input < &other && input.rect.intersects(other.rect))
                return "two inputs";
    }
    return {};
}

Project randomForest(int seed, bool withPositions) {
    QRandomGenerator random(seed);
    Graph graph{"main", "0"};
    GraphLayout layout{"main"};
    for (int i = 0; i < 120; ++i) {
        if (i > 0 && random.bounded(12) > 0)
            graph.nodes[random.bounded(i)].children.push_back(std::to_string(i));
        graph.nodes.push_back({std::to_string(i), random.bounded(5) == 0 ? "reasoner" : "sequence"});
        if (withPositions && random.bounded(6) == 0)
            layout.nodes.push_back({std::to_string(i), random.bounded(900), random.bounded(-600, 600)});
    }
    Project project;
    project.graphs = {graph};
    project.layout = {layout};
    return project;
}

// Sequences and reasoners within each other, some of them folded.
Project randomBrain(int seed, const char* direction, bool withPositions) {
    QRandomGenerator random(seed);
    Graph graph{"main", "0", {{"0", seed % 2 == 0 ? "sequence" : "reasoner"}}};
    GraphLayout layout{"main", {}, direction};
    while (graph.nodes.size() < 150) {
        Node& parent = graph.nodes[random.bounded(static_cast<int>(graph.nodes.size()))];
        if (parent.type == "curve")
            continue;
        Node node{std::to_string(graph.nodes.size()), "choice", std::string(random.bounded(30), 'w')};
        if (parent.type == "choice" && random.bounded(4) > 0) {
            node.type = "curve";
            node.settings.set("input", "input" + std::to_string(random.bounded(6)));
        } else if (parent.type != "reasoner") {
            node.type = random.bounded(2) == 0 ? "reasoner" : "sequence";
        }
        if (random.bounded(40) == 0)
            layout.folded.push_back(node.id);
        if (withPositions && random.bounded(10) == 0)
            layout.nodes.push_back({node.id, random.bounded(900), random.bounded(-600, 600)});
        parent.children.push_back(node.id);
        graph.nodes.push_back(node);
    }
    return {.graphs = {graph}, .layout = {layout}};
}

} // namespace

class LayoutTest : public QObject {
    Q_OBJECT
private slots:
    void theExamplesGraphsHaveNoOverlaps() {
        const Checked<Project> project = loadProject(ambushFile);
        QVERIFY(project && !project->graphs.empty());
        for (const Graph& graph : project->graphs) {
            const GraphGeometry geometry = layOut(*project, graph);
            QCOMPARE(geometry.boxes.size(), graph.nodes.size());
            QCOMPARE(overlap(geometry), "");
        }
    }

    void childrenLieRightOfTheirParentAndTopDownInTheirOrder() {
        for (int seed = 1; seed <= 20; ++seed) {
            const Project project = randomForest(seed, false);
            const GraphGeometry geometry = layOut(project, project.graphs.front());
            QCOMPARE(overlap(geometry), "");
            for (const Node& node : project.graphs.front().nodes) {
                for (std::size_t i = 0; i < node.children.size(); ++i) {
                    const NodeBox& child = *geometry.find(node.children[i]);
                    QCOMPARE(child.order, static_cast<int>(i) + 1);
                    QVERIFY(child.rect.left() > geometry.find(node.id)->rect.right());
                    QVERIFY(i == 0 || child.rect.top() > geometry.find(node.children[i - 1])->rect.bottom());
                }
            }
        }
    }

    void placedNodesStayPutAndTheOthersAvoidThem() {
        for (int seed = 1; seed <= 20; ++seed) {
            const Project project = randomForest(seed, true);
            const GraphGeometry geometry = layOut(project, project.graphs.front());
            QCOMPARE(overlap(geometry), "");
            for (const NodePosition& position : project.layout.front().nodes)
                QCOMPARE(geometry.find(position.id)->rect.topLeft(), QPointF(position.x, position.y));
        }
    }

    void nothingOverlapsInEitherDirectionWhateverIsNestedFoldedOrPlaced() {
        for (int seed = 1; seed <= 40; ++seed) {
            for (const char* direction : {"right", "down"}) {
                const Project project = randomBrain(seed, direction, seed > 30);
                const GraphGeometry geometry = layOut(project, project.graphs.front());
                QCOMPARE(geometry.boxes.size() + geometry.foldedInto.size(), 150U);
                QCOMPARE(overlap(geometry), "");
            }
        }
    }

    void aReasonerFlowsFromItsInputsThroughConsiderationsIntoChoices() {
        const Project project = *loadProject(ambushFile);
        const GraphGeometry geometry = layOut(project, project.graphs.at(1));
        QStringList inputs;
        for (const InputBox& input : geometry.inputs) {
            inputs << input.text;
            QVERIFY(input.rect.right() < geometry.find("loaded")->rect.left());
        }
        // The parameter `strong_rate` is no input.
        QCOMPARE(inputs, (QStringList{"weapon.hit_chance", "weapon.damage", "weapon.rate", "weapon.ammo",
                                      "weapon.reserve", "threat.top.distance", "weapon.range"}));
        QCOMPARE(geometry.inputs.front().readers.size(), 2U);
        QVERIFY(geometry.find("loaded")->rect.right() < geometry.find("shoot")->rect.left());
        QVERIFY(geometry.find("shoot")->rect.right() < geometry.find("fire")->rect.left());
    }

    void aVeryDeepChainDoesNotOverflowTheStack() {
        constexpr int depth = 100'000;
        Graph graph{"main", "0"};
        for (int i = 0; i < depth; ++i)
            graph.nodes.push_back({std::to_string(i), "inverter", "", {std::to_string(i + 1)}});
        const GraphGeometry geometry = layOut({}, graph);
        QCOMPARE(std::ssize(geometry.boxes), depth);
        QCOMPARE(geometry.bounds().height(), nodeHeight);
    }

    void theLabelsOfBunchedAgentsCoverNeitherEachOtherNorAnyone() {
        std::vector<LabelRequest> labels;
        labels.reserve(9);
        for (int row = 0; row < 3; ++row)
            for (int column = 0; column < 3; ++column)
                labels.push_back({QRectF(140 + 10 * column, 140 + 10 * row, 12, 12), {48, 14}});
        const QRectF view(0, 0, 300, 300);
        std::vector<QRectF> markers;
        markers.reserve(labels.size());
        for (const auto& label : labels)
            markers.push_back(label.marker);
        const std::vector<QRectF> places = placeLabels(labels, markers, view);
        QCOMPARE(places.size(), labels.size());
        for (std::size_t i = 0; i < places.size(); ++i) {
            QVERIFY(!places[i].isEmpty() && view.contains(places[i]));
            for (std::size_t j = 0; j < places.size(); ++j)
                QVERIFY(!places[i].intersects(labels[j].marker) && (i == j || !places[i].intersects(places[j])));
        }
    }
};

NERVE_TEST(LayoutTest)

} // namespace nerve::test

#include "layout_test.moc"
