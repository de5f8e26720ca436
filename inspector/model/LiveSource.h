#pragma once

#include "inspector/model/Session.h"
#include "recordings/capture/LiveCapture.h"

namespace walkerscope::ui {

/// Records a feed into the cache, and shows the session each run as it grows.
class LiveSource : public QObject {
    Q_OBJECT

public:
    /// `name` is what the toolbar calls the source.
    LiveSource(Session& session, std::unique_ptr<Feed> feed, QString name, const Path& folder);

signals:
    /// The session shows a new run. `earlier` is the file of the one before, if there was one.
    void runBegan(const walkerscope::Path& earlier);

private:
    void takeNews();
    void begin(const LiveCapture::News& news);

    Session& m_session;
    QStringList m_waiting; ///< The notices of logs that have no records yet.
    QString m_name;
    Path m_path;
    LiveCapture m_capture; ///< Last, so that its thread ends first.
};

} // namespace walkerscope::ui
