// The bad behaviour that the latest batch came across, each with a run that shows it.
#include "widgets/lab/batch_study.h"
#include "widgets/lab/studies.h"
#include "widgets/theme/plain_text.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QLabel>

namespace nerve::ui {
namespace {

class FindingsStudy : public BatchStudy {
    Q_DECLARE_TR_FUNCTIONS(FindingsStudy)
public:
    explicit FindingsStudy(RunOpener& opener)
        : BatchStudy(opener, "findings",
                     {tr("Findings"),
                      tr("Every batch looks out for agents who dither, are stuck, idle while they are hit or die with "
                         "an escape open, and for nodes that never run and choices that never win."),
                      tr("Look for faults"),
                      tr("What the latest batch, sweep, ranking or comparison has found is listed here.\nRun one of "
                         "those, or press Look for faults.")}),
          m_count(plainLabel({}, "")), m_table(new ResultTable("findings", tr("Findings"))) {
        addSharedParts(tr("Runs"), 200, false);
        m_count->setObjectName("findingCount");
        m_table->setColumns({tr("Fault"), tr("Runs"), tr("First seen"), tr("What happens")}, 3);
        m_table->wrapTexts();
        results().addWidget(m_count);
        results().addWidget(m_table, 1);
    }

private:
    std::optional<batch::Plan> makePlan(const batch::Arm& base) override {
        return accepted(batch::planSweep(base, {}));
    }

    ResultRow rowOf(const batch::Pattern& pattern) const {
        const QStringList faults{tr("Dithers"), tr("Stuck"),      tr("Idles while hit"), tr("Dies with an escape"),
                                 tr("Endless"), tr("Never runs"), tr("Never wins")};
        const batch::Finding& first = pattern.first;
        const bool isOfBatch = first.fault >= batch::Fault::neverRuns;
        RunLink link = linkTo(pattern.arm, pattern.seed);
        std::tie(link.tick, link.agent, link.node) = std::tie(first.tick, first.agent, first.node);
        QString text = toQt(first.text);
        if (const std::string& label = outline().arms[pattern.arm].label; !label.empty() && !isOfBatch)
            text = tr("%1\nwith %2").arg(text, toQt(label));
        return {{.text = faults[static_cast<int>(first.fault)],
                 .colour = isOfBatch ? &Colours::muted : &Colours::running,
                 .icon = isOfBatch ? "skipped" : "warning"},
                {isOfBatch ? tr("all") : QString("%L1").arg(pattern.runs)},
                {tr("seed %1, tick %2").arg(pattern.seed).arg(first.tick), opening(std::move(link))},
                {text, {}, toQt(first.node)}};
    }

    void present() override {
        std::vector<ResultRow> rows;
        if (summary().runs() > 0)
            for (const batch::Pattern& pattern : summary().patterns())
                rows.push_back(rowOf(pattern));
        const QString runs = summary().runs() == outline().size()
                                 ? tr("%L1 runs").arg(summary().runs())
                                 : tr("the first %L1 of %L2 runs").arg(summary().runs()).arg(outline().size());
        m_count->setText(rows.empty() ? tr("Nothing was found in %1.").arg(runs)
                                      : tr("This was found in %1. A click opens the run at that moment.").arg(runs));
        m_table->setRows(std::move(rows));
    }

    QLabel* m_count;
    ResultTable* m_table;
};

} // namespace

BatchStudy* makeFindingsStudy(RunOpener& opener) {
    return new FindingsStudy(opener);
}

} // namespace nerve::ui
