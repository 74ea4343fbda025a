// What floats below an expression while it is typed: the call that is open, a mistake, and the names that could follow.
// It never takes the focus; the field passes keys on.
#pragma once

#include "core/assist/assist.h"

#include <QFrame>

class QLabel;
class QTreeWidget;

namespace nerve::ui {

class SuggestionPopup : public QFrame {
    Q_OBJECT
public:
    explicit SuggestionPopup(QWidget& field);

    // No suggestion is chosen at first. It starts at `x` of the field.
    void present(std::vector<assist::Meaning> suggestions, const std::optional<assist::CallHint>& call,
                 const QString& mistake, int x);
    // Below the field, or above it if the screen ends there.
    void placeAgain();

    bool hasSuggestions() const { return isVisible() && !m_suggestions.empty(); }
    // Null until the user has chosen one.
    const assist::Meaning* chosen() const;
    void moveChoice(int rows);

signals:
    void clicked();

private:
    void describeChoice();

    std::vector<assist::Meaning> m_suggestions;
    int m_x = 0;
    QLabel* m_call;
    QLabel* m_mistake;
    QTreeWidget* m_list;
    QLabel* m_help;
    QLabel* m_keys;
};

// Rich text: the name with its type, what declares it, and its help.
QString describeMeaning(const assist::Meaning& meaning);

} // namespace nerve::ui
