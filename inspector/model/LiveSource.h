#pragma once

#include "inspector/model/Session.h"
#include "recordings/capture/LiveCapture.h"

namespace walkerscope::ui {

/// Records a feed into the cache folder, and opens each run in the session while it grows.
class LiveSource : public QObject {
    Q_OBJECT

public:
    /// `name` is the source's name in the toolbar.
    LiveSource(Session& session, std::unique_ptr<Feed> feed, QString name, const Path& folder);

signals:
    /// Emitted when the session shows a new run. `earlier` is the previous run's file, if there was one.
    void runBegan(const walkerscope::Path& earlier);

private:
    void takeNews();
    void begin(const LiveCapture::News& news);

    Session& m_session;
    QStringList m_waiting; ///< The notices of logs that have no records yet.
    QString m_name;
    Path m_path;
    LiveCapture m_capture; ///< Declared last, so that its thread stops before the other members are destroyed.
};

} // namespace walkerscope::ui
