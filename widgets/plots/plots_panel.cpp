#include "widgets/plots/plots_panel.h"

#include "widgets/debugger/workspace.h"
#include "widgets/plots/plot_image.h"
#include "widgets/plots/series_menu.h"
#include "widgets/theme/icons.h"
#include "widgets/theme/plain_text.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QMouseEvent>
#include <QScrollArea>

namespace nerve::ui {
namespace {

constexpr int leastSpan = 20;

// What the user has ticked stays, even if it is empty for this agent.
SeriesList seriesToShow(Workspace& workspace) {
    const Playhead& playhead = workspace.playhead();
    return playhead.seriesChoice() ? playhead.series()
                                   : seriesKeptBy(workspace.document().resolved().brains, playhead.info(),
                                                  workspace.agent(), playhead.series());
}

} // namespace

PlotsPanel::PlotsPanel(Workspace& workspace)
    : HintedPanel("plots", tr("Plots")), m_workspace(workspace), m_view(*this),
      m_series((new SeriesMenu(workspace, this))->menuAction()),
      m_save(new QAction(icon("image"), tr("Save plot as &image…"), this)) {
    m_save->setObjectName("savePlot");
    m_save->setIconVisibleInMenu(false);
    QWidget& plot = m_view.widget();
    nameWidget(plot, "plot", tr("The chosen series over time"));
    plot.setCursor(Qt::SplitHCursor);
    plot.installEventFilter(this);
    auto* scroller = new QScrollArea;
    nameWidget(*scroller, "plotScroller", tr("Charts"));
    scroller->setWidgetResizable(true);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->setMinimumSize(320, 130);
    scroller->setWidget(&plot);
    auto* column = new QVBoxLayout(body());
    column->setContentsMargins(0, 2, 0, 0);
    column->addWidget(scroller);

    connect(m_save, &QAction::triggered, this, &PlotsPanel::save);
    connect(&workspace.playhead(), &Playhead::historyChanged, this, &PlotsPanel::redraw);
    connect(&workspace.playhead(), &Playhead::stateChanged, this, [this] {
        if (!m_workspace.playhead().hasBegun() || !hint().isEmpty())
            redraw();
    });
    connect(&workspace.playhead(), &Playhead::frameChanged, this,
            [this] { m_view.setPlayhead(m_workspace.playhead().tick()); });
    connect(&workspace.selection(), &Selection::agentChanged, this, &PlotsPanel::redraw);
    connect(&workspace.selection(), &Selection::subjectChanged, this, &PlotsPanel::redraw);
    connect(&Theme::instance(), &Theme::changed, this, &PlotsPanel::redraw);
    redraw();
}

ChartData PlotsPanel::currentData() const {
    const Playhead& playhead = m_workspace.playhead();
    return chartData(playhead.info(), playhead.history(),
                     {playhead.availableSeries(), seriesToShow(m_workspace), m_workspace.agent(),
                      m_workspace.selection().subject()});
}

void PlotsPanel::showEvent(QShowEvent*) {
    redraw();
}

void PlotsPanel::redraw() {
    const Playhead& playhead = m_workspace.playhead();
    setHint(!playhead.hasBegun()        ? m_workspace.whyNoMind()
            : playhead.series().empty() ? tr("Choose what to plot with Series…, above.")
            : seriesToShow(m_workspace).empty()
                ? tr("%1 has none of the usual series. Choose others with Series…, above.")
                      .arg(m_workspace.entityName(m_workspace.agent()))
                : QString());
    m_save->setEnabled(hint().isEmpty());
    if (!hint().isEmpty() || !isVisible())
        return;
    // The axis grows in steps, so that the lines do not creep while the run plays.
    const int last = playhead.history().lastTick();
    if (!m_scrubbing)
        m_span = playhead.outcome() ? std::max(last, 1) : roundedUp(std::max(leastSpan, last + 2));
    m_view.show(currentData(), 0, m_span, m_view.widget().size());
    m_view.setPlayhead(playhead.tick());
}

void PlotsPanel::save() {
    const Playhead& playhead = m_workspace.playhead();
    // Taken now, as the run may go on behind the dialog.
    const ChartData charts = currentData();
    const int last = playhead.history().lastTick();
    PlotImage image{{}, plotTitle(m_workspace.project(), playhead.info(), playhead.setup(), m_workspace.agent())};
    QFileDialog dialog(this, tr("Save plot as image"), {}, tr("Images (*.png)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("png");
    dialog.selectFile(toQt(playhead.info().scenario + '-' + m_workspace.selection().agent()).replace('/', '-') +
                      ".png");
    if (dialog.exec() != QDialog::Accepted)
        return;
    image.path = dialog.selectedFiles().value(0);
    if (const QString failure = savePlot(charts, last, image); !failure.isEmpty())
        return showFailure(this, tr("The plot could not be saved."), failure);
    emit saved(tr("Saved the plot"), QDir::toNativeSeparators(image.path));
}

void PlotsPanel::chooseLegendEntry(QPoint point) {
    const auto [chart, line] = m_view.legendEntryAt(point);
    if (chart && chart->kind == Chart::Lines::agents)
        m_workspace.selectEntity(line->entity);
    else if (chart && chart->kind == Chart::Lines::rows)
        m_workspace.selection().selectSubject(line->name.toStdString());
}

bool PlotsPanel::eventFilter(QObject*, QEvent* event) {
    const QEvent::Type type = event->type();
    if (type == QEvent::Resize)
        QMetaObject::invokeMethod(this, &PlotsPanel::redraw, Qt::QueuedConnection);
    // The plot would swallow it, and then many charts could not be scrolled.
    if (type == QEvent::Wheel) {
        event->ignore();
        return true;
    }
    if (type != QEvent::MouseButtonPress && type != QEvent::MouseButtonDblClick && type != QEvent::MouseMove &&
        type != QEvent::MouseButtonRelease)
        return false;
    const auto& mouse = *static_cast<QMouseEvent*>(event);
    if (type == QEvent::MouseButtonRelease) {
        m_scrubbing = false;
        redraw();
    } else if (type != QEvent::MouseMove && mouse.button() == Qt::LeftButton) {
        m_scrubbing = m_view.isOnTimeAxis(mouse.pos());
        chooseLegendEntry(mouse.pos());
    }
    if (m_scrubbing)
        m_workspace.playhead().seek(m_view.tickAt(mouse.position().x()));
    return true;
}

} // namespace nerve::ui
