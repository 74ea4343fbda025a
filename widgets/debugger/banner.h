// One line on the state of the run: why it stopped and for whom, or why it cannot run.
#pragma once

#include <QAbstractButton>
#include <QTimer>

namespace nerve::ui {

class Workspace;

// Its text() is the headline.
class Banner : public QAbstractButton {
    Q_OBJECT
public:
    explicit Banner(Workspace& workspace);

    const QString& detail() const { return m_detail; }
    QSize sizeHint() const override { return {200, 34}; }

    // Replaces the state of the run for a few seconds.
    void announce(const QString& headline, const QString& detail);

signals:
    void problemsRequested();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();
    // Empty unless the user steps by node.
    QString describeStep() const;
    QString describeGame() const;
    void present(const QString& headline, const QString& detail, bool alarming);

    Workspace& m_workspace;
    QString m_detail;
    bool m_alarming = false;
    QTimer m_announcement;
};

} // namespace nerve::ui
