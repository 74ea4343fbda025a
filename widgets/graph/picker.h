// A list that opens on the canvas and narrows as one types.
#pragma once

#include <QFrame>
#include <QIcon>

#include <functional>
#include <optional>

class QLabel;
class QLineEdit;
class QTreeWidget;

namespace nerve::ui {

inline constexpr int worstRank = 3;
// Lower is better: the title itself, its start, a part of it or of its other name, and a mention in the help.
std::optional<int> matchRank(const QString& words, const QString& title, const QString& alias, const QString& help);

struct Pick {
    QIcon icon;
    QString title;
    QString note; // beside the title
    QString alias;
    QString help;
    std::function<void()> take;
};

class Picker : public QFrame {
    Q_OBJECT
public:
    explicit Picker(QWidget* canvas);

    // As near to that point of the canvas as it fits.
    void open(QPoint at, const QString& prompt, std::vector<Pick> picks);
    void dismiss();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void filter();
    const Pick* currentPick() const;
    void takeCurrent();

    QLineEdit* m_search;
    QTreeWidget* m_list;
    QLabel* m_help;
    std::vector<Pick> m_picks;
};

} // namespace nerve::ui
