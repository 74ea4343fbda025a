// What the user can do to comments and frames. Their text is typed in place.
#pragma once

#include <QObject>
#include <QRectF>

#include <optional>

class QTextEdit;

namespace nerve {
struct Remark;
} // namespace nerve

namespace nerve::ui {

class GraphCanvas;
class GraphScene;
class Workspace;

class RemarkEditing : public QObject {
    Q_OBJECT
public:
    explicit RemarkEditing(GraphCanvas& canvas);

    // At that point of the scene, or else by the current node.
    void addComment(std::optional<QPointF> at);
    // Round the selected nodes; of a single one, round its branch.
    void addFrame();
    void selectNext();

    // These work on the selected remark, and do nothing without one.
    void editText();
    void abandonText();
    void setColour(const std::string& name);
    // A frame takes its nodes along.
    void moveBy(QPointF offset);
    // A frame comes to hold the nodes in the rectangle.
    void resizeTo(const QRectF& rect);
    void remove();

    // The ids of the selected frame's nodes.
    std::vector<std::string> members() const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void put(const Remark& remark);
    void add(Remark remark, const QRectF& rect);
    void commitText();

    GraphCanvas& m_canvas;
    Workspace& m_workspace;
    GraphScene& m_scene;
    QTextEdit* m_editor;
    // The graph and the remark whose text is being typed.
    std::optional<std::pair<std::string, std::string>> m_edited;
};

} // namespace nerve::ui
