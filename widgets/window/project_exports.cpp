// The part of the File menu that exports.
#include "widgets/window/project_files.h"

#include "core/exchange/export.h"
#include "widgets/document/document.h"
#include "widgets/document/file_bytes.h"
#include "widgets/theme/plain_text.h"

#include <QDir>
#include <QFileDialog>
#include <QMenu>

namespace nerve::ui {

void ProjectFiles::addExports() {
    m_export = m_menu->addAction(tr("&Export…"), Qt::CTRL | Qt::Key_E, this,
                                 [this] { askAndExport(exporters().front(), tr("Export for a game")); });
    m_export->setObjectName("export");
    m_export->setIconText(tr("Export…"));
    m_export->setToolTip(tr("Write the file that a game loads"));
    QMenu* exports = m_menu->addMenu(tr("Ex&port as"));
    for (const Exporter& exporter : exporters().subspan(1)) {
        const QString title = toQt(exporter.title);
        const auto ask = [=, this] { askAndExport(exporter, tr("Export as %1").arg(title)); };
        exports->addAction(title + "…", this, ask)->setObjectName("export" + toQt(exporter.id));
    }
}

void ProjectFiles::askAndExport(const Exporter& exporter, const QString& title) {
    if (const QString refusal = m_document.whyNotExport(); !refusal.isEmpty()) {
        emit problemsRequested();
        return showFailure(m_window, tr("The project cannot be exported while it has errors."), refusal);
    }
    const QString suffix = toQt(exporter.suffix);
    const QString path = suffix.isEmpty()
                             ? QFileDialog::getExistingDirectory(m_window, title, QFileInfo(m_document.path()).path())
                             : askPath(title, stemOf(m_document.fileName()) + '.' + suffix, suffix);
    if (path.isEmpty())
        return;
    const QString shown = QDir::toNativeSeparators(path);
    QStringList losses;
    if (const QString failure = m_document.exportTo(path, exporter.format, &losses); !failure.isEmpty())
        return showFailure(m_window, tr("%1 could not be written.").arg(shown), failure);
    emit done(tr("Exported"), shown);
    if (!losses.isEmpty())
        showFailure(m_window,
                    tr("%1 was written, but %2 cannot express all of the project.").arg(shown, toQt(exporter.title)),
                    losses.join('\n'));
}

} // namespace nerve::ui
