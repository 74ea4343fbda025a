// One scenario over many seeds: each metric with its interval, and the runs at its extremes.
#include "widgets/lab/batch_study.h"
#include "widgets/lab/studies.h"
#include "widgets/theme/plain_text.h"

#include <QBoxLayout>
#include <QCoreApplication>

namespace nerve::ui {
namespace {

class PlainStudy : public BatchStudy {
    Q_DECLARE_TR_FUNCTIONS(PlainStudy)
public:
    explicit PlainStudy(RunOpener& opener)
        : BatchStudy(opener, "batch",
                     {tr("Batch"), tr("Plays the scenario on many seeds, and measures each run."), tr("Run the batch"),
                      tr("Choose a scenario above and press Run the batch, to see how "
                         "often each side wins, dies and flees.")}),
          m_changes(addChanges("changes", tr("Overrides"))), m_metrics(new ResultTable("batchMetrics", tr("Metrics"))),
          m_extremes(new ResultTable("batchExtremes", tr("Lowest and highest runs"))) {
        addSharedParts(tr("Runs"), 200);
        m_metrics->setColumns({tr("Metric"), tr("Mean"), tr("95% interval"), {}, tr("Lowest run"), tr("Highest run")},
                              3);
        m_metrics->setRowAction([this](int row) { chooseMetric(row); });
        m_extremes->fixHeight(batch::Tally::outliersKept);
        results().addWidget(m_metrics, 1);
        results().addWidget(m_extremes);
    }

private:
    std::optional<batch::Plan> makePlan(const batch::Arm& base) override {
        const std::optional<batch::Arm> arm = changed(base, *m_changes);
        return arm ? accepted(batch::planSweep(*arm, {})) : std::nullopt;
    }

    ResultRow rowOf(std::size_t index) const {
        const batch::Metric& each = outline().metrics[index];
        const batch::Estimate estimate = summary().estimate(0, index);
        ResultRow row{{toQt(each.name), {}, toQt(each.help)}, meanCell(0, index), {intervalOf(estimate, each.unit)}};
        if (estimate.count == 0)
            return row;
        const batch::Outlier& lowest = summary().tally(0, index).lowest().front();
        const batch::Outlier& highest = summary().tally(0, index).highest().front();
        row.push_back({.bar = each.unit == batch::Unit::number ? IntervalBar{estimate, lowest.value, highest.value}
                                                               : IntervalBar{estimate}});
        row.push_back(runCell(0, lowest, each.unit));
        row.push_back(runCell(0, highest, each.unit));
        return row;
    }

    void present() override {
        std::vector<ResultRow> rows;
        for (std::size_t i = 0; i < outline().metrics.size(); ++i)
            rows.push_back(rowOf(i));
        m_metrics->setRows(std::move(rows));

        const QString name = toQt(outline().metrics[metric()].name);
        const batch::Tally& tally = summary().tally(0, metric());
        std::vector<ResultRow> extremes;
        for (std::size_t i = 0; i < tally.lowest().size(); ++i)
            extremes.push_back({runCell(0, tally.lowest()[i], unit()), runCell(0, tally.highest()[i], unit())});
        m_extremes->setColumns({tr("Lowest in %1").arg(name), tr("Highest in %1").arg(name)}, 1);
        m_extremes->setRows(std::move(extremes));
    }

    LinesField* m_changes;
    ResultTable* m_metrics;
    ResultTable* m_extremes;
};

} // namespace

BatchStudy* makePlainStudy(RunOpener& opener) {
    return new PlainStudy(opener);
}

} // namespace nerve::ui
