#include "widgets/lab/overrides_bar.h"

#include "widgets/debugger/workspace.h"
#include "widgets/lab/run_changes.h"
#include "widgets/lab/run_opener.h"
#include "widgets/theme/plain_text.h"

#include <QLabel>
#include <QToolButton>

namespace nerve::ui {

OverridesBar::OverridesBar(RunOpener& opener)
    : QToolBar(tr("Overrides")), m_opener(opener), m_words(plainLabel({}, "warning")) {
    nameWidget(*this, "overridesBar", tr("Overrides of this run"));
    setMovable(false);

    toggleViewAction()->setVisible(false);
    m_words->setObjectName("overrides");
    m_words->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    m_words->setWordWrap(false);
    addWidget(m_words);
    auto* drop = new QToolButton;
    drop->setText(tr("Run the project as it is"));
    drop->setToolTip(tr("The same seed and tick of the open project, without overrides"));
    nameWidget(*drop, "dropOverrides", drop->text());
    drop->setFixedHeight(22);
    addWidget(drop);
    connect(drop, &QToolButton::clicked, &opener, &RunOpener::openPlainRun);
    connect(&opener, &RunOpener::versionChanged, this, &OverridesBar::refresh);
    connect(&opener.workspace().playhead(), &Playhead::stateChanged, this, &OverridesBar::refresh);
    refresh();
}

void OverridesBar::setWanted(bool wanted) {
    m_isWanted = wanted;
    refresh();
}

void OverridesBar::refresh() {
    const Playhead& playhead = m_opener.workspace().playhead();
    QStringList parts;
    if (!m_opener.otherVersion().isEmpty())
        parts << tr("This run is of %1. The graphs and forms show the open project.").arg(m_opener.otherVersion());
    if (const QStringList changes = changesOf(playhead.setup()); !changes.isEmpty() && !playhead.tape())
        parts << tr("This run has overrides: %1").arg(changes.join(", "));
    m_words->setText(parts.join(' '));
    m_words->setToolTip(plainToolTip(m_words->text()));
    setVisible(m_isWanted && !parts.isEmpty());
}

} // namespace nerve::ui
