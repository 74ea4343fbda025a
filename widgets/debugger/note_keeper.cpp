#include "widgets/debugger/note_keeper.h"

#include "widgets/debugger/workspace.h"
#include "widgets/theme/plain_text.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QSettings>

namespace nerve::ui {
namespace {

// Empty for a project that cannot be opened again.
QString keyOf(const Document& document) {
    const QString file = document.path().isEmpty() ? ":/examples/" + document.fileName() : document.path();
    const QString real = QFileInfo(file).canonicalFilePath();
    // A path has slashes, which would part a key.
    return real.isEmpty() ? QString()
                          : "debugNotes/" + QCryptographicHash::hash(real.toUtf8(), QCryptographicHash::Sha1).toHex();
}

} // namespace

void keepNotes(Workspace& workspace) {
    Document& document = workspace.document();
    Playhead& playhead = workspace.playhead();
    const auto save = [&] {
        if (const QString key = keyOf(document); !key.isEmpty())
            QSettings().setValue(key, toQt(writeJsonLine(debug::toJson(playhead.notes()))));
    };
    QObject::connect(&playhead, &Playhead::notesEdited, &workspace, save);
    QObject::connect(&document, &Document::changed, &workspace, [&](const Change& change) {
        const QString key = change.kind == Change::Kind::project ? keyOf(document) : QString();
        if (const Checked<Json> kept =
                parseJson(key.isEmpty() ? std::string() : QSettings().value(key).toString().toStdString()))
            playhead.setNotes(debug::notesFrom(*kept));
    });
    // They follow a project that is saved under another name.
    QObject::connect(&document, &Document::fileChanged, &workspace, [&, save] {
        if (playhead.notes() != debug::Notes{{{.trigger = debug::Trigger::emergencyBegins}}})
            save();
    });
}

} // namespace nerve::ui
