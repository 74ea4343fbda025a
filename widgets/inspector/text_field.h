// A one-paragraph field that grows with its text and underlines the mistakes in it.
#pragma once

#include "core/base/diagnostic.h"

#include <QTextEdit>

namespace nerve::ui {

class ExpressionAssistant;
class Workspace;

class TextField : public QTextEdit {
    Q_OBJECT
public:
    TextField();

    // Unlike toPlainText(), exactly what was set or typed.
    QString text() const;
    // Does not emit edited(), and keeps the cursor where it can.
    void showText(const QString& text);
    // If an expression belongs at that place, the field helps to write one, with the names that are in scope there.
    void standAt(Workspace& workspace, const Place& place);
    void showProblems(const std::vector<Diagnostic>& problems);
    // Puts the cursor at a column of a Place.
    void goToColumn(int column);

signals:
    void edited(const QString& text);
    // Enter was pressed.
    void entered();
    // Enter was pressed, or the focus left.
    void finished();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void insertFromMimeData(const QMimeData* source) override;

private:
    friend class ExpressionAssistant;

    int positionOf(int column) const;
    // The characters that a problem with a column is about.
    std::pair<int, int> rangeOf(const Diagnostic& problem) const;
    // Those that were shown; without any, a mistake that the project's check does not look for.
    std::vector<Diagnostic> allProblems() const;
    void markProblems();

    QString m_text;
    std::vector<Diagnostic> m_problems;
    ExpressionAssistant* m_assistant = nullptr;
    bool m_isReportingEdit = false;
};

} // namespace nerve::ui
