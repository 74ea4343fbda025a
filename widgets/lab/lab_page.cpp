#include "widgets/lab/lab_page.h"

#include "widgets/lab/batch_study.h"
#include "widgets/lab/studies.h"
#include "widgets/theme/panel.h"
#include "widgets/theme/plain_text.h"

#include <QBoxLayout>
#include <QShortcut>
#include <QStackedWidget>
#include <QTabBar>

namespace nerve::ui {

LabPage::LabPage(RunOpener& opener) {
    nameWidget(*this, "labPage", tr("Lab"));
    // Otherwise the centre would stay as wide as the lab needs, and push the panels off the screen.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* header = new PanelHeader("lab", tr("Studies"));
    auto* pages = new QStackedWidget;
    const auto add = [&](Study* study) {
        pages->addWidget(study);
        header->tabs().addTab(study->windowTitle());
    };
    BatchStudy* findings = makeFindingsStudy(opener);
    for (const auto make : {makePlainStudy, makeSweepStudy, makeRankingStudy, makeComparisonStudy}) {
        BatchStudy* study = make(opener);
        add(study);
        connect(study, &BatchStudy::resultsArrived, findings, [findings](const BatchResults& results) {
            if (!findings->isRunning())
                findings->adopt(results);
        });
    }
    add(makeTuningStudy(opener));
    add(findings);
    add(m_tests = makeTestsStudy(opener, [this](int passed, int all) { emit testsCounted(passed, all); }));
    m_tabs = &header->tabs();
    connect(&header->tabs(), &QTabBar::currentChanged, pages, &QStackedWidget::setCurrentIndex);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(header);
    column->addWidget(pages, 1);
    setFocusProxy(&header->tabs());

    // Not an action of the page, as the canvas has that key too. It works only while the page shows.
    connect(new QShortcut(Qt::CTRL | Qt::Key_Return, this), &QShortcut::activated, this,
            [pages] { static_cast<Study*>(pages->currentWidget())->run(); });
}

QStringList LabPage::titles() {
    return {tr("Batch"), tr("Sweep"), tr("Ranking"), tr("A against B"), tr("Tuning"), tr("Findings"), tr("Tests")};
}

void LabPage::showStudy(int index) {
    m_tabs->setCurrentIndex(index);
}

void LabPage::runTests() {
    showStudy(m_tabs->count() - 1);
    m_tests->run();
}

} // namespace nerve::ui
