// A metric against one or two parameters, as curves or a heat map above the table of its points.
#include "widgets/lab/batch_study.h"
#include "widgets/lab/offers.h"
#include "widgets/lab/studies.h"
#include "widgets/lab/study_chart.h"
#include "widgets/theme/plain_text.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QCoreApplication>
#include <QLineEdit>
#include <QSplitter>
#include <QStackedWidget>

namespace nerve::ui {
namespace {

constexpr std::size_t mostCurves = 4;

class SweepStudy : public BatchStudy {
    Q_DECLARE_TR_FUNCTIONS(SweepStudy)
public:
    explicit SweepStudy(RunOpener& opener)
        : BatchStudy(opener, "sweep",
                     {tr("Sweep"), tr("Runs a batch for each value of one or two parameters."), tr("Run the sweep"),
                      tr("Choose a parameter and its values, and press Run the sweep, to draw a metric against "
                         "it.\nA second parameter gives several curves or a heat map.")}),
          m_axes{addAxis("sweepFirst", tr("Parameter"), {}),
                 addAxis("sweepSecond", tr("Second parameter"), tr("none"))},
          m_changes(addChanges("changes", tr("Overrides"))), m_view(new QComboBox), m_charts(new QStackedWidget),
          m_curves(new StudyChart("sweepCurves", tr("Curves"), StudyChart::Form::curves)),
          m_heatMap(new StudyChart("sweepHeatMap", tr("Heat map"), StudyChart::Form::heatMap)),
          m_points(new ResultTable("sweepPoints", tr("Points"))) {
        nameWidget(*m_view, "sweepView", tr("Kind of chart"));
        m_view->addItems({tr("Curves"), tr("Heat map")});
        m_view->setFixedWidth(116);
        connect(m_view, &QComboBox::activated, this, [this] { present(); });
        addTool(m_view);
        addSharedParts(tr("Runs of each point"), 50);
        m_charts->addWidget(m_curves);
        m_charts->addWidget(m_heatMap);
        auto* split = new QSplitter(Qt::Vertical);
        split->addWidget(m_charts);
        split->addWidget(m_points);
        split->setChildrenCollapsible(false);
        split->setSizes({7000, 3000});
        results().addWidget(split, 1);
    }

private:
    struct AxisFields {
        QComboBox* name;
        FormField* nameField;
        QLineEdit* values;
        FormField* valuesField;
    };

    AxisFields addAxis(const QString& id, const QString& caption, const QString& placeholder) {
        auto* name = new QComboBox;
        name->setEditable(true);
        name->setInsertPolicy(QComboBox::NoInsert);
        name->setMaxVisibleItems(25);
        name->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        name->lineEdit()->setPlaceholderText(placeholder);
        auto* values = new QLineEdit;
        values->setPlaceholderText(tr("FROM:TO:STEP, or A, B, C"));
        const AxisFields axis{name, addField(new FormField(id, caption, name)), values,
                              addField(new FormField(id + "Values", tr("Its values"), values))};
        connect(name, &QComboBox::currentTextChanged, this, [this, axis](const QString& text) {
            axis.nameField->complain({});
            if (const QString usual = usualValues(workspace(), text); !usual.isEmpty() || text.isEmpty())
                axis.values->setText(usual);
        });
        connect(values, &QLineEdit::textChanged, this, [axis] { axis.valuesField->complain({}); });
        connect(values, &QLineEdit::returnPressed, this, &Study::run);
        return axis;
    }

    void followProject() override {
        const QStringList names = sweptNames(workspace());
        if (std::exchange(m_names, names) == names)
            return;
        for (const AxisFields& axis : m_axes) {
            const QSignalBlocker quiet(axis.name);
            const QString typed = axis.name->currentText();
            axis.name->clear();
            axis.name->addItems(&axis == &m_axes.front() ? names : QStringList(QString()) + names);
            axis.name->setCurrentIndex(axis.name->findText(typed));
            axis.name->setEditText(typed);
        }
        if (m_axes.front().name->currentText().isEmpty())
            m_axes.front().name->setCurrentIndex(0);
    }

    void forget() override {
        BatchStudy::forget();
        m_names.clear();
        m_drawn.clear();
        for (const AxisFields& axis : m_axes)
            axis.name->clear();
    }

    std::optional<batch::Plan> makePlan(const batch::Arm& base) override {
        std::vector<batch::Axis> axes;
        for (const AxisFields& fields : m_axes) {
            const QString name = fields.name->currentText().trimmed();
            if (name.isEmpty() && axes.empty()) {
                fields.nameField->complain(tr("Choose a parameter, or an agent's count."));
                return std::nullopt;
            }
            if (name.isEmpty())
                break;
            const Checked<batch::Axis> axis = batch::parseAxis((name + '=' + fields.values->text()).toStdString());
            if (!fields.valuesField->accepts(axis))
                return std::nullopt;
            axes.push_back(*axis);
        }
        const std::optional<batch::Arm> arm = changed(base, *m_changes);
        return arm ? accepted(batch::planSweep(*arm, std::move(axes))) : std::nullopt;
    }

    void present() override {
        const std::vector<batch::Axis>& axes = outline().axes;
        const auto valuesOf = [](const batch::Axis& axis) {
            QStringList values;
            for (const std::string& value : axis.values)
                values << toQt(value);
            return values;
        };
        StudyFigures figures{toQt(outline().metrics[metric()].name), unit(), toQt(axes[0].name), valuesOf(axes[0])};
        if (axes.size() > 1) {
            figures.apart = toQt(axes[1].name);
            figures.series = valuesOf(axes[1]);
        }
        std::vector<ResultRow> rows;
        for (std::size_t arm = 0; arm < outline().arms.size(); ++arm) {
            const QString label = toQt(outline().arms[arm].label);
            const batch::Estimate estimate = summary().estimate(arm, metric());
            const ResultCell mean = meanCell(arm, metric());
            figures.points.push_back({estimate, label + '\n' + mean.help, mean.open});
            rows.push_back({{label}, mean, {intervalOf(estimate, unit())}});
            if (const batch::Tally& tally = summary().tally(arm, metric()); estimate.count > 0)
                for (const batch::Outlier& run : {tally.lowest().front(), tally.highest().front()})
                    rows.back().push_back(runCell(arm, run, unit()));
        }
        m_points->setColumns({tr("Point"), figures.metric, tr("95% interval"), tr("Lowest run"), tr("Highest run")}, 4);
        m_points->setRows(std::move(rows));

        const bool isGrid = figures.steps.size() > 1 && figures.series.size() > 1;
        if (std::exchange(m_drawn, axes) != axes)
            m_view->setCurrentIndex(isGrid && axes[1].values.size() > mostCurves ? 1 : 0);
        m_view->setVisible(isGrid);
        StudyChart* chart = m_view->currentIndex() == 0 ? m_curves : m_heatMap;
        chart->setFigures(std::move(figures));
        m_charts->setCurrentWidget(chart);
    }

    std::array<AxisFields, 2> m_axes;
    LinesField* m_changes;
    QComboBox* m_view;
    QStackedWidget* m_charts;
    StudyChart* m_curves;
    StudyChart* m_heatMap;
    ResultTable* m_points;
    QStringList m_names;              // that the boxes list
    std::vector<batch::Axis> m_drawn; // for which the kind of chart was chosen
};

} // namespace

BatchStudy* makeSweepStudy(RunOpener& opener) {
    return new SweepStudy(opener);
}

} // namespace nerve::ui
