// The reason for the selected agent's decision at the playhead, and for the other run's where that differs.
#pragma once

#include "core/debug/comparison.h"
#include "core/debug/why/explanation.h"
#include "widgets/theme/panel.h"

class QPushButton;

namespace nerve::ui {

class FlipCard;
class ReasonTree;
class Workspace;

// None without a comparison, or while no decision differs.
std::optional<debug::Divergence> divergenceOf(Workspace& workspace);

class WhyPanel : public HintedPanel {
    Q_OBJECT
public:
    explicit WhyPanel(Workspace& workspace);

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Answers {
        std::shared_ptr<const debug::Explanation> own;
        std::shared_ptr<const debug::Explanation> other;
    };

    void ask();
    void present(const Answers& answers);
    void showComparison();
    void visit(const debug::Reason& reason);

    Workspace& m_workspace;
    QLabel* m_headline;
    QLabel* m_past;
    QLabel* m_comparison;
    QPushButton* m_goToDifference;
    ReasonTree* m_tree;
    FlipCard* m_flips;
    std::optional<int> m_askedIn; // the generation of the run whose answer is on its way
    bool m_isStale = false;
    bool m_isVisiting = false;
    std::string m_node;      // that the user asks about
    std::string m_nodeAgent; // who was selected when it was
};

} // namespace nerve::ui
