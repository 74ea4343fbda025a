#include "tests/widgets/random_edits.h"

#include "core/base/text.h"
#include "core/includes/lists.h"
#include "core/presets/presets.h"
#include "widgets/document/clipping.h"
#include "widgets/document/declaration_edits.h"
#include "widgets/document/layout_edits.h"
#include "widgets/document/rename_edits.h"
#include "widgets/document/sandbox_edits.h"
#include "widgets/document/scenario_edits.h"
#include "widgets/document/selection.h"
#include "widgets/sheet/formula_edits.h"

namespace nerve::test {

using namespace ui;
using Names = std::vector<std::string>;

RandomEdits::RandomEdits(const Document& document, int seed) : m_document(document), m_random(seed) {
    addGraphEdits();
    addLayoutEdits();
    addDeclarationEdits();
    addScenarioEdits();
}

Command RandomEdits::next() {
    // Some kinds need what others make, as inlining needs a subtree.
    const bool mayRepeat = below(8) == 0;
    std::vector<Sort*> candidates;
    for (Sort& sort : m_sorts)
        if (mayRepeat || !sort.isDone)
            candidates.push_back(&sort);
    Sort& sort = *any(candidates);
    Command command = sort.make();
    sort.isDone = sort.isDone || !command.steps.empty();
    return command;
}

QStringList RandomEdits::missing() const {
    QStringList names;
    for (const Sort& sort : m_sorts)
        if (!sort.isDone)
            names << sort.name;
    return names;
}

Place RandomEdits::somePlace() {
    const NodeRef node = anyNode();
    return any(std::vector{nodePlace(node.graph, node.id), anyDeclaration(), anyThing(), anyFormula()});
}

const NodeDescriptor& RandomEdits::anyType() {
    return nodeDescriptors()[below(nodeDescriptors().size())];
}

std::string RandomEdits::anyText() {
    return any(Names{"", "true", "1.5", "health <", "\"é\\ <b>&\n", "threat.top"});
}

std::string RandomEdits::anyIdIn(const std::string& graph) {
    const Graph* found = findNamed(project().graphs, graph);
    return found ? any(found->nodes).id : std::string();
}

NodeRef RandomEdits::anyNode() {
    const std::string graph = any(project().graphs).name;
    return {graph, anyIdIn(graph)};
}

Place RandomEdits::anyThing() {
    return any(thingsOf(any(project().scenarios))).place;
}

Place RandomEdits::anyDeclaration() {
    std::vector<Place> places;
    forEachList([&](const char* section, Joining joining, auto) {
        if (const Names names = namesIn(project(), section); !names.empty() && joining != Joining::followed)
            places.push_back({section, any(names)});
    });
    return any(places);
}

Place RandomEdits::anyFormula() {
    const Assessment assessment = any(m_document.resolved().assessments);
    const bool isColumn = flip();
    return {"assessment", assessment.name, isColumn ? "column" : "summary",
            any(isColumn ? assessment.columns : assessment.summaries).name};
}

void RandomEdits::addGraphEdits() {
    const auto onNode = [this](const char* name, const std::function<Command(const NodeRef&)>& make) {
        add(name, [this, make] {
            const NodeRef node = anyNode();
            return node.id.empty() ? Command() : make(node);
        });
    };
    const auto fresh = [this](const NodeRef& node) {
        return NodeRef{node.graph, freshNodeId(*findNamed(project().graphs, node.graph), "node")};
    };
    using N = const NodeRef&;
    onNode("add a child", [=, this](N n) { return addNode(project(), fresh(n), anyType(), n.id, {}); });
    onNode("add a loose node", [=, this](N n) { return addNode(project(), fresh(n), anyType(), {}, anyPoint()); });
    onNode("add a ready node",
           [this](N n) { return addReadyNode(project(), n.graph, {.id = n.id, .type = "succeed"}, n.id, {}).command; });
    onNode("delete a node", [this](N n) { return deleteNode(project(), n, flip()); });
    onNode("delete nodes", [this](N n) { return deleteNodes(project(), n.graph, {n.id, anyIdIn(n.graph)}, flip()); });
    onNode("wire", [this](N n) { return wireNode(project(), n, anyIdIn(n.graph)); });
    onNode("disconnect", [this](N n) { return disconnectNode(project(), n); });
    onNode("reorder", [this](N n) { return reorderNode(project(), n, flip() ? -1 : 1); });
    onNode("make the root", [this](N n) { return makeRoot(project(), n); });
    onNode("set", [this](N n) {
        return setNodeSetting(project(), n, any(Names{"test", "base", "each", "arguments.target"}), anyText());
    });
    onNode("refer",
           [this](N n) { return setNodeReference(project(), n, "action", any(project().vocabulary.actions).name); });
    onNode("label", [this](N n) { return setNodeWording(project(), n, &Node::label, anyText()); });
    onNode("switch off", [this](N n) { return switchOff(project(), n.graph, {n.id}, flip()); });
    onNode("change the type", [this](N n) { return changeType(project(), n, anyType()).command; });
    onNode("wrap", [this](N n) { return wrapNode(project(), n, anyType()).command; });
    onNode("insert above", [this](N n) { return insertAbove(project(), n, anyIdIn(n.graph)).command; });
    onNode("extract", [this](N n) { return extractSubtree(project(), n, "part" + std::to_string(below(99))).command; });
    onNode("inline", [this](N n) { return inlineSubtree(project(), n).command; });
    onNode("duplicate nodes", [this](N n) { return duplicateNodes(project(), n.graph, {n.id}).command; });
    onNode("paste", [this](N n) {
        const NodeRef to = anyNode();
        return pasteNodes(project(), to.graph, copyNodes(project(), n.graph, {n.id}), to.id, anyPoint()).command;
    });
    onNode("rename a node",
           [=, this](N n) { return renameEverywhere(m_document, nodePlace(n.graph, n.id), fresh(n).id).command; });
    add("add a graph", [this] { return addGraph(project(), "graph" + std::to_string(below(99)), anyType()); });
    add("delete a graph", [this] { return deleteGraph(project(), anyNode().graph); });
}

void RandomEdits::addLayoutEdits() {
    add("move a node", [this] {
        const auto point = anyPoint();
        const NodeRef node = anyNode();
        return moveNodes(project(), node.graph, {{node.id, point}});
    });
    add("move nodes", [this] {
        const NodeRef node = anyNode();
        return moveNodes(project(), node.graph, {{node.id, anyPoint()}, {anyIdIn(node.graph), anyPoint()}});
    });
    add("tidy up", [this] { return tidyGraph(project(), anyNode().graph); });
    add("fold", [this] {
        const NodeRef node = anyNode();
        return setFolded(project(), node.graph, {node.id}, flip());
    });
    add("turn a graph", [this] { return setDirection(project(), anyNode().graph, flip() ? "down" : "right"); });
    add("remark", [this] {
        const NodeRef node = anyNode();
        const std::string id = freshRemarkId(layoutOf(project(), node.graph));
        return putRemark(project(), node.graph,
                         {id, anyText(), "", below(300), below(300), 160, 80, flip() ? Names{node.id} : Names()});
    });
    add("remove a remark", [this] {
        const GraphLayout layout = any(project().layout);
        return removeRemark(project(), layout.graph, any(layout.remarks).id);
    });
}

void RandomEdits::addDeclarationEdits() {
    forEachList([this](const char* section, Joining joining, auto) {
        if (joining != Joining::followed && section != std::string("graph") && section != std::string("scenario"))
            add(section, [this, section] { return addDeclaration(m_document, section).command; });
    });
    const auto onEntry = [this](const char* name, const std::function<Command(const Place&, std::size_t)>& make) {
        add(name, [this, make] {
            const Place place = anyDeclaration();
            const Names names = namesIn(project(), place.section);
            return make(place, std::find(names.begin(), names.end(), place.item) - names.begin());
        });
    };
    using P = const Place&;
    onEntry("duplicate", [this](P p, std::size_t i) { return duplicateDeclaration(project(), p.section, i).command; });
    onEntry("remove", [this](P p, std::size_t i) { return removeDeclaration(project(), p.section, i); });
    onEntry("move", [this](P p, std::size_t i) {
        return moveDeclaration(m_document, p.section, i, flip() ? ListEdit::up : ListEdit::down);
    });
    for (const char* name : {"rename", "rename another", "rename a third"})
        onEntry(name, [this](P p, std::size_t) { return renameEverywhere(m_document, p, p.item + "_2").command; });
    add("extend a kind", [this] { return extendKind(project(), any(project().kinds).name).command; });
    add("set a fact", [this] {
        return editRecord(project(), kindSection, any(project().kinds).name, "health",
                          [&](Kind& kind) { setOrErase(kind.facts, "health", valueFromText(anyText())); });
    });
    add("set a parameter",
        [this] { return setParameter(project(), any(m_document.resolved().parameters), below(10)); });
    add("declare from the sandbox",
        [this] { return declareFromSandbox(project(), "action", any(undeclaredOfSandbox(project(), "action"))); });
    add("add a preset", [this] { return addAssessment(project(), any(presets()).name).command; });
    add("switch a preset", [this] { return setPreset(project(), any(project().assessments).name, "legacy"); });
    add("add a formula", [this] {
        const Assessment assessment = any(m_document.resolved().assessments);
        return addFormula(project(), assessment,
                          {"assessment", assessment.name, "summary", freshFormulaName(assessment, "summary")});
    });
    add("set a formula", [this] {
        const Place place = anyFormula();
        return setFormula(project(), place.item, formulaListOf(place.part), place.partId, anyText());
    });
    add("move a formula", [this] { return moveFormula(project(), anyFormula(), flip() ? -1 : 1); });
    add("remove a formula", [this] { return removeFormula(project(), anyFormula()); });
}

void RandomEdits::addScenarioEdits() {
    const auto edit = [this](const char* name, const std::function<ScenarioEdit()>& make) {
        add(name, [make] { return make().command; });
    };
    const auto anyKind = [this] { return flip() ? any(project().kinds).name : "newcomer"; };
    const auto line = [this] { return tilesOfLine(anyTile(), anyTile()); };
    edit("add a scenario", [this] { return addScenario(project()); });
    edit("duplicate a scenario", [this] { return duplicateScenario(project(), anyScenario()); });
    edit("delete a scenario", [this] { return deleteScenario(project(), anyScenario()); });
    edit("paint", [=, this] { return paintTiles(project(), anyScenario(), line(), Ground::wall); });
    edit("erase", [=, this] { return eraseTiles(project(), anyScenario(), line()); });
    edit("resize", [this] { return resizeMap(project(), anyScenario(), 5 + below(70), 5 + below(40)); });
    edit("place an agent", [=, this] { return placeAgent(project(), anyScenario(), anyKind(), "red", anyTile()); });
    edit("place an item", [=, this] { return placeItem(project(), anyScenario(), anyKind(), anyTile()); });
    edit("place a trap", [this] { return placeTrap(project(), anyScenario(), anyTile()); });
    edit("place a hazard", [this] { return placeHazard(project(), anyScenario(), anyTile(), anyTile()); });
    edit("move a thing", [this] { return moveThing(project(), anyThing(), anyTile()); });
    edit("turn a thing", [this] { return turnThing(project(), anyThing(), below(360)); });
    edit("stretch a hazard", [this] { return stretchHazard(project(), anyThing(), anyTile()); });
    edit("duplicate a thing", [this] { return duplicateThing(project(), anyThing()); });
    edit("delete a thing", [this] { return deleteThing(project(), anyThing()); });
    edit("add a stop", [this] { return addPoint(project(), m_document.resolved(), anyThing(), "stops", anyTile()); });
    edit("set a cone",
         [this] { return setCone(project(), m_document.resolved(), anyThing(), 0, flip(), 1 + below(40), flip()); });
    edit("add an opponent", [this] { return placeOpponent(project(), anyScenario()); });
    edit("add a patrol", [this] { return addPatrol(project(), {anyNode().graph, "stops", "at"}); });
    add("add a director", [this] { return addDirector(project(), anyScenario()); });
    add("keep as a scenario", [this] { return keepAsScenario(project(), anyScenario(), {}); });
}

} // namespace nerve::test
