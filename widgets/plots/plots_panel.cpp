#include "widgets/plots/plots_panel.h"

#include "core/base/text.h"
#include "widgets/debugger/value_menu.h"
#include "widgets/debugger/workspace.h"
#include "widgets/document/file_bytes.h"
#include "widgets/plots/plot_image.h"
#include "widgets/plots/series_menu.h"
#include "widgets/plots/time_window.h"
#include "widgets/theme/icons.h"
#include "widgets/theme/plain_text.h"

#include <QAction>
#include <QBoxLayout>
#include <QFileDialog>
#include <QFileInfo>
#include <QMimeData>
#include <QMouseEvent>
#include <QScrollArea>
#include <QScrollBar>
#include <QToolTip>

namespace nerve::ui {
namespace {

// What the user has ticked stays, even if it is empty for this agent.
SeriesList seriesToShow(Workspace& workspace) {
    const Playhead& playhead = workspace.playhead();
    return playhead.seriesChoice() ? playhead.series()
                                   : seriesKeptBy(workspace.document().resolved().brains, playhead.info(),
                                                  workspace.agent(), playhead.series());
}

} // namespace

PlotsPanel::PlotsPanel(Workspace& workspace)
    : HintedPanel("plots", tr("Plots")), m_workspace(workspace), m_window(TimeWindow::of(workspace)), m_view(*this),
      m_scroller(new QScrollArea), m_series((new SeriesMenu(workspace, this))->menuAction()),
      m_save(new QAction(icon("image"), tr("Export the p&lots…"), this)) {
    m_save->setObjectName("savePlot");
    m_save->setIconVisibleInMenu(false);
    m_save->setToolTip(tr("Export the plots as PNG, PDF or CSV"));
    setAcceptDrops(true);
    QWidget& plot = m_view.widget();
    nameWidget(plot, "plot", tr("The chosen series over time"));
    plot.installEventFilter(this);
    m_view.showValues([this](const Chart& chart, const ChartLine& line) { return valueText(chart, line); });
    nameWidget(*m_scroller, "plotScroller", tr("Charts"));
    m_scroller->setWidgetResizable(true);
    m_scroller->setFocusPolicy(Qt::NoFocus);
    m_scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_scroller->setMinimumSize(320, 130);
    m_scroller->setWidget(&plot);
    auto* column = new QVBoxLayout(body());
    column->setContentsMargins(0, 2, 0, 0);
    column->addWidget(m_scroller);

    const Playhead& playhead = workspace.playhead();
    connect(m_save, &QAction::triggered, this, &PlotsPanel::save);
    connect(&playhead, &Playhead::historyChanged, this, &PlotsPanel::redraw);
    connect(&playhead, &Playhead::stateChanged, this, [this] {
        if (!m_workspace.playhead().hasBegun() || !hint().isEmpty())
            redraw();
    });
    connect(&playhead, &Playhead::notesChanged, this, &PlotsPanel::reportRefusals);
    connect(&playhead, &Playhead::frameChanged, this, &PlotsPanel::showPlayhead);
    connect(&playhead, &Playhead::sought, this, &PlotsPanel::showPlayhead);
    connect(&playhead, &Playhead::plottedAgentsChanged, this, &PlotsPanel::redraw);
    // Later, as the window mostly changes with the history, which is drawn anyway.
    connect(
        &m_window, &TimeWindow::changed, this,
        [this] {
            if (m_drawnWindow != std::pair(m_window.first(), m_window.last()))
                redraw();
        },
        Qt::QueuedConnection);
    connect(&workspace.selection(), &Selection::agentChanged, this, &PlotsPanel::redraw);
    connect(&workspace.selection(), &Selection::subjectChanged, this, &PlotsPanel::redraw);
    connect(&Theme::instance(), &Theme::changed, this, &PlotsPanel::redraw);
    redraw();
}

ChartRequest PlotsPanel::request() const {
    const Playhead& playhead = m_workspace.playhead();
    ChartRequest request{playhead.availableSeries(), seriesToShow(m_workspace), m_workspace.agent(),
                         m_workspace.selection().subject()};
    for (const std::string& name : playhead.plottedAgents())
        if (const int entity = indexOfNamed(playhead.info().entities, name); entity >= 0)
            request.others.push_back(entity);
    if (m_window.isZoomed()) {
        request.firstTick = static_cast<int>(std::ceil(m_window.first() - 0.5));
        request.lastTick = static_cast<int>(std::floor(m_window.last() + 0.5));
    }
    if (const RunView* other = playhead.baseline()) {
        request.otherInfo = &other->info;
        request.otherHistory = &other->history;
    }
    return request;
}

QString PlotsPanel::valueText(const Chart& chart, const ChartLine& line) const {
    const Playhead& playhead = m_workspace.playhead();
    const int tick = m_cursor.value_or(playhead.wantedTick());
    const auto inWords = [&](std::optional<double> value) {
        return !value                                 ? QStringLiteral("–")
               : chart.kind == Chart::Lines::statuses ? statusName(static_cast<int>(*value))
                                                      : shortNumber(*value);
    };
    const RunView* other = playhead.baseline();
    const QString own = inWords(valueAt(playhead.history(), line.source, tick));
    if (!other || chart.kind == Chart::Lines::statuses || line.source.agent >= std::ssize(playhead.info().entities))
        return own;
    const QString before =
        inWords(valueAt(other->history, inOtherRun(playhead.info(), {.otherInfo = &other->info}, line.source), tick));
    return before == own ? own : tr("%1 (%2)").arg(own, before);
}

void PlotsPanel::showEvent(QShowEvent*) {
    redraw();
}

void PlotsPanel::redraw() {
    const Playhead& playhead = m_workspace.playhead();
    setHint(!playhead.hasBegun()        ? m_workspace.whyNoMind()
            : playhead.series().empty() ? tr("Choose what to plot with Series…, above, or drag a value here.")
            : seriesToShow(m_workspace).empty()
                ? tr("%1 has none of the usual series. Choose others with Series…, above.")
                      .arg(m_workspace.entityName(m_workspace.agent()))
                : QString());
    m_save->setEnabled(hint().isEmpty());
    if (!hint().isEmpty() || !isVisible())
        return;
    ChartData charts = chartData(playhead.info(), playhead.history(), request());
    for (const debug::Alteration& alteration : playhead.branch().alterations)
        charts.changes.push_back(alteration.tick);
    for (const debug::Rewrite& rewrite : playhead.branch().rewrites)
        charts.changes.push_back(rewrite.tick);
    const int stride = playhead.history().stride();
    m_drawnWindow = {m_window.first(), m_window.last()};
    m_view.show(std::move(charts), m_window.first(), m_window.last(), m_view.widget().size(),
                stride > 1 ? tr("A long run: one tick in %1 is plotted").arg(stride) : QString());
    showPlayhead();
}

void PlotsPanel::showPlayhead() {
    m_view.setPlayhead(m_workspace.playhead().wantedTick(), m_cursor);
}

// Each only once, as it stays in the choice for when the project has it again.
void PlotsPanel::reportRefusals() {
    const Playhead& playhead = m_workspace.playhead();
    std::set<std::string> refused;
    for (const std::string& key : playhead.seriesChoice().value_or(std::vector<std::string>()))
        if (const std::string why = playhead.refusal(key);
            !why.empty() && refused.insert(key).second && !m_reported.contains(key))
            emit noticed(tr("%1 cannot be plotted").arg(toQt(key)), toQt(why));
    m_reported = std::move(refused);
}

void PlotsPanel::save() {
    Playhead& playhead = m_workspace.playhead();
    playhead.pause();
    const QStringList suffixes{"png", "pdf", "csv"};
    const QStringList filters{tr("Image (*.png)"), tr("Document (*.pdf)"), tr("Values (*.csv)")};
    const QString file = m_workspace.document().path();
    QFileDialog dialog(this, tr("Export the plots"), file.isEmpty() ? file : QFileInfo(file).path(),
                       filters.join(";;"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("png");
    dialog.selectFile(toQt(playhead.info().scenario + '-' + m_workspace.selection().agent()).replace('/', '-') +
                      ".png");
    connect(&dialog, &QFileDialog::filterSelected, this,
            [&](const QString& filter) { dialog.setDefaultSuffix(suffixes.value(filters.indexOf(filter))); });
    if (dialog.exec() != QDialog::Accepted)
        return;
    const ChartRequest shown = request();
    QString title = plotTitle(m_workspace.project(), playhead.info(), playhead.setup(), m_workspace.agent());
    if (!playhead.branch().empty())
        title += " · " + toQt(describe(playhead.branch()));
    const PlotImage image{dialog.selectedFiles().value(0), title, shown.firstTick, {}, m_view.hidden()};
    if (const QString failure = savePlot(playhead.info(), playhead.history(), shown, image); !failure.isEmpty())
        return showFailure(this, tr("The plots could not be exported."), failure);
    emit noticed(tr("Exported the plots"), QDir::toNativeSeparators(image.path));
}

// The second click of a double click takes the first back.
void PlotsPanel::chooseLegendEntry(QPoint point, bool selects) {
    const auto [chart, line] = m_view.legendEntryAt(point);
    if (!chart)
        return;
    const QString key = ChartView::keyOf(*chart, *line);
    const CurveKey source = line->source;
    if (m_view.hidden().erase(key) == 0)
        m_view.hidden().insert(key);
    if (selects && source.subject.empty())
        m_workspace.selectEntity(source.agent);
    else if (selects)
        m_workspace.selection().selectSubject(source.subject);
    redraw();
}

void PlotsPanel::dragEnterEvent(QDragEnterEvent* event) {
    if (event->mimeData()->hasFormat(seriesMime) || (event->mimeData()->hasText() && !event->mimeData()->hasUrls())) {
        // After a move, a text field would delete what was dragged.
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void PlotsPanel::dropEvent(QDropEvent* event) {
    const QMimeData& dropped = *event->mimeData();
    m_workspace.plot(
        (dropped.hasFormat(seriesMime) ? QString::fromUtf8(dropped.data(seriesMime)) : dropped.text().simplified())
            .toStdString());
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

bool PlotsPanel::eventFilter(QObject*, QEvent* event) {
    const QEvent::Type type = event->type();
    if (type == QEvent::Resize)
        QMetaObject::invokeMethod(this, &PlotsPanel::redraw, Qt::QueuedConnection);
    if (m_view.data().charts.empty() ||
        !(event->isSinglePointEvent() || type == QEvent::ToolTip || type == QEvent::Leave))
        return false;
    if (type == QEvent::ToolTip) {
        const auto& help = *static_cast<QHelpEvent*>(event);
        const ChartLine* line = m_view.legendEntryAt(help.pos()).second;
        QToolTip::showText(
            help.globalPos(),
            line ? plainToolTip(tr("%1\nClick to hide or show it, and double-click to select it.").arg(line->name))
                 : QString(),
            this);
        return true;
    }
    const bool isMouse = type == QEvent::MouseButtonPress || type == QEvent::MouseButtonDblClick ||
                         type == QEvent::MouseMove || type == QEvent::MouseButtonRelease;
    const auto* mouse = isMouse ? static_cast<QMouseEvent*>(event) : nullptr;
    if (mouse || type == QEvent::Leave) {
        const std::optional<int> under = mouse ? m_view.tickAt(mouse->position().x()) : std::nullopt;
        m_view.widget().setCursor(under ? Qt::SplitHCursor : Qt::ArrowCursor);
        if (const std::optional<int> cursor = mouse && mouse->buttons() == Qt::NoButton ? under : std::nullopt;
            std::exchange(m_cursor, cursor) != cursor)
            showPlayhead();
    }
    const auto [left, right] = m_view.timeAxis();
    if (m_window.handle(*event, left, right, m_scroller->verticalScrollBar()->maximum() > 0))
        return true;
    if (mouse && type != QEvent::MouseButtonRelease && mouse->button() == Qt::LeftButton)
        chooseLegendEntry(mouse->pos(), type == QEvent::MouseButtonDblClick);
    // The plot would swallow it, and then many charts could not be scrolled.
    if (type == QEvent::Wheel)
        event->ignore();
    return isMouse || type == QEvent::Wheel;
}

} // namespace nerve::ui
