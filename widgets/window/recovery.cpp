#include "widgets/window/recovery.h"

#include "core/project/project_file.h"
#include "widgets/document/document.h"
#include "widgets/document/file_bytes.h"
#include "widgets/document/unsaved_work.h"
#include "widgets/theme/plain_text.h"

#include <QDateTime>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLockFile>
#include <QMessageBox>
#include <QPushButton>
#include <QUuid>

#include <algorithm>

namespace nerve::ui {
namespace {

// The most work that a crash can cost.
constexpr int pauseMilliseconds = 1000;

// Null if another process that still runs holds it.
std::unique_ptr<QLockFile> lockOf(const QString& copy) {
    auto lock = std::make_unique<QLockFile>(copy + ".lock");
    lock->setStaleLockTime(0);
    return lock->tryLock(0) ? std::move(lock) : nullptr;
}

QJsonObject toJson(const Draft& draft) {
    return {{"path", draft.path},
            {"digest", QString::fromLatin1(draft.digest.toHex())},
            {"text", toQt(writeProject(draft.project))}};
}

std::string bytesOf(const UnsavedWork& work) {
    QJsonArray included;
    for (const Draft& draft : work.included)
        included << toJson(draft);
    return QJsonDocument(QJsonObject{{"name", work.fileName},
                                     {"folder", work.folder},
                                     {"main", toJson(work.main)},
                                     {"main_is_edited", work.isMainEdited},
                                     {"included", included}})
        .toJson()
        .toStdString();
}

Checked<UnsavedWork> readCopy(const QString& copy) {
    QFile file(copy);
    if (!file.open(QIODevice::ReadOnly))
        return Checked<UnsavedWork>::failure({}, file.errorString().toStdString());
    const QJsonObject all = QJsonDocument::fromJson(file.readAll()).object();
    Diagnostics problems;
    const auto draftOf = [&](const QJsonValue& value) {
        Checked<Project> read = readProject(value["text"].toString().toStdString());
        problems.add(read.diagnostics);
        return Draft{value["path"].toString(), QByteArray::fromHex(value["digest"].toString().toLatin1()),
                     std::move(read.value).value_or(Project())};
    };
    UnsavedWork work{all["name"].toString(), all["folder"].toString(), draftOf(all["main"]),
                     all["main_is_edited"].toBool(true)};
    const QJsonArray included = all["included"].toArray();
    for (const auto& value : included)
        work.included.push_back(draftOf(value));
    if (problems.hasErrors())
        return {std::nullopt, problems};
    return {std::move(work)};
}

// As after a crash between saving and removing the copy.
bool isOnDisk(const UnsavedWork& work) {
    const auto matches = [](const Draft& draft) {
        return !draft.path.isEmpty() && readWhole(draft.path).bytes.toStdString() == writeProject(draft.project);
    };
    return (work.isMainEdited ? matches(work.main) : QFileInfo::exists(work.main.path)) &&
           std::all_of(work.included.begin(), work.included.end(), matches);
}

QString questionAbout(const UnsavedWork& work, const QDateTime& time) {
    QStringList lines;
    const auto add = [&](const Draft& draft) {
        const QString shown = QDir::toNativeSeparators(draft.path);
        lines << (draft.path.isEmpty() ? Recovery::tr("It was never saved.")
                  : changeOf(draft.path, draft.digest).isEmpty()
                      ? shown
                      : Recovery::tr("%1, which has changed on disk since").arg(shown));
    };
    if (work.isMainEdited || work.main.path.isEmpty())
        add(work.main);
    std::for_each(work.included.begin(), work.included.end(), add);
    return Recovery::tr(
               "Nerve ended with unsaved work on %1, from %2.\n\n%3\n\nRecovering changes no file until you save.")
        .arg(work.fileName, QLocale().toString(time, QLocale::ShortFormat), lines.join('\n'));
}

} // namespace

Recovery::Recovery(Document& document, QWidget* window) : QObject(window), m_document(document), m_window(window) {
    m_writer.setMaxThreadCount(1);
    m_pause.setSingleShot(true);
    m_pause.setInterval(pauseMilliseconds);
    connect(&m_pause, &QTimer::timeout, this, &Recovery::keep);
    // Not restarted, as unbroken typing must be kept too.
    const auto keepSoon = [this] {
        if (!m_copy.isEmpty() && !m_pause.isActive())
            m_pause.start();
    };
    connect(&document, &Document::changed, this, keepSoon);
    connect(&document.undoStack(), &QUndoStack::cleanChanged, this, keepSoon);
    connect(&document, &Document::fileChanged, this, &Recovery::keep);
}

Recovery::~Recovery() {
    m_writer.waitForDone();
}

void Recovery::start(const QString& folder) {
    m_copy = QDir(folder).absoluteFilePath(QUuid::createUuid().toString(QUuid::WithoutBraces) + ".json");
    // An editor that was killed with nothing to keep leaves only its lock.
    for (const QFileInfo& lock : QDir(folder).entryInfoList({"*.json.lock"}, QDir::Files))
        lockOf(lock.filePath().chopped(5));
}

void Recovery::keep() {
    m_pause.stop();
    if (m_copy.isEmpty())
        return;
    if (!m_document.isModified())
        return m_writer.start([copy = m_copy] { QFile::remove(copy); });
    if (QDir().mkpath(QFileInfo(m_copy).path()) && !m_lock)
        m_lock = lockOf(m_copy);
    m_writer.start([this, copy = m_copy, work = std::make_shared<UnsavedWork>(m_document.unsavedWork())] {
        const QString failure = writeWhole(copy, bytesOf(*work));
        if (!m_hasFailed.exchange(!failure.isEmpty()) && !failure.isEmpty())
            emit noticed(tr("Autosave failed; save your work"),
                         tr("%1: %2").arg(QDir::toNativeSeparators(QFileInfo(copy).path()), failure));
    });
}

bool Recovery::keepNow() {
    if (m_pause.isActive() || m_hasFailed)
        keep();
    m_writer.waitForDone();
    return !m_hasFailed;
}

void Recovery::stop() {
    m_writer.waitForDone();
    if (!m_copy.isEmpty())
        QFile::remove(std::exchange(m_copy, {}));
    m_lock.reset();
}

QStringList Recovery::othersCopies() const {
    QStringList copies;
    if (!m_copy.isEmpty())
        for (const QFileInfo& copy : QFileInfo(m_copy).dir().entryInfoList({"*.json"}, QDir::Files, QDir::Time))
            copies << copy.filePath();
    copies.removeAll(m_copy);
    return copies;
}

bool Recovery::hasOffer() const {
    const QStringList copies = othersCopies();
    return std::any_of(copies.begin(), copies.end(), [](const QString& copy) { return lockOf(copy) != nullptr; });
}

void Recovery::offer(const std::function<bool()>& mayDiscard) {
    for (const QString& copy : othersCopies())
        if (const auto lock = lockOf(copy); lock && QFileInfo::exists(copy) && offerCopy(copy, mayDiscard))
            return;
}

bool Recovery::offerCopy(const QString& copy, const std::function<bool()>& mayDiscard) {
    Checked<UnsavedWork> work = readCopy(copy);
    if (work && isOnDisk(*work)) {
        QFile::remove(copy);
        return false;
    }
    QMessageBox box(QMessageBox::Question, "Nerve", {}, QMessageBox::Discard | QMessageBox::Cancel, m_window);
    box.setObjectName("recoveryBox");
    box.setTextFormat(Qt::PlainText);
    box.button(QMessageBox::Cancel)->setText(tr("Later"));
    box.button(QMessageBox::Discard)->setText(tr("Discard"));
    if (work) {
        box.setText(questionAbout(*work, QFileInfo(copy).lastModified()));
        box.addButton(QMessageBox::Yes)->setText(tr("Recover"));
    } else {
        box.setText(tr("Nerve ended with unsaved work, but its copy cannot be read.\n\n%1\n%2")
                        .arg(QDir::toNativeSeparators(copy), toQt(work.diagnostics.errorText()).section('\n', 0, 0)));
    }
    box.setDefaultButton(work ? QMessageBox::Yes : QMessageBox::Cancel);
    const int answer = box.exec();
    if (answer == QMessageBox::Discard)
        QFile::remove(copy);
    if (answer != QMessageBox::Yes)
        return false;
    if (!mayDiscard())
        return true;
    m_document.recover(std::move(*work));
    emit noticed(tr("Recovered"), tr("Save %1 to keep this work.").arg(m_document.fileName()));
    // At no time is the work only in memory.
    keep();
    if (keepNow())
        QFile::remove(copy);
    return true;
}

} // namespace nerve::ui
