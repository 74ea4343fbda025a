#include "widgets/graph/remark_editing.h"

#include "widgets/debugger/workspace.h"
#include "widgets/document/layout_edits.h"
#include "widgets/graph/graph_canvas.h"
#include "widgets/graph/graph_scene.h"
#include "widgets/graph/node_editing.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QKeyEvent>
#include <QTextEdit>

#include <algorithm>

namespace nerve::ui {
namespace {

constexpr QSizeF commentSize(180, 48);
constexpr QSizeF leastSize(60, 32);

void setRect(Remark& remark, const QRectF& rect) {
    const QRect whole = rect.toRect();
    remark.x = whole.x();
    remark.y = whole.y();
    remark.width = whole.width();
    remark.height = whole.height();
}

} // namespace

RemarkEditing::RemarkEditing(GraphCanvas& canvas)
    : m_canvas(canvas), m_workspace(canvas.workspace()), m_scene(canvas.graphScene()),
      m_editor(new QTextEdit(&canvas)) {
    nameWidget(*m_editor, "remarkText", tr("Text of the comment or frame"));
    m_editor->setAcceptRichText(false);
    m_editor->setTabChangesFocus(true);
    m_editor->setFont(textFont(12));
    m_editor->setAttribute(Qt::WA_NoMousePropagation);
    m_editor->installEventFilter(this);
    m_editor->hide();
    connect(&m_workspace.document(), &Document::changed, this, [this](const Change& change) {
        if (change.kind == Change::Kind::project)
            abandonText();
    });
}

void RemarkEditing::put(const Remark& remark) {
    m_workspace.document().apply(putRemark(m_workspace.project(), m_workspace.selection().graph(), remark));
}

void RemarkEditing::add(Remark remark, const QRectF& rect) {
    remark.id = freshRemarkId(layoutOf(m_workspace.project(), m_workspace.selection().graph()));
    setRect(remark, rect);
    // Selecting ends an undo step, and the text must join this one.
    m_scene.selectRemark(remark.id);
    put(remark);
    m_canvas.revealSelection();
    editText();
}

void RemarkEditing::addComment(std::optional<QPointF> at) {
    const NodeBox* box = m_scene.current();
    const QPointF wanted = at    ? *at
                           : box ? box->rect.topLeft() - QPointF(0, commentSize.height() + 20)
                                 : m_canvas.shownArea().center();
    QRectF rect(wanted, commentSize);
    // Not on top of the last one.
    for (const RemarkBox& other : m_scene.geometry().remarks)
        if (!at && !other.isFrame() && other.rect.intersects(rect))
            rect.moveBottom(other.rect.top() - 8);
    add({.text = tr("Comment").toStdString(), .colour = "yellow"}, m_scene.geometry().clearOfCards(rect));
}

void RemarkEditing::addFrame() {
    Remark frame{.text = tr("Frame").toStdString(), .colour = "blue", .nodes = m_scene.selected()};
    const GraphGeometry& geometry = m_scene.geometry();
    if (frame.nodes.size() == 1) {
        const int top = geometry.standIn(frame.nodes.front());
        for (int i = top + 1; i < std::ssize(geometry.boxes) && geometry.boxes[i].parent >= top; ++i)
            frame.nodes.push_back(geometry.boxes[i].id);
    }
    QRectF rect;
    for (const std::string& id : frame.nodes)
        rect |= geometry.find(id)->rect;
    add(std::move(frame), rect);
}

void RemarkEditing::selectNext() {
    const std::vector<RemarkBox>& remarks = m_scene.geometry().remarks;
    const RemarkBox* selected = m_scene.selectedRemark();
    if (!remarks.empty())
        m_scene.selectRemark(remarks[selected ? (selected - remarks.data() + 1) % std::ssize(remarks) : 0].remark.id);
}

void RemarkEditing::editText() {
    const RemarkBox* box = m_scene.selectedRemark();
    if (!box)
        return;
    m_edited = {m_workspace.selection().graph(), box->remark.id};
    const QRect shown = m_canvas.mapFromScene(box->handle());
    const QSize size = shown.size().expandedTo({200, box->isFrame() ? 30 : 72}).boundedTo(m_canvas.size());
    m_editor->setGeometry(std::clamp(shown.x(), 0, m_canvas.width() - size.width()),
                          std::clamp(shown.y(), 0, m_canvas.height() - size.height()), size.width(), size.height());
    m_editor->setPlainText(toQt(box->remark.text));
    m_editor->selectAll();
    m_editor->show();
    m_editor->raise();
    m_editor->setFocus();
}

void RemarkEditing::abandonText() {
    if (!std::exchange(m_edited, std::nullopt))
        return;
    if (m_editor->hasFocus())
        m_canvas.setFocus();
    m_editor->hide();
}

void RemarkEditing::commitText() {
    if (!m_edited)
        return;
    const auto [graph, id] = *m_edited;
    abandonText();
    for (Remark remark : layoutOf(m_workspace.project(), graph).remarks) {
        if (remark.id != id)
            continue;
        const QString text = m_editor->toPlainText().trimmed();
        remark.text = text.toStdString();
        // A comment grows to hold its text.
        if (remark.nodes.empty()) {
            const QRect needed =
                QFontMetrics(textFont(12)).boundingRect(0, 0, remark.width - 20, 0, Qt::TextWordWrap, text);
            remark.height = std::max(remark.height, needed.height() + 16);
        }
        m_workspace.document().apply(putRemark(m_workspace.project(), graph, remark));
        break;
    }
    m_workspace.document().endMerging();
}

bool RemarkEditing::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::FocusOut && static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason)
        commitText();
    if (event->type() != QEvent::KeyPress)
        return false;
    const auto* key = static_cast<QKeyEvent*>(event);
    const bool isEnter = key->key() == Qt::Key_Return || key->key() == Qt::Key_Enter;
    if (key->key() == Qt::Key_Escape)
        abandonText();
    else if (isEnter && !key->modifiers().testFlag(Qt::ShiftModifier))
        commitText();
    else
        return false;
    return true;
}

