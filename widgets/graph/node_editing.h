// What the user can do to the nodes on the canvas: each asks for what it needs, applies a command and selects its
// result.
#pragma once

#include "widgets/document/branch_edits.h"

#include <QObject>

namespace nerve::ui {

class GraphCanvas;
class GraphScene;
class Picker;
class Workspace;
struct NodeBox;
struct Offer;
struct Pick;

class NodeEditing : public QObject {
    Q_OBJECT
public:
    explicit NodeEditing(GraphCanvas& canvas);

    // These open the picker, at that point of the canvas or else beside the current node.
    void offerBelowSelection(std::optional<QPoint> at = {});
    // `only` narrows them to one role.
    void offerChildren(const std::string& parent, QPoint at, std::optional<Role> only);
    void offerWrappers(const std::string& id, std::optional<QPoint> at = {});
    void offerTypes();
    void offerParents();

    void addBelowSelection(const NodeDescriptor& type);
    void add(const Offer& offer, const std::string& parent, std::optional<QPoint> position);
    void wrap(const std::string& id, const NodeDescriptor& type);
    // Above the wire's child if it can hold that, else before it among its siblings. `loose` is a node of that type;
    // without it a new one is made.
    void putOnWire(const std::string& child, const NodeDescriptor& type, const std::string& loose = {});
    // Says the refusal, or applies the command and selects what it made. Gives whether it was applied.
    bool carryOut(Outcome outcome);
    void wire(const std::string& parent, const std::string& child);
    // Whether a wire between them means a transition, as they are states of one machine.
    bool canLead(const std::string& from, const std::string& to) const;
    void addTransition(const std::string& from, const std::string& to);

    // These work on all that are selected.
    void copy();
    void cut();
    void paste();
    void duplicate();
    void remove(bool branches, bool isCut = false);
    void toggleOff();
    void moveBy(const std::vector<std::string>& ids, QPointF offset);
    // Folds them all, unless all are folded.
    void toggleFolds(const std::vector<std::string>& ids);
    void unfoldAll();

    // The graph that the current node runs; empty if it runs none.
    std::string innerGraph() const;
    // False if there is none.
    bool openInnerGraph();
    // Sends the focus to the current node's main setting, or else to its label.
    void editCurrent();
    void extract();
    void newGraph(const char* rootType, const QString& title);

signals:
    // Just before the graph that the node runs is opened.
    void descending(const nerve::ui::NodeRef& from, const std::string& inner);

private:
    const std::string& graphName() const;
    // The box that would take a node of that role: `start`, or the nearest above it. Null if none would.
    const NodeBox* takerOf(const NodeDescriptor& type, const NodeBox* start) const;
    std::vector<Offer> offersAround(const NodeBox* box) const;
    Pick pickOf(const Offer& offer, const std::string& parent, std::optional<QPoint> position);
    void open(std::optional<QPoint> at, const QString& prompt, std::vector<Pick> picks, const QString& ifNone);
    void goToFirstValue();
    // Empty if the user cancels.
    std::string askForGraphName(const QString& title, QString prompt, QString name, const std::string& prefix);

    GraphCanvas& m_canvas;
    Workspace& m_workspace;
    GraphScene& m_scene;
    Picker* m_picker;
};

} // namespace nerve::ui
