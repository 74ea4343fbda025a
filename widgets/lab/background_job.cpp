#include "widgets/lab/background_job.h"

#include <QElapsedTimer>
#include <QThread>

#include <algorithm>
#include <utility>

namespace nerve::ui {
namespace {

constexpr int leastPauseMilliseconds = 150;

} // namespace

BackgroundJob::BackgroundJob() {

    connect(&m_pace, &QTimer::timeout, this, &BackgroundJob::deliver);
}

BackgroundJob::~BackgroundJob() {
    stop();
    if (m_thread)
        m_thread->wait();
}

void BackgroundJob::start(Work work) {
    m_isStopped = m_isAbandoned = false;
    m_wantsNews = true;
    m_thread.reset(QThread::create([this, run = std::move(work)] { run(*this); }));
    // The compiler and the runtime recurse, and some systems give a new thread only half a megabyte.
    m_thread->setStackSize(16U << 20U);
    connect(m_thread.get(), &QThread::finished, this, [this] {
        m_thread->wait();
        m_thread.reset();
        m_pace.stop();
        deliver();
        emit finished();
    });
    m_thread->start();
    m_pace.start(leastPauseMilliseconds);
}

void BackgroundJob::abandon() {
    stop();
    m_isAbandoned = true;
}

void BackgroundJob::post(News news) {
    const std::scoped_lock lock(m_mutex);
    m_news = std::move(news);
    m_wantsNews = false;
}

void BackgroundJob::deliver() {
    News news;
    {
        const std::scoped_lock lock(m_mutex);
        news = std::exchange(m_news, nullptr);
    }
    if (news && !m_isAbandoned) {
        QElapsedTimer clock;
        clock.start();
        news();
        // Thousands of points must leave the window time for the user.
        m_pace.setInterval(std::max(leastPauseMilliseconds, 8 * static_cast<int>(clock.elapsed())));
    }
    m_wantsNews = true;
}

} // namespace nerve::ui
