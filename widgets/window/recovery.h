// Keeps a copy of unsaved work in a folder of its own, and offers back what an editor that crashed left there.
#pragma once

#include <QThreadPool>
#include <QTimer>

#include <atomic>
#include <memory>

class QLockFile;

namespace nerve::ui {

class Document;

// Each running editor has one copy, and a lock beside it that tells other editors to leave it alone.
class Recovery : public QObject {
    Q_OBJECT
public:
    Recovery(Document& document, QWidget* window);
    ~Recovery() override;

    // Until this is called, nothing is read or written.
    void start(const QString& folder);
    // Brings the copy up to date before it returns. False if it could not be written.
    bool keepNow();
    // For an editor that ends with the user's consent.
    void stop();

    bool hasOffer() const;
    // Asks about each abandoned copy, the newest first, until one is recovered. That replaces the open project, so
    // `mayDiscard` has the last word.
    void offer(const std::function<bool()>& mayDiscard);

signals:
    void noticed(const QString& headline, const QString& detail);

private:
    void keep();
    QStringList othersCopies() const;
    // True once there is nothing more to ask.
    bool offerCopy(const QString& copy, const std::function<bool()>& mayDiscard);

    Document& m_document;
    QWidget* m_window;
    QString m_copy; // empty while stopped
    std::unique_ptr<QLockFile> m_lock;
    QTimer m_pause;
    std::atomic<bool> m_hasFailed = false;
    QThreadPool m_writer; // of one thread, so that writes and removals keep their order
};

} // namespace nerve::ui
