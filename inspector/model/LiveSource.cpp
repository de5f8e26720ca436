#include "inspector/model/LiveSource.h"

#include "inspector/model/DiskCache.h"

namespace walkerscope::ui {

LiveSource::LiveSource(Session& session, std::unique_ptr<Feed> feed, QString name, const Path& folder)
    : m_session(session), m_name(std::move(name)),
      m_capture(
          std::move(feed),
          [folder](const Header& header) {
              trimCache(folder, cacheCapacity);
              return cachePathFor(header, folder);
          },
          [this] { QMetaObject::invokeMethod(this, &LiveSource::takeNews, Qt::QueuedConnection); })
{
    session.open(nullptr, {.name = m_name, .link = LinkState::Connecting}, {.hidden = session.view().hidden});
    connect(&session, &Session::controlWanted, this, [this](const Control& control) { m_capture.send(control); });
}

void LiveSource::takeNews()
{
    LiveCapture::News news = m_capture.takeNews();
    try {
        if (news.index && news.path != m_path)
            begin(news);
        else if (news.index)
            m_session.grow(std::move(*news.index));
    } catch (const Error& error) {
        news.notices.emplace_back(error.what());
    }
    m_session.setLink(news.state, news.speed, std::move(news.silent));
    for (const std::string& notice : news.notices) {
        emit m_session.noticed(qs(notice), true);
        if (notice.ends_with(waitsForRecords))
            m_waiting.append(qs(notice));
    }
    if (m_session.machine() >= 0 && m_session.source().silent.empty()) {
        for (const QString& notice : std::exchange(m_waiting, {}))
            emit m_session.noticeOutdated(notice);
    }
    if (!news.failure.empty())
        emit m_session.noticed(qformat("Recording has stopped: {}. The data recorded so far is kept.", news.failure),
                               true);
}

void LiveSource::begin(const LiveCapture::News& news)
{
    const Path earlier = std::exchange(m_path, news.path);
    ViewState view = m_session.view();
    view.bookmarks.clear();
    // Even a run that has already ended opens as live, so the playhead starts at its last tick.
    m_session.open(std::make_unique<Recording>(openFile(m_path), m_path.string(), *news.index),
                   {.name = m_name, .file = m_path, .link = LinkState::Running}, std::move(view));
    emit runBegan(earlier);
}

} // namespace walkerscope::ui
