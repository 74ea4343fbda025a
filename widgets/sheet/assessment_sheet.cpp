#include "widgets/sheet/assessment_sheet.h"

#include "widgets/debugger/workspace.h"
#include "widgets/sheet/formula_bar.h"
#include "widgets/sheet/formula_edits.h"
#include "widgets/sheet/sheet_figures.h"
#include "widgets/theme/icons.h"
#include "widgets/theme/panel.h"
#include "widgets/theme/plain_text.h"

#include <QAction>
#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QComboBox>
#include <QHideEvent>
#include <QLabel>
#include <QSplitter>
#include <QTabBar>
#include <QToolButton>

#include <algorithm>

namespace nerve::ui {
namespace {

QString figureOf(const debug::Reading& reading) {
    return reading.text.empty() ? QStringLiteral("–") : toQt(reading.text);
}

QStringList figuresOf(const debug::AssessmentTable& table, const Place& formula) {
    QStringList figures;
    if (formula.part == "summary") {
        if (const debug::NamedReading* summary = findNamed(table.summaries, formula.partId))
            figures << figureOf(summary->value);
    } else if (formula.part == "filter") {
        for (const debug::PlaceView& place : table.places)
            figures << (place.rejectedBy == formula.partId ? AssessmentSheet::tr("fails")
                        : place.passed                     ? AssessmentSheet::tr("passes")
                                                           : QString());
    } else if (const int column = indexOfNamed(table.columns, formula.partId); column >= 0) {
        for (const debug::AssessmentRow& row : table.rows)
            figures << (column < std::ssize(row.cells) ? figureOf(row.cells[column]) : QString());
    }
    return figures;
}

std::vector<Diagnostic> problemsAt(const Diagnostics& all, const Place& formula) {
    std::vector<Diagnostic> problems;
    std::copy_if(all.list().begin(), all.list().end(), std::back_inserter(problems), [&](const Diagnostic& problem) {
        const Place& place = problem.place;
        return Place{place.section, place.item, place.part, place.partId} == formula;
    });
    return problems;
}

SheetGrid::Entry entryOf(const Document& document, const preview::PastedResult& figures, const Place& place,
                         const Formula& formula) {
    const Formula* preset = presetFormulaAt(document.project(), place);
    SheetGrid::Entry entry{place,
                           toQt(formula.value),
                           toQt(formula.help),
                           preset && preset->value != formula.value,
                           problemsAt(document.problems(), place),
                           figuresOf(figures.table, place)};
    if (entry.problems.empty())
        entry.problems = problemsAt(figures.mistakes, place);
    if (place.part != "input")
        return entry;
    if (std::count(figures.given.begin(), figures.given.end(), formula.name) > 0)
        entry.help = AssessmentSheet::tr("The pasted table gives this input, so its formula is not used here.");
    if (std::count(figures.missing.begin(), figures.missing.end(), formula.name) > 0)
        entry.problems.push_back(
            {Severity::warning,
             (formula.fallback ? AssessmentSheet::tr("The pasted table has no such column, so it is %1.")
                                     .arg(shortNumber(*formula.fallback))
                               : AssessmentSheet::tr("The pasted table has no such column, so the formula is used."))
                 .toStdString()});
    return entry;
}

std::vector<SheetGrid::Entry> pastedFields(const preview::PastedResult& figures) {
    std::vector<SheetGrid::Entry> entries;
    for (const preview::PastedField& field : figures.fields) {
        SheetGrid::Entry& entry =
            entries.emplace_back(SheetGrid::Entry{{.partId = field.name}, AssessmentSheet::tr("as pasted")});
        for (const double value : field.values)
            entry.figures << shortNumber(value);
    }
    return entries;
}

} // namespace

AssessmentSheet::AssessmentSheet(Workspace& workspace)
    : m_workspace(workspace), m_figures(new SheetFigures(workspace, this)),
      m_header(new PanelHeader("sheet", tr("Assessment"))), m_grid(new SheetGrid(Qt::Horizontal)),
      m_summaries(new SheetGrid(Qt::Vertical)), m_tables(new QSplitter(Qt::Vertical)), m_hint(plainLabel({}, "muted")),
      m_source(new QComboBox), m_status(plainLabel({}, "muted")) {
    nameWidget(*this, "sheet", tr("Assessment"));
    setWindowTitle(tr("Assessment"));
    nameWidget(*m_grid, "sheetGrid", tr("Inputs and columns"));
    nameWidget(*m_summaries, "sheetSummaries", tr("Summaries"));
    nameWidget(*m_hint, "sheetHint", tr("What to do next"));
    nameWidget(*m_source, "sheetSource", tr("Where the rows come from"));
    nameWidget(*m_status, "sheetStatus", tr("Status of the figures"));
    setFocusPolicy(Qt::ClickFocus);
    makeActions();
    layOut();

    for (SheetGrid* grid : {m_grid, m_summaries}) {
        grid->addActions(actions());
        connect(grid, &SheetGrid::picked, this, &AssessmentSheet::select);
        connect(grid, &SheetGrid::editWanted, m_bar, &FormulaBar::editFormula);
    }
    connect(m_bar, &FormulaBar::renamed, this, &AssessmentSheet::select);
    connect(m_bar, &FormulaBar::left, this, &AssessmentSheet::focusGrid);
    connect(m_source, &QComboBox::activated, this, [this](int index) {
        if (index == 1 && !m_figures->hasPasted())
            m_paste->trigger();
        else
            m_figures->usePasted(index == 1);
    });
    connect(m_figures, &SheetFigures::changed, this, &AssessmentSheet::refresh);
    connect(&workspace.selection(), &Selection::placeSelected, this, &AssessmentSheet::followSelection);
    connect(&Theme::instance(), &Theme::changed, this, &AssessmentSheet::refresh);
    enableActions();
}

void AssessmentSheet::makeActions() {
    const auto make = [this](const QString& name, const char* picture, const QString& text,
                             const QList<QKeySequence>& keys, auto carryOut) {
        auto* action = new QAction(icon(picture), text, this);
        action->setObjectName(name);
        action->setShortcuts(keys);
        action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
        action->setToolTip(keys.isEmpty() ? text : tr("%1 (%2)").arg(text, keys[0].toString(QKeySequence::NativeText)));
        connect(action, &QAction::triggered, this, carryOut);
        addAction(action);
        return action;
    };
    const auto adding = [&](const char* part, const QString& name, const QString& text, const QString& caption,
                            const QList<QKeySequence>& keys) {
        m_adding << make(name, "add", text, keys, [this, part] { add(part); });
        m_adding.back()->setIconText(caption);
    };
    adding("input", "sheetAddInput", tr("Add an input"), tr("Input"), {Qt::CTRL | Qt::SHIFT | Qt::Key_A});
    adding("filter", "sheetAddFilter", tr("Add a filter"), tr("Filter"), {});
    adding("column", "sheetAddColumn", tr("Add a column"), tr("Column"),
           {Qt::Key_Insert, Qt::CTRL | Qt::SHIFT | Qt::Key_C});
    adding("summary", "sheetAddSummary", tr("Add a summary"), tr("Summary"), {Qt::CTRL | Qt::SHIFT | Qt::Key_M});
    const auto applying = [this](auto command) {
        return [this, command] { m_workspace.document().apply(command(m_workspace.project(), Place(m_current))); };
    };
    m_earlier = make("sheetEarlier", "formula-earlier", tr("Move the formula earlier"),
                     {Qt::ALT | Qt::Key_Left, Qt::ALT | Qt::Key_Up},
                     applying([](const Project& project, const Place& at) { return moveFormula(project, at, -1); }));
    m_later = make("sheetLater", "formula-later", tr("Move the formula later"),
                   {Qt::ALT | Qt::Key_Right, Qt::ALT | Qt::Key_Down},
                   applying([](const Project& project, const Place& at) { return moveFormula(project, at, 1); }));
    m_reset = make("sheetReset", "restart", tr("Go back to the preset's formula"), {}, applying(resetFormula));
    m_remove = make("sheetRemove", "delete", tr("Remove the formula"), {Qt::Key_Delete}, applying(removeFormula));
    m_paste = make("sheetPaste", "table-in", tr("Paste a table"), {QKeySequence::Paste},
                   [this] { m_figures->paste(QApplication::clipboard()->text().toStdString()); });
    m_copy = make("sheetCopy", "table-out", tr("Copy the results"), {QKeySequence::Copy}, [this] { copyResults(); });
    m_paste->setIconText(tr("Paste"));
    m_copy->setIconText(tr("Copy"));
}

void AssessmentSheet::layOut() {
    m_header->tabs().addTab({});
    m_header->tabs().setFocusPolicy(Qt::NoFocus);
    for (QAction* action : m_adding) {
        QToolButton* button = m_header->addTool(action);
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setFont(textFont(12));
        button->setIconSize({12, 12});
        connect(action, &QAction::visibleChanged, button,
                [action, button] { button->setVisible(action->isVisible()); });
    }
    m_header->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_bar = new FormulaBar(m_workspace, {m_earlier, m_later, m_reset, m_remove});
    m_bar->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_tables->addWidget(m_grid);
    m_tables->addWidget(m_summaries);
    m_tables->setChildrenCollapsible(false);
    m_tables->setStretchFactor(0, 1);
    m_hint->setAlignment(Qt::AlignCenter);
    m_hint->setMargin(16);
    m_source->addItems({tr("At the playhead"), tr("Pasted table")});
    m_source->setFont(textFont(12));

    auto* foot = new QHBoxLayout;
    foot->setContentsMargins(10, 2, 10, 6);
    foot->setSpacing(4);
    foot->addWidget(m_source, 0, Qt::AlignBottom);
    for (QAction* action : {m_paste, m_copy}) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setFont(textFont(12));
        nameWidget(*button, action->objectName() + "Button", action->text());
        foot->addWidget(button, 0, Qt::AlignBottom);
    }
    foot->addSpacing(4);
    foot->addWidget(m_status, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addWidget(m_header);
    column->addWidget(m_bar);
    column->addWidget(m_tables, 1);
    column->addWidget(m_hint, 1);
    column->addLayout(foot);
}

const Assessment* AssessmentSheet::assessment() const {
    return findNamed(m_workspace.document().resolved().assessments, m_current.item);
}

void AssessmentSheet::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    m_figures->follow(m_current.item);
    refresh();
}

