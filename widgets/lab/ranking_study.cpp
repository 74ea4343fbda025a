// Which parameters matter most: how far a metric moves as each alone goes from low to high.
#include "widgets/lab/batch_study.h"
#include "widgets/lab/offers.h"
#include "widgets/lab/studies.h"
#include "widgets/theme/plain_text.h"

#include <QBoxLayout>
#include <QCoreApplication>

namespace nerve::ui {
namespace {

class RankingStudy : public BatchStudy {
    Q_DECLARE_TR_FUNCTIONS(RankingStudy)
public:
    explicit RankingStudy(RunOpener& opener)
        : BatchStudy(opener, "ranking",
                     {tr("Ranking"),
                      tr("Moves each parameter alone from a low value to a high one, on the same seeds."),
                      tr("Rank the parameters"),
                      tr("Press Rank the parameters, to see which of them matter most in this scenario.")}),
          m_parameters(addField(new LinesField("rankedParameters", tr("Parameters"), tr("all; or one on each line"),
                                               [this] { return offerParameters(workspace()); }))),
          m_changes(addChanges("changes", tr("Overrides"))), m_table(new ResultTable("ranking", tr("Ranking"))) {
        addSharedParts(tr("Runs of each value"), 30);
        m_table->setColumns(
            {tr("Parameter"), tr("Values"), tr("At low"), tr("At high"), tr("Effect"), tr("95% interval"), {}}, 6);
        results().addWidget(m_table, 1);
    }

private:
    std::optional<batch::Plan> makePlan(const batch::Arm& base) override {
        const std::optional<batch::Arm> arm = changed(base, *m_changes);
        if (!arm)
            return std::nullopt;
        std::vector<std::string> names;
        for (const QString& line : m_parameters->lines())
            names.push_back(line.toStdString());
        Checked<batch::Plan> plan = batch::planRanking(*arm, std::move(names));
        if (m_parameters->accepts(plan))
            m_parameters->complain(sentencesOf(plan.diagnostics, Severity::warning));
        return std::move(plan.value);
    }

    QString valueIn(std::size_t arm, const std::string& name) const {
        for (const sim::Override& given : outline().arms[arm].setup.overrides)
            if (given.name == name)
                return toQt(given.value);
        return {};
    }

    void present() override {
        const std::vector<std::size_t> order = summary().ranking(metric());
        double reach = 0;
        for (const std::size_t arm : order)
            reach = std::max(reach, reachOf(arm, metric()));
        std::vector<ResultRow> rows;
        for (const std::size_t high : order) {
            const std::size_t low = outline().arms[high].reference;
            const std::string& name = outline().axes.front().values[high / 2];
            rows.push_back({{toQt(name)},
                            {tr("%1 to %2").arg(valueIn(low, name), valueIn(high, name))},
                            meanCell(low, metric()),
                            meanCell(high, metric())});
            std::ranges::move(differenceCells(high, metric(), reach), std::back_inserter(rows.back()));
        }
        m_table->setRows(std::move(rows));
    }

    LinesField* m_parameters;
    LinesField* m_changes;
    ResultTable* m_table;
};

} // namespace

BatchStudy* makeRankingStudy(RunOpener& opener) {
    return new RankingStudy(opener);
}

} // namespace nerve::ui
