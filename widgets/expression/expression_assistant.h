// Gives a TextField completion, colours, help on hover and, where the project's check is silent, its mistakes.
// It changes the text only when the user has chosen a suggestion, so what is typed blind arrives as typed.
#pragma once

#include "core/assist/assist.h"

#include <QObject>
#include <QPoint>
#include <QTimer>

class QAction;
class QKeyEvent;

namespace nerve::ui {

class ExpressionHighlighter;
class SuggestionPopup;
class TextField;
class Workspace;

class ExpressionAssistant : public QObject {
    Q_OBJECT
public:
    ExpressionAssistant(TextField& field, Workspace& workspace);

    // It does nothing while no expression belongs at the place.
    void standAt(const Place& place);
    // After the field has handled the key.
    void followKey(const QKeyEvent& key, bool changedText);
    void checkText();
    void dismiss();
    // Null if there is none.
    const Diagnostic* overlookedMistake() const { return m_mistake ? &*m_mistake : nullptr; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    enum class Listing { none, ifHelpful, all };

    void followProject();
    // Made when it is first needed, as it costs a part of a compilation. Null if no expression belongs here.
    const assist::Site* site();
    bool wantsKey(const QKeyEvent& key) const;
    bool takeKey(const QKeyEvent& key);
    void offer(Listing listing);
    void suggest();
    void insertChoice();
    // Of the character at that position.
    QString helpAt(int position);
    bool showHover(QPoint point);
    void explainCursor();
    void goToDeclaration();
    std::optional<assist::Explanation> explanationAt(int position);
    int characterAtCursor() const;

    TextField& m_field;
    Workspace& m_workspace;
    Place m_place;
    std::shared_ptr<const assist::Site> m_site;
    std::optional<Diagnostic> m_mistake;
    ExpressionHighlighter* m_highlighter = nullptr; // only while an expression belongs here
    SuggestionPopup* m_popup = nullptr;
    QList<QAction*> m_actions;
    expr::Span m_word;          // what a suggestion replaces
    bool m_isWordWhole = false; // it is one of the suggestions
    QPoint m_corner;            // of the field on the screen, when the popup was placed
    QTimer m_stillThere;
};

} // namespace nerve::ui
