// The part of the File menu that exports.
#include "widgets/window/project_files.h"

#include "widgets/document/document.h"
#include "widgets/theme/plain_text.h"
#include "widgets/window/bundled_projects.h"

#include <QDir>
#include <QFileDialog>
#include <QMenu>

namespace nerve::ui {

void ProjectFiles::addExports() {
    m_export = m_menu->addAction(tr("&Export…"), Qt::CTRL | Qt::Key_E, this, [this] {
        askAndExport(ExportFormat::runtime, tr("Export for a game"), "runtime.json");
    });
    m_export->setObjectName("export");
    m_export->setIconText(tr("Export…"));
    m_export->setToolTip(tr("Write the file that a game loads"));
    QMenu* exports = m_menu->addMenu(tr("Ex&port as"));
    const auto add = [&](const char* name, const QString& title, ExportFormat format, const QString& suffix) {
        const auto ask = [=, this] { askAndExport(format, tr("Export as %1").arg(title), suffix); };
        exports->addAction(title + "…", this, ask)->setObjectName(name);
    };
    add("exportHeader", tr("C header"), ExportFormat::header, "h");
    add("exportStubs", tr("C stubs for the actions"), ExportFormat::header, "c");
    add("exportCSharp", tr("C# constants and stubs"), ExportFormat::header, "cs");
    add("exportSdk", tr("SDK folder, with the runtime's source"), ExportFormat::sdk, {});
    add("exportBtcpp", tr("BehaviorTree.CPP XML"), ExportFormat::btcpp, "xml");
    add("exportMermaid", tr("Mermaid charts in Markdown"), ExportFormat::mermaid, "md");
}

void ProjectFiles::askAndExport(ExportFormat format, const QString& title, const QString& suffix) {
    if (const QString refusal = m_document.whyNotExport(); !refusal.isEmpty()) {
        emit problemsRequested();
        return showFailure(m_window, tr("The project cannot be exported while it has errors."), refusal);
    }
    const QString path = format == ExportFormat::sdk
                             ? QFileDialog::getExistingDirectory(m_window, title, QFileInfo(m_document.path()).path())
                             : askPath(title, stemOf(m_document.fileName()) + '.' + suffix, suffix);
    if (path.isEmpty())
        return;
    const QString shown = QDir::toNativeSeparators(path);
    QStringList losses;
    if (const QString failure = m_document.exportTo(path, format, &losses); !failure.isEmpty())
        return showFailure(m_window, tr("%1 could not be written.").arg(shown), failure);
    emit done(tr("Exported"), shown);
    if (!losses.isEmpty())
        showFailure(m_window, tr("%1 was written, but BehaviorTree.CPP cannot express all of the project.").arg(shown),
                    losses.join('\n'));
}

} // namespace nerve::ui
