// A study that runs one plan and shows its summary, with a metric to choose and a report to save.
#pragma once

#include "core/batch/summary.h"
#include "widgets/lab/result_table.h"
#include "widgets/lab/study.h"

class QComboBox;

namespace nerve::ui {

struct BatchResults {
    std::shared_ptr<const batch::Plan> plan;
    std::shared_ptr<const batch::Summary> summary;
    std::shared_ptr<const Project> project; // the open one, when the batch began
    QStringList versions;                   // by arm, as for RunLink; may be shorter
    int serial = 0;                         // higher for a batch that began later
};

class BatchStudy : public Study {
    Q_OBJECT
public:
    using Study::Study;

    // Shows these, which may come of another study, unless it has those of a later batch.
    void adopt(const BatchResults& results);

signals:
    void resultsArrived(const nerve::ui::BatchResults& results);

protected:
    // Nothing after a complaint in the form. `base` is the open project and the chosen scenario.
    virtual std::optional<batch::Plan> makePlan(const batch::Arm& base) = 0;
    // Only while there are results.
    virtual void present() = 0;
    virtual QStringList versions() const { return {}; }

    // The fields and tools that every batch has, after the study's own.
    void addSharedParts(const QString& runsCaption, int runs, bool choosesMetric = true);
    // Nothing after a complaint.
    static std::optional<batch::Arm> changed(batch::Arm arm, LinesField& changes);
    std::optional<batch::Plan> accepted(Checked<batch::Plan> plan);

    const batch::Summary& summary() const { return *m_shown.summary; }
    const batch::Outline& outline() const { return summary().outline(); }
    bool hasResults() const { return m_shown.summary != nullptr; }
    std::size_t metric() const;
    void chooseMetric(int metric);
    batch::Unit unit() const { return outline().metrics[metric()].unit; }

    RunLink linkTo(std::size_t arm, std::uint64_t seed) const;
    // The mean, which opens a typical run.
    ResultCell meanCell(std::size_t arm, std::size_t metric) const;
    // "12 (seed 5)"
    ResultCell runCell(std::size_t arm, const batch::Outlier& run, batch::Unit unit) const;
    // The mean difference from the arm's reference, its interval, and those as a bar from -`reach` to `reach`.
    ResultRow differenceCells(std::size_t arm, std::size_t metric, double reach) const;
    // How far from zero the bar of that difference goes.
    double reachOf(std::size_t arm, std::size_t metric) const;

    void start() override;
    void forget() override;
    void followState() override;

private:
    void saveReport(const QString& suffix);

    QSpinBox* m_runs = nullptr;
    QSpinBox* m_firstSeed = nullptr;
    LinesField* m_ownMetrics = nullptr;
    QComboBox* m_metric = nullptr;
    QPushButton* m_save = nullptr;
    BatchResults m_shown;
};

} // namespace nerve::ui
