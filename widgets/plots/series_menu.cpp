#include "widgets/plots/series_menu.h"

#include "core/base/text.h"
#include "widgets/debugger/workspace.h"
#include "widgets/theme/plain_text.h"

#include <QMouseEvent>

#include <QInputDialog>
#include <algorithm>

namespace nerve::ui {

SeriesMenu::SeriesMenu(Workspace& workspace, QWidget* parent)
    : QMenu(tr("Plotted &series"), parent), m_workspace(workspace) {
    nameWidget(*this, "seriesMenu", tr("Plotted series"));
    menuAction()->setObjectName("series");
    menuAction()->setIconText(tr("Series…"));
    menuAction()->setToolTip(tr("Choose what is plotted"));
    connect(this, &QMenu::aboutToShow, this, &SeriesMenu::fill);
}

void SeriesMenu::fill() {
    clear();
    qDeleteAll(findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    Playhead& playhead = m_workspace.playhead();
    const SeriesList& available = playhead.availableSeries();
    const SeriesList chosen = playhead.series();
    const int agent = m_workspace.agent();
    const Brain* brain =
        agent < 0 ? nullptr
                  : findNamed(m_workspace.document().resolved().brains, playhead.info().entities[agent].brain);
    std::map<std::string, QMenu*> groups;
    const debug::SeriesInfo* previous = nullptr;
    for (const debug::SeriesInfo& series : available) {
        const bool isOn = std::any_of(chosen.begin(), chosen.end(), [&](const debug::SeriesInfo& other) {
            return other.name == series.name && other.perRow == series.perRow;
        });
        // One that is plotted for another agent's sake stays, so that it can be switched off.
        const bool isOfAssessment = findNamed(m_workspace.document().resolved().assessments, series.assessment);
        if (!isOn && brain && isOfAssessment &&
            std::count(brain->assessments.begin(), brain->assessments.end(), series.assessment) == 0)
            continue;
        QMenu*& group = groups[series.assessment];
        if (!group) {
            group = addMenu(series.assessment.empty() ? tr("Facts, variables and expressions")
                                                      : plainCaption(toQt(series.assessment)));
            nameWidget(*group, "seriesOf:" + toQt(series.assessment), group->title());
            group->setToolTipsVisible(true);
            group->installEventFilter(this);
        } else if (previous->perRow != series.perRow && !series.assessment.empty()) {
            group->addSeparator();
        }
        previous = &series;
        const std::string key = seriesKey(available, series);
        const QString label = plainCaption(toQt(series.label));
        QAction* action =
            group->addAction(isEnumeration(series) || series.name == debug::statusSeries ? tr("%1, as bands").arg(label)
                             : series.assessment == "scores" && !isOfAssessment          ? label
                             : series.perRow ? tr("%1, of each row").arg(label)
                                             : label);
        action->setObjectName("series:" + toQt(key));
        action->setToolTip(plainToolTip(toQt(series.help.empty() ? series.formula : series.help)));
        action->setCheckable(true);
        action->setChecked(isOn);
        connect(action, &QAction::triggered, this, [&playhead, key](bool on) { playhead.setPlotted(key, on); });
    }
    addSeparator();
    addAction(tr("An expression…"), this, &SeriesMenu::askForExpression)->setObjectName("plotExpression");
    addAgents();
    addSeparator();
    addAction(tr("None"), this, [&playhead] {
        playhead.setSeries(std::vector<std::string>());
    })->setObjectName("noSeries");
    addAction(tr("The defaults"), this, [&playhead] {
        playhead.setSeries(std::nullopt);
    })->setObjectName("defaultSeries");
}

void SeriesMenu::addAgents() {
    constexpr int mostListed = 60;
    Playhead& playhead = m_workspace.playhead();
    QMenu* menu = addMenu(tr("Also for"));
    nameWidget(*menu, "plottedAgents", tr("Agents to plot as well"));
    menu->installEventFilter(this);
    for (int entity = 0; entity < std::ssize(playhead.info().entities); ++entity) {
        const debug::EntityInfo& each = playhead.info().entities[entity];
        const bool isOn = std::ranges::count(playhead.plottedAgents(), each.name) > 0;
        if (each.brain.empty() || (menu->actions().size() >= mostListed && !isOn && entity != m_workspace.agent()))
            continue;
        QAction* action = menu->addAction(plainCaption(toQt(each.name)));
        action->setObjectName("plotFor:" + toQt(each.name));
        action->setCheckable(true);
        action->setChecked(isOn);
        connect(action, &QAction::triggered, this, [&playhead, name = each.name] {
            std::vector<std::string> names = playhead.plottedAgents();
            if (std::erase(names, name) == 0)
                names.push_back(name);
            playhead.setPlottedAgents(std::move(names));
        });
    }
    menu->setEnabled(!menu->isEmpty());
}

void SeriesMenu::askForExpression() {
    const QString text = QInputDialog::getText(parentWidget(), tr("Plot an expression"),
                                               tr("Such as health / max_health, or count(hostiles):"));
    m_workspace.plot(text.trimmed().toStdString());
}

// A click leaves the menu open, since one seldom wants to change a single series.
bool SeriesMenu::eventFilter(QObject* watched, QEvent* event) {
    const auto* group = qobject_cast<QMenu*>(watched);
    if (!group || event->type() != QEvent::MouseButtonRelease)
        return false;
    QAction* action = group->actionAt(static_cast<QMouseEvent*>(event)->pos());
    if (action && action->isCheckable())
        action->trigger();
    return action != nullptr;
}

} // namespace nerve::ui
