#include "widgets/debugger/assessment_panel.h"

#include "core/base/text.h"
#include "core/debug/usual_names.h"
#include "widgets/arena/arena_places.h"
#include "widgets/debugger/value_menu.h"
#include "widgets/debugger/workspace.h"
#include "widgets/theme/icons.h"
#include "widgets/theme/plain_text.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QTreeWidget>

#include <algorithm>
#include <cmath>
#include <numeric>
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

constexpr std::size_t mostColumns = 7;
constexpr int filterRole = Qt::UserRole + 1; // of a row: the filter that its place failed

// The indices of those that fit. Inputs come first, and the results that matter last.
std::vector<std::size_t> mainColumns(const debug::AssessmentTable& table, bool all) {
    // Of the kill-rate preset's, these are the ones that its source tabulates.
    static const std::set<std::string> published{"distance", "ttkm", "mttk", "ottk", "hdkpt", "danger", "priority"};
    const bool isKillRate = findNamed(table.columns, "ottk") && findNamed(table.columns, "hdkpt");
    const std::size_t count = table.columns.size();
    std::vector<std::size_t> shown;
    for (std::size_t i = 0; i < count; ++i) {
        const debug::AssessmentColumn& column = table.columns[i];
        if (all || count <= mostColumns ||
            (isKillRate ? published.count(column.name) > 0
                        : i + mostColumns >= count && (!column.isInput || table.columns.back().isInput)))
            shown.push_back(i);
    }
    return shown;
}

// Tighter than Qt would make them, so that seven fit. They share what is left.
void sizeColumns(QTreeWidget& list, const QStringList& headings, const QList<QStringList>& rows) {
    const QFontMetrics metrics(textFont(12, QFont::DemiBold));
    QList<int> widths;
    for (int section = 0; section < headings.size(); ++section) {
        int widest = std::max(32, metrics.horizontalAdvance(headings[section]));
        for (const QStringList& row : rows)
            widest = std::max(widest, metrics.horizontalAdvance(row[section]));
        widths << widest + (section == 0 ? 34 : 14);
    }
    // Room is kept for a scroll bar, which may be about to appear.
    const int spare = std::max(0, list.width() - 12 - std::accumulate(widths.begin(), widths.end(), 0));
    list.header()->setSectionResizeMode(QHeaderView::Fixed);
    for (int section = 0; section < widths.size(); ++section)
        list.header()->resizeSection(section, widths[section] + spare / static_cast<int>(widths.size()));
}

// A model that decides about danger, or else the last, which the others serve.
std::string defaultAssessment(const std::vector<std::string>& kept) {
    for (const char* name : {"intensity", "threat", "morale", "suspicion", "salience"})
        if (std::string found = debug::findUsual(kept, name); !found.empty())
            return found;
    return kept.empty() ? std::string() : kept.back();
}

} // namespace

AssessmentPanel::AssessmentPanel(Workspace& workspace)
    : HintedPanel("assessment", tr("Assessments")), m_workspace(workspace), m_chooser(new QComboBox(this)),
      m_list(makeList("assessmentTable", tr("Assessment"), {})), m_summaries(plainLabel({}, "muted")),
      m_formula(plainLabel({}, "code")), m_allColumns(new QAction(tr("All columns"), this)) {
    nameWidget(*m_chooser, "assessmentChoice", tr("Assessment to show"));
    nameWidget(*m_summaries, "summaries", tr("Summaries"));
    nameWidget(*m_formula, "formula", tr("Formula of the selected column"));
    m_chooser->setFont(textFont(12));
    m_chooser->setFixedSize(112, 24);
    m_chooser->setPlaceholderText(tr("none"));
    m_formula->setFont(codeFont(11));
    m_formula->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_allColumns->setObjectName("allColumns");
    m_allColumns->setIconText(tr("All"));
    m_allColumns->setToolTip(tr("Show all columns"));
    m_allColumns->setCheckable(true);
    m_list->setProperty("dense", true);
    m_list->setFont(textFont(12));
    m_list->setMinimumHeight(50);
    m_list->header()->setSectionsClickable(true);
    m_list->header()->setStretchLastSection(false);
    auto* column = new QVBoxLayout(body());
    column->setContentsMargins(8, 0, 8, 6);
    column->setSpacing(3);
    column->addWidget(m_list, 1);
    column->addWidget(m_summaries);
    column->addWidget(m_formula);

    offerValues(*m_list, workspace, [this](const QTreeWidgetItem* item, int section) -> QString {
        const std::string table = m_chooser->currentText().toStdString();
        const bool isSummary = m_list->isHeaderHidden() || (item && !item->data(0, Qt::UserRole).toBool());
        const std::string label =
            (m_list->isHeaderHidden() && item ? item->text(0) : m_list->headerItem()->text(section)).toStdString();
        const SeriesList& available = m_workspace.playhead().availableSeries();
        for (const debug::SeriesInfo& series : available)
            if (series.assessment == table && series.label == label && series.perRow != isSummary)
                return toQt(seriesKey(available, series));
        return m_list->isHeaderHidden() && item ? toQt(table + '.' + label) : QString();
    });
    connect(m_chooser, &QComboBox::textActivated, this, [this](const QString& name) {
        m_wanted = name.toStdString();
        refresh();
    });
    connect(m_list->header(), &QHeaderView::sectionClicked, this, [this](int section) { choose(nullptr, section); });
    connect(m_list, &QTreeWidget::itemClicked, this, &AssessmentPanel::choose);
    connect(m_allColumns, &QAction::toggled, this, &AssessmentPanel::refresh);
    connect(&workspace, &Workspace::mindChanged, this, &AssessmentPanel::refresh);
    connect(&workspace.selection(), &Selection::subjectChanged, this, &AssessmentPanel::refresh);
    connect(&Theme::instance(), &Theme::changed, this, &AssessmentPanel::refresh);
    connect(&workspace.document(), &Document::changed, this, [this](const Change& change) {
        if (change.kind == Change::Kind::project)
            m_wanted.clear();
    });
}

