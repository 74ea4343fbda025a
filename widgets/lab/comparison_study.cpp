// A against B on the same seeds: the paired differences, and the seeds on which the two part most.
#include "core/includes/join.h"
#include "widgets/debugger/workspace.h"
#include "widgets/lab/batch_study.h"
#include "widgets/lab/run_changes.h"
#include "widgets/lab/studies.h"
#include "widgets/theme/plain_text.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QCoreApplication>
#include <QFileDialog>
#include <QLabel>

namespace nerve::ui {
namespace {

constexpr std::size_t armA = 0;
constexpr std::size_t armB = 1;

class ComparisonStudy : public BatchStudy {
    Q_DECLARE_TR_FUNCTIONS(ComparisonStudy)
public:
    explicit ComparisonStudy(RunOpener& opener)
        : BatchStudy(opener, "comparison",
                     {tr("A against B"), tr("Plays two versions on the same seeds."), tr("Compare"),
                      tr("Give B other values, another preset or another kind of agent, or take A from the saved "
                         "file.\nThen press Compare, to see what the change does and on which seeds.")}),
          m_sides{addSide("A"), addSide("B")}, m_legend(plainLabel({}, "")),
          m_metrics(new ResultTable("differences", tr("Differences"))),
          m_seeds(new ResultTable("differingSeeds", tr("The seeds that differ most"))) {
        addSharedParts(tr("Runs of each"), 200);
        m_legend->setObjectName("comparedSides");
        m_metrics->setColumns({tr("Metric"), "A", "B", tr("B − A"), tr("95% interval"), {}}, 5);
        m_metrics->setRowAction([this](int row) { chooseMetric(row); });
        m_seeds->fixHeight(batch::Tally::outliersKept);
        results().addWidget(m_legend);
        results().addWidget(m_metrics, 1);
        results().addWidget(m_seeds);
    }

private:
    // The entries of a side's box. A file that was chosen comes after them.
    enum Version { asItIs, saved, ask, file };

    struct Side {
        QComboBox* version;
        FormField* versionField;
        LinesField* changes;
    };

    Side addSide(const QString& letter) {
        auto* version = new QComboBox;
        version->addItems({tr("The project as it is"), tr("Its saved file"), tr("Another file…")});
        version->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        const Side side{version, addField(new FormField("version" + letter, letter, version)),
                        addChanges("changes" + letter, tr("Overrides of %1").arg(letter))};
        connect(version, &QComboBox::activated, this, [this, side](int index) {
            side.versionField->complain({});
            if (index == ask)
                askForFile(*side.version);
        });
        return side;
    }

    void askForFile(QComboBox& version) {
        const QString path =
            QFileDialog::getOpenFileName(this, tr("Compare with a project"), workspace().document().folder(),
                                         tr("Nerve files (*.nerve.json);;All files (*)"));
        if (!path.isEmpty()) {
            version.removeItem(file);
            version.addItem(QFileInfo(path).fileName(), path);
        }
        version.setCurrentIndex(path.isEmpty() ? asItIs : file);
    }

    std::optional<batch::Arm> armOf(batch::Arm arm, const Side& side) const {
        if (const int version = side.version->currentIndex(); version != asItIs) {
            const QString path =
                version == saved ? workspace().document().path() : side.version->currentData().toString();
            if (path.isEmpty()) {
                side.versionField->complain(tr("This project has no file yet. Save it first."));
                return std::nullopt;
            }
            Checked<Project> read = loadWholeProject(path.toStdString());
            if (!side.versionField->accepts(read))
                return std::nullopt;
            arm.project = std::make_shared<const Project>(std::move(*read));
        }
        std::optional<batch::Arm> whole = changed(std::move(arm), *side.changes);
        // For the report.
        if (whole)
            whole->label = describeSide(versionOf(side), whole->setup).toStdString();
        return whole;
    }

    std::optional<batch::Plan> makePlan(const batch::Arm& base) override {
        const std::optional<batch::Arm> a = armOf(base, m_sides[armA]);
        const std::optional<batch::Arm> b = a ? armOf(base, m_sides[armB]) : std::nullopt;
        if (!b)
            return std::nullopt;
        if (a->setup == b->setup && essenceOf(*a->project, scenario()) == essenceOf(*b->project, scenario())) {
            m_sides[armB].changes->complain(tr("A and B are the same. Give one an override, or another file."));
            return std::nullopt;
        }
        return accepted(batch::planComparison(*a, *b));
    }

    static QString versionOf(const Side& side) {
        const int version = side.version->currentIndex();
        return version == asItIs ? QString() : version == saved ? tr("the saved file") : side.version->currentText();
    }

    QStringList versions() const override { return {versionOf(m_sides[armA]), versionOf(m_sides[armB])}; }

    void forget() override {
        BatchStudy::forget();
        for (const Side& side : m_sides) {
            side.version->setCurrentIndex(asItIs);
            side.version->removeItem(file);
        }
    }

    static QString describeSide(const QString& version, const sim::RunSetup& setup) {
        const QString name = version.isEmpty() ? tr("the project") : version;
        const QStringList changes = changesOf(setup);
        return changes.isEmpty() ? name : tr("%1 with %2").arg(name, changes.join(", "));
    }

    void present() override {
        const std::vector<std::string>& sides = outline().axes.back().values;
        m_legend->setText(toQt(sides[armA] + '\n' + sides[armB]));
        // Percentages share a scale; any other number has its own.
        const auto isShare = [this](std::size_t i) { return outline().metrics[i].unit != batch::Unit::number; };
        double shares = 0;
        for (std::size_t i = 0; i < outline().metrics.size(); ++i)
            shares = std::max(shares, isShare(i) ? reachOf(armB, i) : 0);
        std::vector<ResultRow> rows;
        for (std::size_t i = 0; i < outline().metrics.size(); ++i) {
            const batch::Metric& each = outline().metrics[i];
            rows.push_back({{toQt(each.name), {}, toQt(each.help)}, meanCell(armA, i), meanCell(armB, i)});
            std::ranges::move(differenceCells(armB, i, isShare(i) ? shares : reachOf(armB, i)),
                              std::back_inserter(rows.back()));
        }
        m_metrics->setRows(std::move(rows));

        std::vector<ResultRow> seeds;
        for (const batch::Outlier& run : summary().furthestApart(armB, metric()))
            seeds.push_back({{tr("seed %1").arg(run.seed)},
                             {unit() != batch::Unit::rate ? toQt(batch::describe(run.value, unit(), true))
                              : run.value > 0             ? tr("only in B")
                                                          : tr("only in A")},
                             {tr("Open A"), opening(linkTo(armA, run.seed))},
                             {tr("Open B"), opening(linkTo(armB, run.seed))}});
        if (seeds.empty())
            seeds.push_back({{.text = tr("They differ on no seed."), .colour = &Colours::muted}});
        m_seeds->setColumns(
            {tr("Furthest apart in %1").arg(toQt(outline().metrics[metric()].name)), tr("B − A"), {}, {}}, 3);
        m_seeds->setRows(std::move(seeds));
    }

    std::array<Side, 2> m_sides;
    QLabel* m_legend;
    ResultTable* m_metrics;
    ResultTable* m_seeds;
};

} // namespace

BatchStudy* makeComparisonStudy(RunOpener& opener) {
    return new ComparisonStudy(opener);
}

} // namespace nerve::ui
