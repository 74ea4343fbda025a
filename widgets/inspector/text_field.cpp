#include "widgets/inspector/text_field.h"

#include "widgets/expression/expression_assistant.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QAbstractTextDocumentLayout>
#include <QKeyEvent>
#include <QMenu>
#include <QMimeData>
#include <QPointer>

#include <cmath>

namespace nerve::ui {
namespace {

bool isUndoOrRedo(const QKeyEvent& event) {
    return event.matches(QKeySequence::Undo) || event.matches(QKeySequence::Redo) ||
           event.keyCombination() == (Qt::CTRL | Qt::Key_Y);
}

} // namespace

TextField::TextField() {
    setAcceptRichText(false);
    setTabChangesFocus(true);
    setUndoRedoEnabled(false);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(40);
    setFixedHeight(26);
    connect(
        document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
        [this](const QSizeF& size) { setFixedHeight(std::max(26, static_cast<int>(std::ceil(size.height())) + 2)); });
    connect(this, &QTextEdit::textChanged, this, [this] {
        if (text() == m_text)
            return;
        m_text = text();
        if (m_assistant)
            m_assistant->checkText();
        const QPointer<TextField> alive(this);
        m_isReportingEdit = true;
        emit edited(m_text);
        if (alive)
            m_isReportingEdit = false;
    });
    connect(&Theme::instance(), &Theme::changed, this, &TextField::markProblems);
}

QString TextField::text() const {
    return document()->toRawText().replace(QChar::ParagraphSeparator, '\n');
}

void TextField::showText(const QString& text) {
    if (text == m_text)
        return;
    const QSignalBlocker quiet(this);
    const int fromEnd = static_cast<int>(m_text.size()) - textCursor().position();
    setPlainText(text);
    m_text = this->text();
    QTextCursor cursor = textCursor();
    cursor.setPosition(std::max(0, static_cast<int>(m_text.size()) - fromEnd));
    setTextCursor(cursor);
    if (m_assistant) {
        m_assistant->dismiss();
        m_assistant->checkText();
    }
}

// Columns count characters, and Qt counts UTF-16 units.
int TextField::positionOf(int column) const {
    int position = 0;
    for (int passed = 1; passed < column && position < m_text.size(); ++passed)
        position += m_text.at(position).isHighSurrogate() ? 2 : 1;
    return std::min(position, static_cast<int>(m_text.size()));
}

// Something missing at the end is marked on the last character.
std::pair<int, int> TextField::rangeOf(const Diagnostic& problem) const {
    const int end = positionOf(problem.place.column + std::max(1, problem.place.length));
    return {std::min(positionOf(problem.place.column), end - 1), end};
}

void TextField::standAt(Workspace& workspace, const Place& place) {
    if (!m_assistant)
        m_assistant = new ExpressionAssistant(*this, workspace);
    m_assistant->standAt(place);
}

void TextField::showProblems(const std::vector<Diagnostic>& problems) {
    m_problems = problems;
    markProblems();
}

std::vector<Diagnostic> TextField::allProblems() const {
    if (const Diagnostic* own = m_problems.empty() && m_assistant ? m_assistant->overlookedMistake() : nullptr)
        return {*own};
    return m_problems;
}

void TextField::markProblems() {
    const std::vector<Diagnostic> problems = allProblems();
    QList<ExtraSelection> marks;
    const char* tone = problems.empty() ? "" : "warning";
    for (const Diagnostic& problem : problems) {
        const bool isError = problem.severity == Severity::error;
        if (isError)
            tone = "error";
        if (problem.place.column <= 0 || m_text.isEmpty())
            continue;
        const auto [begin, end] = rangeOf(problem);
        const QColor colour = isError ? colours().failure : colours().running;
        ExtraSelection mark{textCursor(), {}};
        mark.cursor.setPosition(begin);
        mark.cursor.setPosition(end, QTextCursor::KeepAnchor);
        mark.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
        mark.format.setUnderlineColor(colour);
        mark.format.setBackground(withAlpha(colour, 55));
        marks << mark;
    }
    setExtraSelections(marks);
    setTone(*this, tone);
}

void TextField::goToColumn(int column) {
    QTextCursor cursor = textCursor();
    cursor.setPosition(column > 0 ? positionOf(column) : static_cast<int>(m_text.size()));
    setTextCursor(cursor);
}

bool TextField::event(QEvent* event) {
    // Typing is on the document's undo stack, so the window's actions must get these keys.
    if (event->type() == QEvent::ShortcutOverride && isUndoOrRedo(*static_cast<QKeyEvent*>(event))) {
        event->ignore();
        return false;
    }
    return QTextEdit::event(event);
}

void TextField::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        emit entered();
        emit finished();
        return;
    }
    const QPointer<TextField> alive(this);
    const QString before = m_text;
    QTextEdit::keyPressEvent(event);
    if (alive && m_assistant)
        m_assistant->followKey(*event, m_text != before);
}

void TextField::focusOutEvent(QFocusEvent* event) {
    QTextEdit::focusOutEvent(event);
    if (event->reason() != Qt::PopupFocusReason && event->reason() != Qt::ActiveWindowFocusReason)
        emit finished();
}

void TextField::contextMenuEvent(QContextMenuEvent* event) {
    // The actions work at the cursor.
    if (event->reason() == QContextMenuEvent::Mouse && !textCursor().hasSelection())
        setTextCursor(cursorForPosition(event->pos()));
    QMenu* menu = createStandardContextMenu();
    menu->setObjectName("fieldMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    // The field keeps no history of its own, so these two would always be grey.
    for (QAction* action : menu->actions())
        if (action->objectName() == "edit-undo" || action->objectName() == "edit-redo")
            menu->removeAction(action);
    menu->addSeparator();
    menu->addActions(actions());
    menu->popup(event->globalPos());
}

void TextField::insertFromMimeData(const QMimeData* source) {
    insertPlainText(source->text().remove('\r').replace('\n', ' '));
}

} // namespace nerve::ui