void RemarkEditing::setColour(const std::string& name) {
    if (const RemarkBox* box = m_scene.selectedRemark()) {
        Remark remark = box->remark;
        remark.colour = name;
        m_workspace.document().endMerging();
        put(remark);
        m_workspace.document().endMerging();
    }
}

std::vector<std::string> RemarkEditing::members() const {
    std::vector<std::string> ids;
    if (const RemarkBox* box = m_scene.selectedRemark())
        for (const int member : box->members)
            ids.push_back(m_scene.geometry().boxes[member].id);
    return ids;
}

void RemarkEditing::moveBy(QPointF offset) {
    const RemarkBox* box = m_scene.selectedRemark();
    if (box && box->isFrame())
        m_canvas.nodes().moveBy(members(), offset);
    else if (box)
        resizeTo(box->rect.translated(offset));
}

void RemarkEditing::resizeTo(const QRectF& rect) {
    const RemarkBox* box = m_scene.selectedRemark();
    if (!box)
        return;
    const GraphGeometry& geometry = m_scene.geometry();
    Remark remark = box->remark;
    setRect(remark, {rect.topLeft(), rect.size().expandedTo(leastSize)});
    if (box->isFrame()) {
        const auto isInside = [&](int index) {
            return index >= 0 && rect.contains(geometry.boxes[index].rect.center());
        };
        std::erase_if(remark.nodes, [&](const std::string& id) { return !isInside(geometry.standIn(id)); });
        for (int i = 0; i < std::ssize(geometry.boxes); ++i)
            if (isInside(i) && !std::binary_search(box->members.begin(), box->members.end(), i))
                remark.nodes.push_back(geometry.boxes[i].id);
        if (remark.nodes.empty())
            return m_canvas.say(tr("A frame holds at least one node. Press Delete to remove it."));
    }
    m_canvas.holdStill();
    put(remark);
}

void RemarkEditing::remove() {
    if (const RemarkBox* box = m_scene.selectedRemark()) {
        m_workspace.document().apply(
            removeRemark(m_workspace.project(), m_workspace.selection().graph(), box->remark.id));
        m_scene.select({});
    }
}

} // namespace nerve::ui