void AssessmentSheet::hideEvent(QHideEvent* event) {
    QWidget::hideEvent(event);
    if (event->spontaneous())
        return;
    m_figures->follow({});
    for (QAction* action : actions())
        action->setEnabled(false);
}

void AssessmentSheet::followSelection() {
    const Place& place = m_workspace.selection().place();
    if (place.section != "assessment" || place.item.empty())
        return;
    if (place.item != m_current.item)
        m_currentIndex = 0;
    if (place.item != m_current.item || formulaListOf(place.part))
        m_current = {place.section, place.item, place.part, place.partId};
    if (isVisible())
        m_figures->follow(m_current.item);
    refresh();
}

void AssessmentSheet::select(const Place& formula) {
    m_workspace.selection().select(formula);
}

void AssessmentSheet::focusGrid() {
    (m_current.part == "summary" ? m_summaries : m_grid)->setFocus();
}

void AssessmentSheet::refresh() {
    if (!isVisible())
        return;
    const Assessment* shown = assessment();
    const preview::PastedResult& figures = m_figures->result();
    std::vector<SheetGrid::Entry> entries;
    if (shown)
        for (const auto& [part, list] : formulaParts)
            for (const Formula& formula : shown->*list)
                entries.push_back(
                    entryOf(m_workspace.document(), figures, {"assessment", shown->name, part, formula.name}, formula));
    const auto current = std::find_if(entries.begin(), entries.end(),
                                      [&](const SheetGrid::Entry& entry) { return entry.place == m_current; });
    m_currentIndex =
        std::max(0, current == entries.end() ? std::min(m_currentIndex, static_cast<int>(entries.size()) - 1)
                                             : static_cast<int>(current - entries.begin()));
    m_current = entries.empty() ? Place{"assessment", m_current.item} : entries[m_currentIndex].place;
    if (!entries.empty())
        m_bar->present(entries[m_currentIndex]);

    QStringList rowNames;
    for (const debug::AssessmentRow& row : figures.table.rows)
        rowNames << toQt(row.name);
    const auto firstSummary = entries.end() - (shown ? std::ssize(shown->summaries) : 0);
    std::vector<SheetGrid::Entry> columns = pastedFields(figures);
    columns.insert(columns.end(), entries.begin(), firstSummary);
    const bool isReshaped =
        m_summaries->rowCount() != entries.end() - firstSummary || m_grid->isHidden() != columns.empty();
    m_grid->present(std::move(columns), rowNames, m_figures->areStale());
    m_summaries->present({firstSummary, entries.end()}, {QString()}, m_figures->areStale());
    for (SheetGrid* grid : {m_grid, m_summaries}) {
        const bool isEmpty = grid->rowCount() == 0 || grid->columnCount() == 0;
        if (isEmpty && (grid->hasFocus() || (entries.empty() && m_bar->isAncestorOf(focusWidget()))))
            setFocus();
        grid->setHidden(isEmpty);
        grid->showCurrent(m_current);
    }
    m_bar->setHidden(entries.empty());
    m_tables->setHidden(entries.empty());
    m_hint->setVisible(entries.empty());
    m_hint->setText(shown ? tr("Add a column to compute something of each hostile, or a summary for a single value. "
                               "Or choose a preset in the inspector.")
                          : tr("Select an assessment in the project."));
    if (isReshaped)
        QMetaObject::invokeMethod(this, &AssessmentSheet::shareHeight, Qt::QueuedConnection);

    m_header->tabs().setTabText(0, shown ? plainCaption(toQt(shown->name)) : tr("Assessment"));
    m_source->setCurrentIndex(m_figures->usesPasted() ? 1 : 0);
    m_status->setText(entries.empty() ? QString() : m_figures->status());
    setTone(*m_status, m_figures->tone());
    enableActions();
}

