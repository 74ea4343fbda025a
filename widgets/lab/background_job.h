// Long work on a thread of its own, whose news reach the window at a pace that it can draw.
#pragma once

#include <QObject>
#include <QTimer>

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>

class QThread;

namespace nerve::ui {

class BackgroundJob : public QObject {
    Q_OBJECT
public:
    using News = std::function<void()>;
    // It runs on the other thread, where it may use isStopped(), wantsNews() and post().
    using Work = std::function<void(BackgroundJob&)>;

    BackgroundJob();
    // Stops the work, and waits for it.
    ~BackgroundJob() override;

    bool isRunning() const { return m_thread != nullptr; }
    // Only while none is running.
    void start(Work work);
    void stop() { m_isStopped = true; }
    // Stops it, and nothing more is heard of it but that it has finished.
    void abandon();

    bool isStopped() const { return m_isStopped; }
    // Whether the window has taken the last, so that it is worth making more.
    bool wantsNews() const { return m_wantsNews; }
    // To be run on the window's thread. It replaces news that still wait, so each must tell all.
    void post(News news);

signals:
    // After its last news.
    void finished();

private:
    void deliver();

    std::unique_ptr<QThread> m_thread;
    QTimer m_pace;
    std::atomic<bool> m_isStopped = false;
    std::atomic<bool> m_wantsNews = true;
    bool m_isAbandoned = false;
    std::mutex m_mutex;
    News m_news;
};

} // namespace nerve::ui
