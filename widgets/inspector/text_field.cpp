#include "widgets/inspector/text_field.h"

#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"

#include <QAbstractTextDocumentLayout>
#include <QKeyEvent>
#include <QMimeData>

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
        emit edited(m_text);
    });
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
}

// Columns count characters, and Qt counts UTF-16 units.
int TextField::positionOf(int column) const {
    int position = 0;
    for (int passed = 1; passed < column && position < m_text.size(); ++passed)
        position += m_text.at(position).isHighSurrogate() ? 2 : 1;
    return std::min(position, static_cast<int>(m_text.size()));
}

void TextField::standAt(Workspace&, const Place&) {}

void TextField::showProblems(const std::vector<Diagnostic>& problems) {
    QList<ExtraSelection> marks;
    const char* tone = problems.empty() ? "" : "warning";
    for (const Diagnostic& problem : problems) {
        const bool isError = problem.severity == Severity::error;
        if (isError)
            tone = "error";
        if (problem.place.column <= 0 || m_text.isEmpty())
            continue;
        const int end = positionOf(problem.place.column + std::max(1, problem.place.length));
        const QColor colour = isError ? colours().failure : colours().running;
        ExtraSelection mark{textCursor(), {}};
        // Something missing at the end is marked on the last character.
        mark.cursor.setPosition(std::min(positionOf(problem.place.column), end - 1));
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
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        emit finished();
    else
        QTextEdit::keyPressEvent(event);
}

void TextField::focusOutEvent(QFocusEvent* event) {
    QTextEdit::focusOutEvent(event);
    if (event->reason() != Qt::PopupFocusReason && event->reason() != Qt::ActiveWindowFocusReason)
        emit finished();
}

void TextField::insertFromMimeData(const QMimeData* source) {
    insertPlainText(source->text().remove('\r').replace('\n', ' '));
}

} // namespace nerve::ui