void AssessmentSheet::shareHeight() {
    const int wanted = std::min(m_tables->height() * 2 / 5, m_summaries->rowCount() * m_summaries->rowHeight(0) + 4);
    m_tables->setSizes({m_tables->height() - wanted, wanted});
}

void AssessmentSheet::enableActions() {
    const Project& project = m_workspace.project();
    const Assessment* shown = isVisible() ? assessment() : nullptr;
    const bool isOfPlaces = shown && !trim(shown->places).empty();
    const bool hasRows = shown && !trim(shown->over).empty();
    for (QAction* action : m_adding)
        action->setEnabled(shown != nullptr);
    m_adding[1]->setVisible(isOfPlaces);
    const auto enable = [&](QAction* action, const Command& command) {
        action->setEnabled(shown && !command.steps.empty());
    };
    enable(m_earlier, moveFormula(project, m_current, -1));
    enable(m_later, moveFormula(project, m_current, 1));
    enable(m_reset, resetFormula(project, m_current));
    enable(m_remove, removeFormula(project, m_current));
    m_paste->setEnabled(hasRows);
    m_source->setEnabled(hasRows || m_figures->usesPasted());
    const debug::AssessmentTable& table = m_figures->result().table;
    m_copy->setEnabled(shown && !m_figures->areStale() && !(table.columns.empty() && table.summaries.empty()));
}

void AssessmentSheet::add(const std::string& part) {
    // A name that is still being typed must reach its own formula first.
    setFocus();
    const Place formula = m_current.in(part, freshFormulaName(*assessment(), part));
    m_workspace.document().apply(addFormula(m_workspace.project(), *assessment(), formula));
    select(formula);
    m_bar->editName();
}

void AssessmentSheet::copyResults() {
    const char decimalPoint = locale().decimalPoint() == "," ? ',' : '.';
    QApplication::clipboard()->setText(toQt(preview::resultsAsText(m_figures->result().table, decimalPoint)));
    m_status->setText(tr("Copied. Paste it into a spreadsheet."));
    setTone(*m_status, "muted");
}

} // namespace nerve::ui