void AssessmentPanel::resizeEvent(QResizeEvent* event) {
    HintedPanel::resizeEvent(event);
    QMetaObject::invokeMethod(this, &AssessmentPanel::refresh, Qt::QueuedConnection);
}

void AssessmentPanel::choose(const QTreeWidgetItem* item, int section) {
    const bool listsSummaries = m_list->isHeaderHidden();
    if (const QString filter = item && !listsSummaries ? item->data(0, filterRole).toString() : QString();
        !filter.isEmpty())
        m_column = filter.toStdString();
    else if (listsSummaries ? item != nullptr : section > 0)
        m_column = (listsSummaries ? item->text(0) : m_list->headerItem()->text(section)).toStdString();
    if (item && !listsSummaries && item->data(0, Qt::UserRole).toBool())
        m_workspace.selection().selectSubject(item->text(0).toStdString());
    refresh();
}

std::string AssessmentPanel::refreshChooser() {
    const int agent = m_workspace.agent();
    const Brain* brain = agent < 0 ? nullptr
                                   : findNamed(m_workspace.document().resolved().brains,
                                               m_workspace.playhead().info().entities[agent].brain);
    const std::vector<std::string> kept = brain ? brain->assessments : std::vector<std::string>();
    // Filling it anew at every tick would disturb its list while that is open.
    bool isSame = m_chooser->count() == std::ssize(kept);
    for (int i = 0; isSame && i < m_chooser->count(); ++i)
        isSame = m_chooser->itemText(i) == toQt(kept[i]);
    if (!isSame) {
        m_chooser->clear();
        for (const std::string& name : kept)
            m_chooser->addItem(toQt(name));
    }
    std::string shown =
        std::find(kept.begin(), kept.end(), m_wanted) == kept.end() ? defaultAssessment(kept) : m_wanted;
    if (const int index = m_chooser->findText(toQt(shown)); index != m_chooser->currentIndex())
        m_chooser->setCurrentIndex(index);
    m_chooser->setEnabled(!kept.empty());
    return shown;
}

void AssessmentPanel::refresh() {
    const QString agent = m_workspace.entityName(m_workspace.agent());
    const std::string name = refreshChooser();
    const debug::Mind* mind = m_workspace.mind();
    const debug::AssessmentTable* table = mind ? findNamed(mind->assessments, name) : nullptr;
    setWindowTitle(agent.isEmpty() ? tr("Assessments")
                                   : tr("Assessed by %1").arg(fontMetrics().elidedText(agent, Qt::ElideMiddle, 90)));
    m_allColumns->setEnabled(table && table->columns.size() > mostColumns);
    if (m_workspace.project().assessments.empty())
        return setHint(tr("This project has no assessments. Props and Blackboard show what an agent knows."));
    if (!mind)
        return setHint(m_workspace.whyNoMind());
    if (!table)
        return setHint(tr("%1 keeps no assessments. Click another agent in the arena.").arg(agent));
    setHint({});
    // The columns go by the list's width, which is not settled until it has shown.
    layout()->activate();
    body()->layout()->activate();
    m_list->setHeaderHidden(table->columns.empty() && !table->isOfPlaces);
    if (m_list->isHeaderHidden())
        fillSummaries(*table);
    else
        fillRows(*table);
    showFormula(*table);
}

void AssessmentPanel::fillSummaries(const debug::AssessmentTable& table) {
    QList<QStringList> rows;
    for (const debug::NamedReading& summary : table.summaries)
        rows << QStringList{toQt(summary.name), summary.value.text.empty() ? tr("absent") : toQt(summary.value.text)};
    m_list->setColumnCount(2);
    m_list->header()->setSectionResizeMode(QHeaderView::Stretch);
    m_list->headerItem()->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    fillList(*m_list, rows);
    for (int row = 0; row < rows.size(); ++row) {
        QTreeWidgetItem* item = m_list->topLevelItem(row);
        item->setIcon(0, {});
        item->setFirstColumnSpanned(false);
        item->setSelected(table.summaries[row].name == m_column);
        for (const int section : {0, 1}) {
            item->setFont(section, textFont(12));
            item->setForeground(section, colours().text);
        }
    }
    m_summaries->hide();
}

