// Shows reasons as lines that wrap, and opens them on demand.
#pragma once

#include "core/debug/why/explanation.h"

#include <QSet>
#include <QTreeWidget>

namespace nerve::ui {

class ReasonTree : public QTreeWidget {
    Q_OBJECT
public:
    // An item's text is its title.
    static constexpr int detailRole = Qt::UserRole;

    struct Section {
        QString heading; // empty for none
        std::shared_ptr<const debug::Explanation> explanation;
        std::vector<int> reasons;
    };

    ReasonTree();

    // What the user has opened stays open, as does the scroll position.
    void present(std::vector<Section> sections);
    // Null for a heading.
    const debug::Reason* reasonOf(const QTreeWidgetItem* item) const;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void addReason(QTreeWidgetItem& parent, int section, int reason, const QString& above);
    void fill(QTreeWidgetItem* item);

    std::vector<Section> m_sections;
    QSet<QString> m_opened; // the ways to them, without their values
};

} // namespace nerve::ui
