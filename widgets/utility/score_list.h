// Each choice's utility with its breakdown, and the verdict in words.
#pragma once

#include "core/debug/frame.h"

#include <QTreeWidget>

namespace nerve::preview {
class ReasonerModel;
}

namespace nerve::ui {

class ScoreList : public QTreeWidget {
    Q_OBJECT
public:
    ScoreList();

    // The scores are those of the model's choices, in their order.
    void present(const preview::ReasonerModel& model, const std::vector<debug::Score>& scores);
    // Who wins, and by how much.
    static QString verdict(const preview::ReasonerModel& model, const std::vector<debug::Score>& scores);

signals:
    // A choice or a consideration was clicked.
    void picked(const std::string& node);
};

} // namespace nerve::ui