void AssessmentPanel::fillRows(const debug::AssessmentTable& table) {
    const std::vector<std::size_t> shown = mainColumns(table, m_allColumns->isChecked());
    const int count = static_cast<int>(table.rows.size());
    QStringList headings{QString()};
    QList<QStringList> rows;
    for (const debug::AssessmentRow& row : table.rows)
        rows << QStringList{toQt(row.name)};
    QStringList totals{tr("overall")};
    QStringList helps{QString()};
    if (table.isOfPlaces) {
        headings << tr("verdict");
        helps << tr("A place that fails a filter is asked nothing more. Click it to see the filter.");
        totals << QString();
        for (int row = 0; row < count; ++row)
            rows[row] << verdictOf(table.places[row]);
    }
    for (const std::size_t i : shown) {
        headings << toQt(table.columns[i].name);
        helps << toQt(table.columns[i].help);
        const int decimals = decimalsOf(table, i);
        for (int row = 0; row < count; ++row)
            rows[row] << cellText(table.rows[row].cells[i], decimals);
        const debug::NamedReading* summary = findNamed(table.summaries, table.columns[i].name);
        totals << (summary ? cellText(summary->value, std::max(decimals, 2)) : QString());
    }
    if (count == 0)
        rows << QStringList{table.isOfPlaces ? tr("No places. A Find places node looks for them.")
                                             : tr("No rows at this tick.")};
    else if (totals.count(QString()) < totals.size() - 1)
        rows << totals;
    m_list->setColumnCount(static_cast<int>(headings.size()));
    m_list->setHeaderLabels(headings);
    sizeColumns(*m_list, headings, rows.mid(0, count == 0 ? 0 : -1));
    for (int section = 1; section < headings.size(); ++section) {
        m_list->headerItem()->setTextAlignment(section, Qt::AlignRight | Qt::AlignVCenter);
        m_list->headerItem()->setToolTip(section, plainToolTip(helps[section]));
    }
    fillList(*m_list, rows);

    const debug::NamedReading* emergency = findNamed(table.summaries, "emergency");
    const bool alarming = emergency && emergency->value.number.value_or(0) != 0;
    for (int row = 0; row < rows.size(); ++row) {
        QTreeWidgetItem* item = m_list->topLevelItem(row);
        const bool isTotal = row == count && count > 0;
        item->setData(0, Qt::UserRole, row < count);
        const debug::PlaceView* place = table.isOfPlaces && row < count ? &table.places[row] : nullptr;
        const bool isStressed = isTotal || (place && place->isBest);
        item->setData(0, filterRole, place ? toQt(place->rejectedBy) : QString());
        item->setFirstColumnSpanned(count == 0);
        item->setIcon(0, place                 ? QIcon()
                         : row < count         ? entityIcon(table.rows[row].entity)
                         : isTotal && alarming ? icon("error", &Colours::failure)
                                               : QIcon());
        item->setSelected(row < count && table.rows[row].name == m_workspace.selection().subject());
        for (int section = 0; section < headings.size(); ++section) {
            item->setFont(section, textFont(12, isStressed || headings[section] == toQt(m_column) ? QFont::DemiBold
                                                                                                  : QFont::Normal));
            item->setForeground(section, count == 0 || (place && !place->passed) ? colours().muted
                                         : isTotal && alarming                   ? colours().failure
                                                                                 : colours().text);
        }
    }
    // A no-break space keeps each name with its value.
    QStringList summaries;
    for (const debug::NamedReading& summary : table.summaries)
        if (count == 0 || !headings.contains(toQt(summary.name)))
            summaries << toQt(summary.name) + QChar::Nbsp +
                             (summary.value.text.empty() ? "–" : toQt(summary.value.text));
    m_summaries->setText(summaries.join(" · "));
    m_summaries->setVisible(!summaries.isEmpty());
}

void AssessmentPanel::showFormula(const debug::AssessmentTable& table) {
    const Assessment* written = findNamed(m_workspace.document().resolved().assessments, table.name);
    const Formula* other = !written                ? nullptr
                           : table.isOfPlaces      ? findNamed(written->filters, m_column)
                           : table.columns.empty() ? findNamed(written->summaries, m_column)
                                                   : nullptr;
    if (const debug::AssessmentColumn* column = findNamed(table.columns, m_column))
        m_formula->setText(toQt(column->name + " = " + column->formula));
    else if (other)
        m_formula->setText(toQt(other->name + " = " + other->value));
    else
        m_formula->setText(tr("Click a value to see its formula."));
}

} // namespace nerve::ui
