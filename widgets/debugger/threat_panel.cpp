#include "widgets/debugger/threat_panel.h"

#include "core/base/text.h"
#include "widgets/debugger/workspace.h"
#include "widgets/theme/icons.h"
#include "widgets/theme/plain_text.h"

#include <QAction>
#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QTreeWidget>

#include <algorithm>
#include <cmath>
#include <set>

namespace nerve::ui {
namespace {

// One number of decimals for a whole column, so that its figures line up.
int decimalsOf(const debug::AssessmentTable& table, std::size_t column) {
    double largest = 0;
    bool whole = true;
    for (const debug::AssessmentRow& row : table.rows) {
        const double value = row.cells[column].number.value_or(0);
        largest = std::max(largest, std::abs(value));
        whole = whole && std::abs(value - std::round(value)) < 1e-9;
    }
    return whole ? 0 : largest < 0.1 ? 4 : largest < 100 ? 2 : 1;
}

QString cellText(const debug::Reading& reading, int decimals) {
    if (reading.text.empty())
        return QStringLiteral("–");
    if (!reading.number || !parseNumber(reading.text))
        return toQt(reading.text);
    return std::abs(*reading.number) < 1e4 ? QString::number(*reading.number, 'f', decimals)
                                           : shortNumber(*reading.number);
}

// The kill-rate preset has twice as many columns as fit; these are the ones that its source tabulates.
bool isMain(const std::string& column) {
    static const std::set<std::string> names{"distance", "ttkm", "mttk", "ottk", "hdkpt", "danger", "priority"};
    return names.count(column) > 0;
}

} // namespace

ThreatPanel::ThreatPanel(Workspace& workspace)
    : HintedPanel("threats", tr("Threats")), m_workspace(workspace), m_list(makeList("threatTable", tr("Threats"), {})),
      m_formula(plainLabel({}, "code")), m_allColumns(new QAction(tr("All columns"), this)) {
    nameWidget(*m_formula, "formula", tr("Formula of the selected column"));
    m_formula->setFont(codeFont(11));
    m_formula->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_allColumns->setObjectName("allColumns");
    m_allColumns->setCheckable(true);
    m_list->setProperty("dense", true);
    m_list->setFont(textFont(12));
    m_list->setMinimumHeight(50);
    m_list->header()->setSectionsClickable(true);
    m_list->header()->setStretchLastSection(false);
    auto* column = new QVBoxLayout(body());
    column->setContentsMargins(8, 0, 8, 6);
    column->setSpacing(2);
    column->addWidget(m_list, 1);
    column->addWidget(m_formula);

    connect(m_list->header(), &QHeaderView::sectionClicked, this, &ThreatPanel::chooseColumn);
    connect(m_list, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* item, int section) {
        if (m_list->indexOfTopLevelItem(item) + 1 < m_list->topLevelItemCount())
            m_workspace.selection().selectSubject(item->text(0).toStdString());
        chooseColumn(section);
    });
    connect(m_allColumns, &QAction::toggled, this, &ThreatPanel::refresh);
    connect(&workspace, &Workspace::mindChanged, this, &ThreatPanel::refresh);
    connect(&workspace.selection(), &Selection::subjectChanged, this, &ThreatPanel::refresh);
    connect(&Theme::instance(), &Theme::changed, this, &ThreatPanel::refresh);
}

const debug::AssessmentTable* ThreatPanel::table() const {
    const debug::Mind* mind = m_workspace.mind();
    return mind ? findNamed(mind->assessments, "threat") : nullptr;
}

void ThreatPanel::chooseColumn(int section) {
    if (section > 0)
        m_column = m_list->headerItem()->text(section).toStdString();
    refresh();
}

void ThreatPanel::refresh() {
    const QString agent = m_workspace.entityName(m_workspace.agent());
    const debug::AssessmentTable* threats = table();
    setWindowTitle(agent.isEmpty() ? tr("Threats") : tr("Threats of %1").arg(agent));
    m_allColumns->setEnabled(threats && !threats->rows.empty());
    if (!m_workspace.playhead().hasThreats())
        return setHint(tr("This project has no assessment called threat, so there is no danger to tabulate. "
                          "Props and Blackboard show what an agent knows."));
    if (!m_workspace.mind())
        return setHint(m_workspace.whyNoMind());
    if (!threats)
        return setHint(tr("%1 keeps no assessment called threat. Click another agent in the arena.").arg(agent));
    if (threats->rows.empty())
        return setHint(tr("%1 knows of no hostile at this tick.").arg(agent));
    setHint({});
    fill(*threats);
}

void ThreatPanel::fill(const debug::AssessmentTable& threats) {
    const bool showsAll =
        m_allColumns->isChecked() || threats.columns.size() <= 7 || !findNamed(threats.columns, "ottk");
    QStringList headings{tr("hostile")};
    QList<QStringList> rows;
    for (const debug::AssessmentRow& row : threats.rows)
        rows << QStringList{toQt(row.name)};
    rows << QStringList{tr("total")};
    for (std::size_t i = 0; i < threats.columns.size(); ++i) {
        const std::string& name = threats.columns[i].name;
        if (!showsAll && !isMain(name))
            continue;
        headings << toQt(name);
        const int decimals = decimalsOf(threats, i);
        for (std::size_t row = 0; row < threats.rows.size(); ++row)
            rows[static_cast<int>(row)] << cellText(threats.rows[row].cells[i], decimals);
        const debug::NamedReading* summary = findNamed(threats.summaries, name);
        rows.back() << (summary ? cellText(summary->value, std::max(decimals, 2)) : QString());
    }
    m_list->setColumnCount(static_cast<int>(headings.size()));
    m_list->setHeaderLabels(headings);
    m_list->header()->setSectionResizeMode(showsAll ? QHeaderView::ResizeToContents : QHeaderView::Stretch);
    m_list->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    for (int section = 1; section < headings.size(); ++section) {
        const std::string name = headings[section].toStdString();
        m_list->headerItem()->setTextAlignment(section, Qt::AlignRight | Qt::AlignVCenter);
        m_list->headerItem()->setToolTip(section, plainToolTip(toQt(findNamed(threats.columns, name)->help)));
    }
    fillList(*m_list, rows);

    const debug::NamedReading* emergency = findNamed(threats.summaries, "emergency");
    const bool alarming = emergency && emergency->value.number.value_or(0) != 0;
    for (int row = 0; row < rows.size(); ++row) {
        QTreeWidgetItem* item = m_list->topLevelItem(row);
        const bool isTotal = row + 1 == rows.size();
        item->setIcon(0, !isTotal   ? entityIcon(threats.rows[row].entity)
                         : alarming ? icon("error", &Colours::failure)
                                    : QIcon());
        item->setSelected(!isTotal && threats.rows[row].name == m_workspace.selection().subject());
        for (int section = 0; section < headings.size(); ++section) {
            item->setFont(section, textFont(12, isTotal || headings[section] == toQt(m_column) ? QFont::DemiBold
                                                                                               : QFont::Normal));
            item->setForeground(section, isTotal && alarming ? colours().failure : colours().text);
        }
    }
    const debug::AssessmentColumn* chosen = findNamed(threats.columns, m_column);
    m_formula->setText(chosen ? toQt(chosen->name + " = " + chosen->formula)
                              : tr("Click a column to see its formula."));
}

} // namespace nerve::ui
